#include "app/ui/gl/picture-saving.h"

#include "app/ui/widgets/file-dialog.h"
#include "app/ui/widgets/image-node.h"
#include "base/failure.h"
#include "plot/theme.h"
#include "store/output.h"

#include <glib/gi18n.h>
#include <math.h>

/* A small pane still gives a picture that is fit to print. */
static const float MAGNIFICATION = 2, SHORTEST_SIDE = 1000, LONGEST_SIDE = 4096;

static gboolean save(DpGlCanvas *canvas, const char *path, GError **error)
{
    if (!output_has_extension(path, ".png"))
        return fail(error, FAILURE_BAD_INPUT, _("the name of a 3D picture must end in .png"));
    g_autoptr(Output) output = output_open(path, error);
    if (!output)
        return FALSE;

    graphene_size_t view = dp_gl_canvas_get_view(canvas);
    float scale = fmaxf(MAGNIFICATION, SHORTEST_SIDE / fmaxf(1, fminf(view.width, view.height)));
    scale = fminf(scale, LONGEST_SIDE / fmaxf(1, fmaxf(view.width, view.height)));
    g_autoptr(cairo_surface_t) picture = dp_gl_canvas_render(
        canvas, (int)roundf(scale * view.width), (int)roundf(scale * view.height), error);
    if (!picture)
        return FALSE;
    g_autoptr(GdkTexture) texture = dp_image_texture_new(picture);
    g_autoptr(GBytes) png = gdk_texture_save_to_png_bytes(texture);
    return output_write(output, g_bytes_get_data(png, NULL), g_bytes_get_size(png), error) &&
           output_commit(output, error);
}

static void on_chosen(gpointer canvas, const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *message =
        save(canvas, path, &error)
            ? g_strdup_printf(_("Saved %s"), name)
            : g_strdup_printf(_("%s was not saved: %s"), name, error->message);
    g_autofree char *text = g_utf8_make_valid(message, -1);
    gtk_widget_activate_action(canvas, "window.notify", "s", text);
}

void picture_saving_ask(DpGlCanvas *canvas, const char *name)
{
    g_autofree char *file = g_strconcat(name, ".png", NULL);
    DpFileRequest request = {DP_FILE_SAVE, _("Save Picture"), file, _("PNG Pictures"), "png"};
    dp_file_dialog_show(canvas, &request, on_chosen);
}
