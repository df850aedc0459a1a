#include "app/ui/map/map-card.h"
#include "app/state/atlas/thumbnail.h"
#include "app/state/signals.h"
#include "app/ui/widgets/image-node.h"
#include "app/ui/widgets/label.h"

#include <adwaita.h>
#include <glib/gi18n.h>

enum {
    REFRESH_DELAY_MS = 1000 /* while its map changes */
};

struct _DpMapCard {
    GtkBox parent_instance;
    DpSelection *selection;
    GSettings *settings;
    DpAutosave *autosave;
    DpMap *map;
    GCancellable *drawing;
    guint settle_timer;

    GtkWidget *frame;
    GtkPicture *picture;
    GtkLabel *energy, *contents;
};

G_DEFINE_FINAL_TYPE(DpMapCard, dp_map_card, GTK_TYPE_BOX)

static void on_thumbnail(GObject *source, GAsyncResult *result, gpointer card)
{
    cairo_surface_t *image = dp_thumbnail_finish(result);
    if (!image) /* cancelled, and the card may be gone */
        return;
    g_autoptr(GdkTexture) texture = dp_image_texture_new(image);
    cairo_surface_destroy(image);
    gtk_picture_set_paintable(DP_MAP_CARD(card)->picture, GDK_PAINTABLE(texture));
}

static void start_thumbnail(DpMapCard *self, DpMap *map)
{
    DpThumbnailStyle style = {
        .dark = adw_style_manager_get_dark(adw_style_manager_get_default()),
        .mirror = g_settings_get_boolean(self->settings, "mirror"),
    };
    gtk_widget_get_size_request(self->frame, &style.width, &style.height);
    style.width *= gtk_widget_get_scale_factor(GTK_WIDGET(self));
    style.height *= gtk_widget_get_scale_factor(GTK_WIDGET(self));
    self->drawing = g_cancellable_new();
    dp_thumbnail_make(self->autosave, map, &style, self->drawing, on_thumbnail, self);
}

static void show_texts(DpMapCard *self, DpMap *map)
{
    const Model *model = dp_map_get_model(map);
    dp_label_printf(self->energy, _("E = %.6g"), dp_map_get_energy(map));
    guint size = dp_map_get_size(map);
    size_t points = dp_map_count_points(map);
    dp_label_printf(self->contents, ngettext("%'u trajectory", "%'u trajectories", size), size);
    g_autoptr(Scene) scene = scene_new_for_map(model, dp_map_get_energy(map));
    g_autofree char *name = g_strdup_printf(ngettext("%s: %'zu point", "%s: %'zu points", points),
                                            scene->title, points);
    dp_name_control(self->picture, name);
}

static void mark_current(DpMapCard *self)
{
    if (self->map == dp_selection_get_map(self->selection))
        gtk_widget_add_css_class(GTK_WIDGET(self), "current");
    else
        gtk_widget_remove_css_class(GTK_WIDGET(self), "current");
}

static void stop_thumbnail(DpMapCard *self)
{
    g_cancellable_cancel(self->drawing);
    g_clear_object(&self->drawing);
}

static void refresh(gpointer widget)
{
    DpMapCard *self = widget;
    if (!gtk_widget_get_mapped(widget))
        return;
    stop_thumbnail(self);
    show_texts(self, self->map);
    start_thumbnail(self, self->map);
}

static gboolean on_settled(gpointer card)
{
    DP_MAP_CARD(card)->settle_timer = 0;
    refresh(card);
    return G_SOURCE_REMOVE;
}

static void refresh_later(DpMapCard *self)
{
    if (!self->settle_timer)
        self->settle_timer = g_timeout_add(REFRESH_DELAY_MS, on_settled, self);
}

static void dispose(GObject *object)
{
    DpMapCard *self = DP_MAP_CARD(object);
    stop_thumbnail(self);
    g_clear_handle_id(&self->settle_timer, g_source_remove);
    g_clear_object(&self->map);
    G_OBJECT_CLASS(dp_map_card_parent_class)->dispose(object);
}

static void dp_map_card_class_init(DpMapCardClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/map-card.ui");
    gtk_widget_class_bind_template_child(widget_class, DpMapCard, frame);
    gtk_widget_class_bind_template_child(widget_class, DpMapCard, picture);
    gtk_widget_class_bind_template_child(widget_class, DpMapCard, energy);
    gtk_widget_class_bind_template_child(widget_class, DpMapCard, contents);
}

static void dp_map_card_init(DpMapCard *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *dp_map_card_new(DpMap *map, DpSelection *selection, GSettings *settings,
                           DpAutosave *autosave)
{
    DpMapCard *self = g_object_new(DP_TYPE_MAP_CARD, NULL);
    self->selection = selection;
    self->settings = settings;
    self->autosave = autosave;
    self->map = g_object_ref(map);
    show_texts(self, map);
    mark_current(self);
    g_signal_connect_after(self, "map", G_CALLBACK(refresh), NULL);
    g_signal_connect(self, "unmap", G_CALLBACK(stop_thumbnail), NULL);
    dp_observe(map, "changed", refresh_later, self);
    dp_observe(selection, "notify::map", mark_current, self);
    dp_observe(settings, "changed::mirror", refresh, self);
    dp_observe(adw_style_manager_get_default(), "notify::dark", refresh, self);
    return GTK_WIDGET(self);
}
