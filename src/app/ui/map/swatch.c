#include "app/ui/map/swatch.h"

#include "app/ui/widgets/rgba.h"

#include <math.h>

enum {
    DIAMETER = 16
};

static const float RIM_OPACITY = 0.4F;

struct _DpSwatch {
    GtkWidget parent_instance;
    Color color;
};

G_DEFINE_FINAL_TYPE(DpSwatch, dp_swatch, GTK_TYPE_WIDGET)

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    GdkRGBA rgba = dp_color_to_rgba(DP_SWATCH(widget)->color, 1);
    GskRoundedRect dot;
    gsk_rounded_rect_init_from_rect(&dot, &GRAPHENE_RECT_INIT(0, 0, DIAMETER, DIAMETER),
                                    DIAMETER / 2.0F);
    gtk_snapshot_push_rounded_clip(snapshot, &dot);
    gtk_snapshot_append_color(snapshot, &rgba, &dot.bounds);
    gtk_snapshot_pop(snapshot);

    /* A rim in the colour of text, or white would vanish in one style and black in the other. */
    GdkRGBA rim;
    gtk_style_context_get_color(gtk_widget_get_style_context(widget), &rim);
    rim.alpha *= RIM_OPACITY;
    gtk_snapshot_append_border(snapshot, &dot, (float[]){1, 1, 1, 1},
                               (GdkRGBA[]){rim, rim, rim, rim});
}

static void dp_swatch_class_init(DpSwatchClass *klass)
{
    GTK_WIDGET_CLASS(klass)->snapshot = snapshot;
}

static void dp_swatch_init(DpSwatch *self)
{
    g_object_set(self, "width-request", DIAMETER, "height-request", DIAMETER, "halign",
                 GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, NULL);
}

void dp_swatch_set_color(DpSwatch *self, Color color)
{
    if (color == self->color)
        return;
    self->color = color;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}
