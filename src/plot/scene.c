#include "plot/scene.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define SEPARATOR ",   "

static void clear_layer(gpointer data)
{
    SceneLayer *layer = data;
    series_unref(layer->series);
}

static void clear_drawing(gpointer data)
{
    SceneDrawing *drawing = data;
    if (drawing->free_data)
        drawing->free_data(drawing->data);
}

Scene *scene_new(const Viewport *viewport, const char *x_label, const char *y_label)
{
    Scene *scene = g_new(Scene, 1);
    *scene = (Scene){
        .viewport = *viewport,
        .x_label = g_strdup(x_label),
        .y_label = g_strdup(y_label),
        .layers = g_array_new(FALSE, FALSE, sizeof(SceneLayer)),
        .drawings = g_array_new(FALSE, FALSE, sizeof(SceneDrawing)),
    };
    g_array_set_clear_func(scene->layers, clear_layer);
    g_array_set_clear_func(scene->drawings, clear_drawing);
    return scene;
}

/* A value that looks typed keeps its digits, and one that was worked out has so many. */
static void append_value(GString *title, const char *symbol, double value, const char *rounding)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(text, sizeof text, "%.9g", value);
    if (fabs(g_ascii_strtod(text, NULL) - value) > 1e-13 * fabs(value))
        g_ascii_formatd(text, sizeof text, rounding, value);
    g_string_append_printf(title, "%s = %s" SEPARATOR, symbol, text);
}

static char *make_title(const Model *model, double energy, int varied, const char *suffix)
{
    gboolean has_bars = model_infer_shape(model).shape == SHAPE_BARS &&
                        !(varied >= 0 && MODEL_PARAMETERS[varied].of_shape);
    int listed[MODEL_PARAMETER_COUNT], count = 0;
    for (int i = 0; i < MODEL_PARAMETER_COUNT; i++) {
        if (i != varied && model_lists_parameter(model, i) &&
            !(has_bars && MODEL_PARAMETERS[i].of_shape))
            listed[count++] = i;
    }

    GString *title = g_string_new(NULL);
    if (!isnan(energy))
        append_value(title, "E", energy, "%.6g");
    for (int i = 0; i < count; i++) {
        double value = model_get(model, listed[i]);
        if (i + 1 < count && model_get(model, listed[i + 1]) == value)
            g_string_append_printf(title, "%s = ", MODEL_PARAMETERS[listed[i]].symbol);
        else
            append_value(title, MODEL_PARAMETERS[listed[i]].symbol, value, "%.4g");
    }
    if (has_bars)
        g_string_append_printf(title, "%s" SEPARATOR, _("bars"));
    if (suffix)
        g_string_append(title, suffix);
    else
        g_string_truncate(title, title->len - strlen(SEPARATOR));
    return g_string_free(title, FALSE);
}

char *plot_title(const Model *model, double energy, const char *suffix)
{
    return make_title(model, energy, -1, suffix);
}

char *plot_title_without(const Model *model, double energy, int parameter)
{
    return make_title(model, energy, parameter, NULL);
}

char *plot_title_of_simple(double length, double gravity)
{
    GString *title = g_string_new(NULL);
    append_value(title, "l", length, "%.4g");
    append_value(title, "g", gravity, "%.4g");
    return g_string_free(g_string_truncate(title, title->len - strlen(SEPARATOR)), FALSE);
}

Scene *scene_new_for_map(const Model *model, double energy)
{
    gboolean plots_lower = model->section == PENDULUM_SECTION_THETA1;
    PendulumRegion region = model_region(model, energy);
    Viewport whole = viewport_around_region(&region);
    Scene *scene = scene_new(&whole, plots_lower ? "θ2" : "θ1", plots_lower ? "L2" : "L1");
    scene->region = region;
    scene->title = plot_title(model, energy, plots_lower ? "θ1 = 0,  ω1 > 0" : "θ2 = 0,  ω2 > 0");
    scene->panel_label = g_strndup(scene->title, strcspn(scene->title, ","));
    scene->x_unit = PLOT_UNIT_ANGLE;
    scene->y_unit = PLOT_UNIT_MOMENTUM;
    scene->mirror = TRUE;
    return scene;
}

Scene *scene_new_for_releases(const Model *model)
{
    Scene *scene = scene_new(&(Viewport){-M_PI, M_PI, -M_PI, M_PI}, "θ1", "θ2");
    scene->title = plot_title(model, NAN, "ω1 = ω2 = 0");
    scene->x_unit = scene->y_unit = PLOT_UNIT_ANGLE;
    return scene;
}

void scene_free(Scene *scene)
{
    if (!scene)
        return;
    g_free(scene->x_label);
    g_free(scene->y_label);
    g_free(scene->title);
    g_free(scene->panel_label);
    g_array_unref(scene->layers);
    g_array_unref(scene->drawings);
    g_clear_pointer(&scene->raster, raster_free);
    g_free(scene);
}

void scene_add_layer(Scene *scene, const SceneLayer *layer)
{
    series_ref(layer->series);
    g_array_append_vals(scene->layers, layer, 1);
}

void scene_add_drawing(Scene *scene, const SceneDrawing *drawing)
{
    g_array_append_vals(scene->drawings, drawing, 1);
}
