/* The parts of the spherical pendulum's scene, in the order in which to paint them. */
#pragma once

#include "app/ui/gl/painter.h"
#include "app/ui/systems/spherical-rig.h"
#include "core/methods/motion.h"

/* The meshes, which serve every model. */
typedef struct {
    Mesh *ball, *rod;
} DpSpaceShapes;

DpSpaceShapes dp_space_shapes_new(void);
void dp_space_shapes_clear(DpSpaceShapes *shapes);

/* A view that holds every pose, and the floor. */
Camera dp_space_home_camera(void);

void dp_space_paint_pendulum(Painter *painter, const DpSpaceShapes *shapes, const DpSpaceRig *rig);
/* With its shadows, and the plumb lines that lead to them. */
void dp_space_paint_floor(Painter *painter, const DpSpaceRig *rig);
/* `reach` is the length of both rods together, in the samples' units. */
void dp_space_paint_trails(Painter *painter, const MotionSample *samples, size_t count,
                           double reach);
/* The handles, and where the `lit` grip can go. */
void dp_space_paint_grips(Painter *painter, const DpSpaceShapes *shapes, const DpSpaceRig *rig,
                          DpGrip lit);
