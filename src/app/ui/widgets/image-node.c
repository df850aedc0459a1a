#include "app/ui/widgets/image-node.h"

#include "plot/theme.h"

/* Not a texture, which GTK 4.8's Cairo renderer would convert through floats in every frame. */
GskRenderNode *dp_image_node_new(cairo_surface_t *image, int x, int y, double scale)
{
    GskRenderNode *node = gsk_cairo_node_new(
        &GRAPHENE_RECT_INIT(x / scale, y / scale, cairo_image_surface_get_width(image) / scale,
                            cairo_image_surface_get_height(image) / scale));
    g_autoptr(cairo_t) cr = gsk_cairo_node_get_draw_context(node);
    cairo_scale(cr, 1 / scale, 1 / scale);
    cairo_set_source_surface(cr, image, x, y);
    cairo_paint(cr);
    return node;
}
