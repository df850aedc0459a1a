#include "app/ui/atlas/atlas-banner.h"
#include "app/state/signals.h"
#include "app/ui/widgets/label.h"

#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE(DpAtlasBanner, dp_atlas_banner, DP, ATLAS_BANNER, GtkBox)

struct _DpAtlasBanner {
    GtkBox parent_instance;
    GtkWidget *save_error_bar, *notice_bar, *recompute;
    GtkLabel *save_error, *notice;
};

G_DEFINE_FINAL_TYPE(DpAtlasBanner, dp_atlas_banner, GTK_TYPE_BOX)

static void refresh(DpAtlasBanner *self, DpAutosave *autosave)
{
    const char *save_error = dp_autosave_get_save_error(autosave);
    const char *notice = dp_autosave_get_notice(autosave);
    if (save_error)
        dp_label_printf(self->save_error, _("Not saving: %s"), save_error);
    if (notice)
        dp_label_printf(self->notice, "%s", notice);
    gtk_widget_set_visible(self->save_error_bar, save_error != NULL);
    gtk_widget_set_visible(self->notice_bar, notice != NULL);
    gtk_widget_set_visible(self->recompute, dp_autosave_offers_recomputing(autosave));
}

static void dp_atlas_banner_class_init(DpAtlasBannerClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/atlas-banner.ui");
    gtk_widget_class_bind_template_child(widget_class, DpAtlasBanner, save_error_bar);
    gtk_widget_class_bind_template_child(widget_class, DpAtlasBanner, notice_bar);
    gtk_widget_class_bind_template_child(widget_class, DpAtlasBanner, save_error);
    gtk_widget_class_bind_template_child(widget_class, DpAtlasBanner, notice);
    gtk_widget_class_bind_template_child(widget_class, DpAtlasBanner, recompute);
}

static void dp_atlas_banner_init(DpAtlasBanner *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *dp_atlas_banner_new(DpAutosave *autosave)
{
    DpAtlasBanner *self = g_object_new(dp_atlas_banner_get_type(), NULL);
    dp_observe(autosave, "changed", refresh, self);
    refresh(self, autosave);
    return GTK_WIDGET(self);
}
