#include "base/failure.h"
#include "cli/sink.h"

#include <math.h>

/* Relative. States typed for one energy differ by their rounding. */
static const double SAME_ENERGY = 1e-9;

typedef struct {
    Sink sink;
    Output *output;
    PictureStyle style;
    Scene *scene; /* with one layer for each item */
} PictureSink;

static gboolean add(Sink *sink, const PlanItem *item, const Motion *start, const EngineBatch *batch,
                    GError **error)
{
    Scene *scene = ((PictureSink *)sink)->scene;
    SceneLayer *layer = &g_array_index(scene->layers, SceneLayer, item->index);
    series_append(layer->series, batch->crossings, batch->count);
    layer->count += batch->count;
    return TRUE;
}

static gboolean commit(Sink *sink, GError **error)
{
    PictureSink *self = (PictureSink *)sink;
    return picture_style_write(&self->style, self->scene, self->output, error);
}

static void free_sink(Sink *sink)
{
    PictureSink *self = (PictureSink *)sink;
    output_free(self->output);
    scene_free(self->scene);
    g_free(self);
}

static Scene *create_scene(const Starts *starts, const Plan *plan, const PictureStyle *style,
                           GError **error)
{
    g_autoptr(Motion) first = starts_create_data(starts, 0);
    double energy = motion_energy(first);
    g_autoptr(Scene) scene = picture_style_create_scene(style, starts_model(starts), energy, error);

    for (guint i = 0; scene && i < plan->items->len; i++) {
        guint number = plan_item(plan, i)->number;
        g_autoptr(Motion) data = starts_create_data(starts, number - 1);
        if (fabs(motion_energy(data) - energy) > SAME_ENERGY * energy) {
            fail(error, FAILURE_BAD_INPUT,
                 "start 1 has energy %.10g and start %u has %.10g, but a picture shows one energy",
                 energy, number, motion_energy(data));
            return NULL;
        }
        g_autoptr(Series) series = series_new();
        SceneLayer layer = {.series = series,
                            .color = start_color(starts_get(starts, number - 1), number)};
        layer.has_start = motion_start_point(data, &layer.start);
        scene_add_layer(scene, &layer);
    }
    return g_steal_pointer(&scene);
}

Sink *picture_sink_new(const char *path, const Starts *starts, const Plan *plan,
                       const PictureStyle *style, GError **error)
{
    g_autoptr(Scene) scene = create_scene(starts, plan, style, error);
    Output *output = scene ? output_open(path, error) : NULL;
    if (!output)
        return NULL;

    PictureSink *self = g_new(PictureSink, 1);
    *self = (PictureSink){{add, commit, free_sink}, output, *style, g_steal_pointer(&scene)};
    return &self->sink;
}
