#include "failure.h"
#include "output.h"
#include "sink.h"

#include <math.h>

/* Relative. States typed for one energy differ by their rounding. */
static const double SAME_ENERGY = 1e-9;

typedef struct {
    Sink sink;
    Output *output;
    FigureOptions figure;
    Scene *scene; /* with one layer for each start */
} PictureSink;

static gboolean add(Sink *sink, guint index, const PendulumData *start, const EngineBatch *batch,
                    GError **error)
{
    SceneLayer *layer = &g_array_index(((PictureSink *)sink)->scene->layers, SceneLayer, index);
    series_append(layer->series, batch->crossings, batch->count);
    layer->count += batch->count;
    return TRUE;
}

static gboolean commit(Sink *sink, GError **error)
{
    PictureSink *self = (PictureSink *)sink;
    g_autoptr(GBytes) file = figure_render(self->scene, &self->figure, error);
    return file &&
           output_write(self->output, g_bytes_get_data(file, NULL), g_bytes_get_size(file),
                        error) &&
           output_commit(self->output, error);
}

static void free_sink(Sink *sink)
{
    PictureSink *self = (PictureSink *)sink;
    output_free(self->output);
    scene_free(self->scene);
    g_free(self);
}

static Scene *create_scene(const Starts *starts, GError **error)
{
    g_autoptr(PendulumData) first = starts_create_data(starts, 0);
    double energy = pendulum_data_energy(first);
    g_autoptr(Scene) scene = scene_new_for_map(starts_model(starts), energy);

    for (guint i = 0; i < starts_count(starts); i++) {
        g_autoptr(PendulumData) data = starts_create_data(starts, i);
        if (fabs(pendulum_data_energy(data) - energy) > SAME_ENERGY * energy) {
            fail(error, FAILURE_BAD_INPUT,
                 "start 1 has energy %.10g and start %u has %.10g, but a picture shows one energy",
                 energy, i + 1, pendulum_data_energy(data));
            return NULL;
        }
        g_autoptr(Series) series = series_new();
        SceneLayer layer = {.series = series, .color = color_from_palette(i)};
        layer.has_start = pendulum_data_start_point(data, &layer.start);
        scene_add_layer(scene, &layer);
    }
    return g_steal_pointer(&scene);
}

Sink *picture_sink_new(const char *path, const Starts *starts, const PictureStyle *style,
                       GError **error)
{
    g_autoptr(Scene) scene = create_scene(starts, error);
    Output *output = scene ? output_open(path, error) : NULL;
    if (!output)
        return NULL;
    scene->dark = style->dark;
    scene->mirror = style->mirror;

    PictureSink *self = g_new(PictureSink, 1);
    *self = (PictureSink){{add, commit, free_sink}, output, style->figure, g_steal_pointer(&scene)};
    return &self->sink;
}
