#include "app/ui/gl/cloud.h"

#include <math.h>

/* Pixels. A sparse cloud needs larger points to be seen, and a dense one finer. */
static const float SPARSE_SIZE = 3, USUAL_SIZE = 2, DENSE_SIZE = 1.3F, SELECTED_GROWTH = 1.5F;
static const float PICK_RADIUS = 8;
/* In picking, a unit of the scene's depth counts as so many pixels. */
static const float DEPTH_PENALTY = 5;

enum {
    SPARSE_COUNT = 1000,
    DENSE_COUNT = 200000,
    MAX_IMAGES = 4,
};

/* What takes a crossing into the scene, once for itself and once for each mirror image. */
typedef struct {
    int count;
    double angle[MAX_IMAGES], momentum[MAX_IMAGES], other[MAX_IMAGES];
} Images;

static Images images_of(const Cloud *cloud)
{
    graphene_point3d_t corner = axes_box_place(cloud->box, cloud->box->extents);
    const double *extents = cloud->box->extents;
    Images images = {0};
    for (int time = 1; time >= (cloud->reversed ? -1 : 1); time -= 2)
        for (int side = 1; side >= (cloud->scene->mirror ? -1 : 1); side -= 2) {
            images.angle[images.count] = side * (corner.x / extents[0]);
            images.momentum[images.count] = time * (corner.z / extents[1]);
            images.other[images.count++] = time * (corner.y / extents[2]);
        }
    return images;
}

static graphene_point3d_t place(const Images *images, int image, const SeriesSpan *span, size_t i)
{
    return (graphene_point3d_t){(float)(images->angle[image] * span->angle[i]),
                                (float)(images->other[image] * span->other_momentum[i]),
                                (float)(images->momentum[image] * span->momentum[i])};
}

static void append_vertices(GArray *vertices, const Images *images, SeriesIter iter,
                            PointVertex like)
{
    for (SeriesSpan span; series_iter_next(&iter, &span);) {
        guint first = vertices->len;
        g_array_set_size(vertices, first + span.count * images->count);
        PointVertex *vertex = &g_array_index(vertices, PointVertex, first);
        for (int image = 0; image < images->count; image++)
            for (size_t i = 0; i < span.count; i++)
                *vertex++ = (PointVertex){place(images, image, &span, i), like.color, like.size};
    }
}

float cloud_point_size(const Scene *scene)
{
    size_t total = 0;
    for (guint i = 0; i < scene->layers->len; i++)
        total += scene_layer(scene, i)->count;
    return total < SPARSE_COUNT ? SPARSE_SIZE : total < DENSE_COUNT ? USUAL_SIZE : DENSE_SIZE;
}

gboolean cloud_gather(const Cloud *cloud, GArray *done, size_t budget, GArray *vertices)
{
    guint layers = cloud->scene->layers->len;
    g_array_set_size(done, layers);
    size_t left = 0;
    for (guint i = 0; i < layers; i++) {
        size_t count = scene_layer(cloud->scene, i)->count;
        left += count - MIN(count, g_array_index(done, size_t, i));
    }
    if (left == 0)
        return FALSE;

    Images images = images_of(cloud);
    double share = fmin(1, (double)budget / (double)(left * images.count));
    float size = cloud_point_size(cloud->scene);
    for (guint i = 0; i < layers; i++) {
        const SceneLayer *layer = scene_layer(cloud->scene, i);
        size_t from = MIN(layer->count, g_array_index(done, size_t, i));
        size_t to = from + (size_t)ceil(share * (double)(layer->count - from));
        PointVertex like = {.color = layer->color,
                            .size = size * (layer->selected ? SELECTED_GROWTH : 1)};
        append_vertices(vertices, &images, series_iter(layer->series, from, to), like);
        g_array_index(done, size_t, i) = to;
    }
    return share < 1;
}

typedef struct {
    float matrix[16];
    graphene_size_t view;
    graphene_point_t pixel;
} Aim;

/* Lower is better; INFINITY for a point out of reach. */
static float miss(const Aim *aim, graphene_point3d_t p)
{
    const float *m = aim->matrix;
    float depth = p.x * m[3] + p.y * m[7] + p.z * m[11] + m[15];
    float x = (p.x * m[0] + p.y * m[4] + p.z * m[8] + m[12]) / depth;
    float y = (p.x * m[1] + p.y * m[5] + p.z * m[9] + m[13]) / depth;
    float dx = (1 + x) * aim->view.width / 2 - aim->pixel.x;
    float dy = (1 - y) * aim->view.height / 2 - aim->pixel.y;
    float square = dx * dx + dy * dy;
    return depth > 0 && square <= PICK_RADIUS * PICK_RADIUS ? sqrtf(square) + DEPTH_PENALTY * depth
                                                            : INFINITY;
}

static float least_miss(const Aim *aim, const Images *images, const SceneLayer *layer)
{
    float least = INFINITY;
    SeriesIter iter = series_iter(layer->series, 0, layer->count);
    for (SeriesSpan span; series_iter_next(&iter, &span);)
        for (int image = 0; image < images->count; image++)
            for (size_t i = 0; i < span.count; i++) {
                float score = miss(aim, place(images, image, &span, i));
                least = MIN(least, score);
            }
    return least;
}

const SceneLayer *cloud_pick(const Cloud *cloud, const Camera *camera, graphene_size_t view,
                             graphene_point_t pixel)
{
    Aim aim = {.view = view, .pixel = pixel};
    graphene_matrix_t matrix = camera_matrix(camera, view);
    graphene_matrix_to_float(&matrix, aim.matrix);
    Images images = images_of(cloud);

    const SceneLayer *best = NULL;
    float least = INFINITY;
    for (guint i = 0; i < cloud->scene->layers->len; i++) {
        float score = least_miss(&aim, &images, scene_layer(cloud->scene, i));
        if (score < least) {
            least = score;
            best = scene_layer(cloud->scene, i);
        }
    }
    return best;
}
