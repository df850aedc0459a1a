#include "plot/pick.h"

typedef struct {
    const Viewport *viewport;
    PendulumPoint target;
    double x_scale, y_scale; /* logical pixels to a unit */
    double best;             /* squared distance */
    const SceneLayer *nearest;
} NearestSearch;

static inline void consider(NearestSearch *search, const SceneLayer *layer, PendulumPoint point)
{
    double dx = (point.angle - search->target.angle) * search->x_scale;
    double dy = (point.momentum - search->target.momentum) * search->y_scale;
    if (dx * dx + dy * dy <= search->best && viewport_contains(search->viewport, point)) {
        search->best = dx * dx + dy * dy;
        search->nearest = layer;
    }
}

const SceneLayer *pick_nearest_layer(const Scene *scene, const PlotArea *area,
                                     PlotPosition position, double reach)
{
    const Viewport *view = &area->viewport;
    NearestSearch search = {view, plot_area_unproject(area, position),
                            area->width / (view->x_max - view->x_min),
                            area->height / (view->y_max - view->y_min), reach * reach};
    for (guint i = 0; i < scene->layers->len; i++) {
        const SceneLayer *layer = scene_layer(scene, i);
        if (layer->has_start)
            consider(&search, layer, layer->start);
        SeriesIter iter = series_iter(layer->series, 0, layer->count);
        for (SeriesSpan span; series_iter_next(&iter, &span);) {
            for (size_t n = 0; n < span.count; n++) {
                PendulumPoint point = {span.angle[n], span.momentum[n]};
                consider(&search, layer, point);
                if (scene->mirror)
                    consider(&search, layer, scene_mirror_image(point));
            }
        }
    }
    return search.nearest;
}
