#include "app/ui/gl/camera.h"

#include <glib.h>
#include <math.h>

/* The tangent of half the field of view, across the shorter side. */
static const float SPREAD = 0.25F;
static const float MIN_DISTANCE = 0.05F, MAX_DISTANCE = 40;
/* The clipping planes: the near one follows the zoom, to keep the depth buffer fine. */
static const float NEAR_SHARE = 0.02F, FAR = 200;

/* Unit vectors, as the viewer sees them. */
typedef struct {
    graphene_vec3_t right, up, back;
} CameraAxes;

float camera_distance_to_fit(float radius)
{
    return radius / SPREAD;
}

static CameraAxes camera_axes(const Camera *camera)
{
    float sine = sinf(camera->yaw);
    float cosine = cosf(camera->yaw);
    float level = cosf(camera->pitch);
    CameraAxes axes;
    graphene_vec3_init(&axes.right, cosine, sine, 0);
    graphene_vec3_init(&axes.back, sine * level, -cosine * level, sinf(camera->pitch));
    graphene_vec3_cross(&axes.back, &axes.right, &axes.up);
    return axes;
}

static graphene_point3d_t step(graphene_point3d_t from, const graphene_vec3_t *axis, float length)
{
    return (graphene_point3d_t){from.x + length * graphene_vec3_get_x(axis),
                                from.y + length * graphene_vec3_get_y(axis),
                                from.z + length * graphene_vec3_get_z(axis)};
}

static graphene_point3d_t offset_target(const Camera *camera, float right, float up, float forward)
{
    CameraAxes axes = camera_axes(camera);
    return step(step(step(camera->target, &axes.right, right), &axes.up, up), &axes.back, -forward);
}

graphene_point3d_t camera_eye(const Camera *camera)
{
    return offset_target(camera, 0, 0, -camera->distance);
}

/* From the scene to the viewer's axes, with the eye at the origin. */
static graphene_matrix_t view_matrix(const Camera *camera)
{
    graphene_point3d_t to_origin;
    graphene_point3d_scale(&camera->target, -1, &to_origin);
    graphene_matrix_t matrix;
    graphene_matrix_init_translate(&matrix, &to_origin);
    graphene_matrix_rotate_z(&matrix, -camera->yaw * 180 / (float)G_PI);
    graphene_matrix_rotate_x(&matrix, camera->pitch * 180 / (float)G_PI - 90);
    graphene_matrix_translate(&matrix, &GRAPHENE_POINT3D_INIT(0, 0, -camera->distance));
    return matrix;
}

static graphene_point3d_t as_seen(const Camera *camera, graphene_point3d_t point)
{
    graphene_matrix_t matrix = view_matrix(camera);
    graphene_point3d_t seen;
    graphene_matrix_transform_point3d(&matrix, &point, &seen);
    return seen;
}

float camera_pixel_length(graphene_size_t view, float depth)
{
    return 2 * SPREAD * depth / fmaxf(1, fminf(view.width, view.height));
}

/* Along each axis x of the picture, with the slope s of its edges, an eye at (e, d) sees a ball at
 * (x, z) if ±(x − e) + r √(1 + s²) ≤ s (d − z). The two signs give e and the least d. */
void camera_fit(Camera *camera, graphene_size_t view, const Ball *balls, size_t count)
{
    Camera direction = {.yaw = camera->yaw, .pitch = camera->pitch};
    graphene_matrix_t turn = view_matrix(&direction);
    float pixel = camera_pixel_length(view, 1), eye[2], distance = MIN_DISTANCE;
    float slopes[2] = {pixel * fmaxf(view.width, 1) / 2, pixel * fmaxf(view.height, 1) / 2};
    for (int axis = 0; axis < 2; axis++) {
        float slope = slopes[axis], ahead = -INFINITY, behind = -INFINITY;
        for (size_t i = 0; i < count; i++) {
            graphene_point3d_t seen;
            graphene_matrix_transform_point3d(&turn, &balls[i].centre, &seen);
            float x = axis == 0 ? seen.x : seen.y;
            float room = slope * seen.z + balls[i].radius * hypotf(1, slope);
            ahead = fmaxf(ahead, room + x);
            behind = fmaxf(behind, room - x);
        }
        eye[axis] = (ahead - behind) / 2;
        distance = fmaxf(distance, (ahead + behind) / (2 * slope));
    }
    camera->target = offset_target(&direction, eye[0], eye[1], 0);
    camera->distance = distance;
}

graphene_matrix_t camera_matrix(const Camera *camera, graphene_size_t view)
{
    float near = NEAR_SHARE * camera->distance;
    float x = camera_pixel_length(view, near) * view.width / 2;
    float y = camera_pixel_length(view, near) * view.height / 2;
    graphene_matrix_t lens;
    graphene_matrix_init_frustum(&lens, -x, x, -y, y, near, FAR);
    graphene_matrix_t matrix = view_matrix(camera);
    graphene_matrix_multiply(&matrix, &lens, &matrix);
    return matrix;
}

bool camera_project(const Camera *camera, graphene_size_t view, graphene_point3d_t point,
                    graphene_point_t *pixel)
{
    graphene_point3d_t seen = as_seen(camera, point);
    if (seen.z >= 0)
        return false;
    float length = camera_pixel_length(view, -seen.z);
    graphene_point_init(pixel, view.width / 2 + seen.x / length, view.height / 2 - seen.y / length);
    return true;
}

graphene_point3d_t camera_unproject(const Camera *camera, graphene_size_t view,
                                    graphene_point_t pixel, graphene_point3d_t level)
{
    float depth = -as_seen(camera, level).z;
    float length = camera_pixel_length(view, depth);
    return offset_target(camera, (pixel.x - view.width / 2) * length,
                         (view.height / 2 - pixel.y) * length, depth - camera->distance);
}

void camera_orbit(Camera *camera, float yaw, float pitch)
{
    camera->yaw = remainderf(camera->yaw + yaw, 2 * (float)G_PI);
    camera->pitch = CLAMP(camera->pitch + pitch, -(float)G_PI_2, (float)G_PI_2);
}

void camera_circle_scene(Camera *camera, float angle)
{
    graphene_point3d_t from = camera->target;
    camera->target.x = from.x * cosf(angle) - from.y * sinf(angle);
    camera->target.y = from.x * sinf(angle) + from.y * cosf(angle);
    camera_orbit(camera, angle, 0);
}

void camera_pan(Camera *camera, graphene_size_t view, float dx, float dy)
{
    float length = camera_pixel_length(view, camera->distance);
    camera_fly(camera, -dx * length, dy * length, 0);
}

void camera_zoom(Camera *camera, float magnification)
{
    camera->distance = CLAMP(camera->distance / magnification, MIN_DISTANCE, MAX_DISTANCE);
}

void camera_fly(Camera *camera, float right, float up, float forward)
{
    camera->target = offset_target(camera, right, up, forward);
}
