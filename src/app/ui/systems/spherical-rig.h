/* The spherical pendulum as it stands in its scene, with the pivot at the origin and rods that are
 * one unit long together: what the pointer can hold of it, and how a drag changes the pose. */
#pragma once

#include "app/ui/gl/camera.h"
#include "app/ui/pendulum/pendulum-drag.h"
#include "core/model/spherical.h"

typedef struct {
    graphene_point3d_t hinge, bob;
    float length, radius;
    graphene_point3d_t handle; /* in the plane in which the bob can move */
} DpSpaceLink;

typedef struct {
    Camera camera;
    graphene_size_t view;
    SphericalPose pose;
    double rate; /* an ordinary push; rad / time */
    DpSpaceLink links[ROD_COUNT];
} DpSpaceRig;

typedef struct {
    DpGrip grip;
    DpSpaceRig rig;          /* as it was at the press */
    graphene_point_t offset; /* from the pointer to the middle of what it holds */
} DpSpaceDrag;

DpSpaceRig dp_space_rig_new(const Model *model, const SphericalPose *pose, const Camera *camera,
                            graphene_size_t view);
/* How far a handle stands from the middle of its bob when there is no push. */
float dp_space_link_rest(const DpSpaceLink *link);
DpGrip dp_space_rig_pick(const DpSpaceRig *rig, graphene_point_t pointer);

DpSpaceDrag dp_space_drag_begin(const DpSpaceRig *rig, DpGrip grip, graphene_point_t pointer);
/* A bob slides on the side of its sphere that it was on, and all motion ends. A handle sets its
 * rod's push. */
SphericalPose dp_space_drag_move(const DpSpaceDrag *drag, graphene_point_t pointer);

/* `from` + `length` · `direction`. */
graphene_point3d_t dp_space_step(graphene_point3d_t from, const double direction[3], double length);
