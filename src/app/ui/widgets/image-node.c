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

GdkTexture *dp_image_texture_new(cairo_surface_t *image)
{
    int width = cairo_image_surface_get_width(image),
        height = cairo_image_surface_get_height(image);
    g_autoptr(cairo_surface_t) copy =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    g_autoptr(cairo_t) cr = cairo_create(copy);
    cairo_set_source_surface(cr, image, 0, 0);
    cairo_paint(cr);
    cairo_surface_flush(copy);
    size_t stride = cairo_image_surface_get_stride(copy);
    g_autoptr(GBytes) bytes = g_bytes_new_with_free_func(
        cairo_image_surface_get_data(copy), height * stride, (GDestroyNotify)cairo_surface_destroy,
        cairo_surface_reference(copy));
    return gdk_memory_texture_new(width, height, GDK_MEMORY_DEFAULT, bytes, stride);
}
