#include "app/ui/gl/labels.h"

#include "plot/text.h"
#include "plot/theme.h"

static void draw(const Label *label, cairo_t *cr, gboolean dark)
{
    TextStyle style = {
        .size = label->size,
        .align_x = CLAMP(0.5 - 0.7 * label->direction.x, 0, 1),
        .align_y = CLAMP(0.5 - 0.5 * label->direction.y, 0, 1),
        .formula = TRUE,
    };
    plot_set_color(cr, plot_theme(dark)->ink, 1);
    text_draw(cr, label->text, (PlotPosition){label->anchor.x, label->anchor.y}, &style);
}

void labels_draw(const GArray *labels, cairo_t *cr, gboolean dark)
{
    for (guint i = 0; i < labels->len; i++)
        draw(&g_array_index(labels, Label, i), cr, dark);
}

/* A small node for each, because GTK's OpenGL renderer uploads all that a node covers. */
void labels_snapshot(const GArray *labels, GtkSnapshot *snapshot, gboolean dark)
{
    for (guint i = 0; i < labels->len; i++) {
        const Label *label = &g_array_index(labels, Label, i);
        graphene_rect_t bounds = {label->anchor};
        graphene_rect_inset(&bounds, -label->size * (float)g_utf8_strlen(label->text, -1),
                            -2 * label->size);
        graphene_rect_round_extents(&bounds, &bounds);
        g_autoptr(cairo_t) cr = gtk_snapshot_append_cairo(snapshot, &bounds);
        draw(label, cr, dark);
    }
}
