/* What the pointer can hold of a pendulum, and how a drag changes the pose. */
#pragma once

#include "pendulum-geometry.h"

/* A pendulum as it lies under the pointer. */
typedef struct {
    DpStage stage;
    PendulumState state;
    DpChain chain;
    bool has_handles;
    double handle_scale; /* pixels / (rad / time) */
} DpRig;

typedef enum {
    DP_GRIP_NONE,
    DP_GRIP_BOB,    /* sets the rod's angle */
    DP_GRIP_HANDLE, /* sets its angular velocity */
} DpGripKind;

typedef struct {
    DpGripKind kind;
    DpRod rod;
} DpGrip;

typedef struct {
    DpGrip grip;
    DpRig rig;          /* as it was at the press */
    PendulumState pose; /* the result so far */
    DpVector pointer;
    double aim; /* before snapping: the bob's angle, or the handle's offset in pixels */
} DpDrag;

/* `pace` is the simulated time that a second shows. */
double dp_rig_fit_handles(const DpRig *rig, double pace);
DpVector dp_rig_handle(const DpRig *rig, DpRod rod);
DpGrip dp_rig_pick(const DpRig *rig, DpVector pointer);

DpDrag dp_drag_begin(const DpRig *rig, DpGrip grip, DpVector pointer);
/* A fine move counts for a tenth and does not snap. Fine and coarse moves mix without a jump. */
void dp_drag_move(DpDrag *drag, DpVector pointer, bool fine);
