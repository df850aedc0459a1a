/* The crossings of a map as points in 3D: angle, momentum and the other rod's momentum. */
#pragma once

#include "app/ui/gl/axes-box.h"
#include "plot/scene.h"

struct Cloud {
    const Scene *scene; /* its layers, and its mirror of the angle */
    const AxesBox *box;
    gboolean reversed; /* also draws each motion run backwards, which negates both momenta */
};

/* In pixels; it depends on their number. */
float cloud_point_size(const Scene *scene);

/* Appends about `budget` vertices, the same share from each layer. `done` counts the crossings that
 * each layer has given so far, as size_t. Returns whether any remain. */
gboolean cloud_gather(const Cloud *cloud, GArray *done, size_t budget, GArray *vertices);

/* The layer with a point at this pixel or close to it, the nearer to the eye the better; or NULL.
 */
const SceneLayer *cloud_pick(const Cloud *cloud, const Camera *camera, graphene_size_t view,
                             graphene_point_t pixel);
