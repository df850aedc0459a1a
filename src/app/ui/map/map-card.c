#include "app/ui/map/map-card.h"
#include "app/state/atlas/thumbnail.h"
#include "app/ui/widgets/label.h"

#include <adwaita.h>
#include <glib/gi18n.h>

struct _DpMapCard {
    GtkBox parent_instance;
    DpSelection *selection;
    GSettings *settings;
    DpAutosave *autosave;
    GCancellable *drawing;

    GtkWidget *frame;
    GtkPicture *picture;
    GtkLabel *energy, *model, *contents;
};

G_DEFINE_FINAL_TYPE(DpMapCard, dp_map_card, GTK_TYPE_BOX)

static void on_thumbnail(GObject *source, GAsyncResult *result, gpointer card)
{
    cairo_surface_t *image = dp_thumbnail_finish(result);
    if (!image) /* cancelled, and the card may be gone */
        return;
    int height = cairo_image_surface_get_height(image);
    gsize stride = cairo_image_surface_get_stride(image);
    g_autoptr(GBytes) pixels =
        g_bytes_new_with_free_func(cairo_image_surface_get_data(image), stride * height,
                                   (GDestroyNotify)cairo_surface_destroy, image);
    g_autoptr(GdkTexture) texture = gdk_memory_texture_new(
        cairo_image_surface_get_width(image), height, GDK_MEMORY_DEFAULT, pixels, stride);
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

/* Such as "m 1, 2 · l 1, 1 · g 9.81": the two rods' basic parameters share a letter. */
static char *describe_model(const Model *model)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; i < MODEL_PARAMETER_COUNT; i++) {
        const char *symbol = MODEL_PARAMETERS[i].symbol;
        gboolean basic = i < MODEL_BASIC_PARAMETER_COUNT;
        if (basic && MODEL_PARAMETERS[i].rod == 2)
            g_string_append_printf(text, ", %.3g", model_get(model, i));
        else if (model_lists_parameter(model, i))
            g_string_append_printf(text, "%s%.*s %.3g", i > 0 ? " · " : "",
                                   basic ? 1 : (int)strlen(symbol), symbol, model_get(model, i));
    }
    if (model->section == PENDULUM_SECTION_THETA1)
        g_string_append(text, " · θ1 = 0");
    return g_string_free(text, FALSE);
}

static void show_texts(DpMapCard *self, DpMap *map)
{
    const Model *model = dp_map_get_model(map);
    Model usual = model_default();
    dp_label_printf(self->energy, _("E = %.6g"), dp_map_get_energy(map));
    g_autofree char *parameters = describe_model(model);
    dp_label_printf(self->model, "%s", parameters);
    gtk_widget_set_visible(GTK_WIDGET(self->model), !model_equal(model, &usual));

    guint size = dp_map_get_size(map);
    size_t points = dp_map_count_points(map);
    dp_label_printf(self->contents, ngettext("%'u trajectory", "%'u trajectories", size), size);
    g_autoptr(Scene) scene = scene_new_for_map(model, dp_map_get_energy(map));
    g_autofree char *name = g_strdup_printf(ngettext("%s: %'zu point", "%s: %'zu points", points),
                                            scene->title, points);
    dp_name_control(self->picture, name);

    if (map == dp_selection_get_map(self->selection))
        gtk_widget_add_css_class(GTK_WIDGET(self->energy), "accent");
    else
        gtk_widget_remove_css_class(GTK_WIDGET(self->energy), "accent");
}

static void stop_thumbnail(DpMapCard *self)
{
    g_cancellable_cancel(self->drawing);
    g_clear_object(&self->drawing);
}

void dp_map_card_set_map(DpMapCard *self, DpMap *map)
{
    stop_thumbnail(self);
    gtk_picture_set_paintable(self->picture, NULL);
    if (map) {
        show_texts(self, map);
        start_thumbnail(self, map);
    }
}

static void dispose(GObject *object)
{
    stop_thumbnail(DP_MAP_CARD(object));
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
    gtk_widget_class_bind_template_child(widget_class, DpMapCard, model);
    gtk_widget_class_bind_template_child(widget_class, DpMapCard, contents);
}

static void dp_map_card_init(DpMapCard *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *dp_map_card_new(DpSelection *selection, GSettings *settings, DpAutosave *autosave)
{
    DpMapCard *self = g_object_new(DP_TYPE_MAP_CARD, NULL);
    self->selection = selection;
    self->settings = settings;
    self->autosave = autosave;
    return GTK_WIDGET(self);
}
