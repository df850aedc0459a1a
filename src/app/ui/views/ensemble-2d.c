#include "app/ui/views/ensemble-2d.h"
#include "app/state/signals.h"
#include "app/ui/pendulum/pendulum-view.h"

#include <glib/gi18n.h>

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer butterfly)
{
    const Model *model = dp_butterfly_get_model(butterfly);
    StagePainter painter =
        dp_stage_painter_for(GTK_WIDGET(area), cr, stage_fit(width, height, linkage_reach(model)));
    size_t count = 0;
    const FanMember *members = dp_butterfly_get_members(butterfly, &count);
    fan_paint(&painter, model, members, count);
}

GtkWidget *dp_ensemble_2d_new(DpButterfly *butterfly)
{
    GtkDrawingArea *area =
        g_object_new(GTK_TYPE_DRAWING_AREA, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(area), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Released pendulums"), -1);
    gtk_drawing_area_set_draw_func(area, draw, g_object_ref(butterfly), g_object_unref);
    dp_observe(butterfly, "changed", gtk_widget_queue_draw, area);
    return GTK_WIDGET(area);
}
