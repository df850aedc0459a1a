/* A perspective camera that looks at a target. Scenes have z up and are a few units across.
 *
 * Screen positions are pixels from the top left of a view of the given size. */
#pragma once

#include <graphene.h>

typedef struct {
    graphene_point3d_t target;
    float distance;
    float yaw;   /* rad; at 0 it looks along +y, with +x to the right */
    float pitch; /* rad above the horizon */
} Camera;

/* The distance from which `radius` about the target just fills the shorter side of a view. */
float camera_distance_to_fit(float radius);

typedef struct {
    graphene_point3d_t centre;
    float radius;
} Ball;

/* Keeps the direction, and comes as close as it can with all the balls in the middle of the view.
 */
void camera_fit(Camera *camera, graphene_size_t view, const Ball *balls, size_t count);

/* The length in the scene that one pixel covers at a depth. */
float camera_pixel_length(graphene_size_t view, float depth);

graphene_point3d_t camera_eye(const Camera *camera);
/* From the scene to OpenGL's clip space. */
graphene_matrix_t camera_matrix(const Camera *camera, graphene_size_t view);

/* False for a point behind the camera. */
bool camera_project(const Camera *camera, graphene_size_t view, graphene_point3d_t point,
                    graphene_point_t *pixel);
/* The point under a pixel that is as deep in the picture as `level`. */
graphene_point3d_t camera_unproject(const Camera *camera, graphene_size_t view,
                                    graphene_point_t pixel, graphene_point3d_t level);

void camera_orbit(Camera *camera, float yaw, float pitch);
/* Carries camera and target round the z axis, so that the scene seems to turn where it stands. */
void camera_circle_scene(Camera *camera, float angle);
/* Slides the picture by so many pixels. */
void camera_pan(Camera *camera, graphene_size_t view, float dx, float dy);
void camera_zoom(Camera *camera, float magnification);
/* Carries camera and target along the viewer's axes, in units of the scene. */
void camera_fly(Camera *camera, float right, float up, float forward);
