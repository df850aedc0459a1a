/* What the pointer can hold of a pendulum, and how a drag changes the pose. */
#pragma once

#include "plot/pendulum-geometry.h"

/* A pendulum as it lies under the pointer. */
typedef struct {
    Stage stage;
    PendulumState state;
    Linkage linkage;
    bool has_handles;
    double handle_scale; /* pixels / (rad / time) */
} DpRig;

typedef enum {
    DP_GRIP_NONE,
    DP_GRIP_BOB,    /* sets the rod's angle, and the length of an only rod */
    DP_GRIP_HANDLE, /* sets its angular velocity */
} DpGripKind;

typedef struct {
    DpGripKind kind;
    RodIndex rod;
} DpGrip;

typedef struct {
    DpGrip grip;
    DpRig rig;          /* as it was at the press */
    PendulumState pose; /* the result so far */
    StageVector pointer;
    double aim;     /* before snapping: the bob's angle, or the handle's offset in pixels */
    double length;  /* of the upper rod; the result so far */
    double stretch; /* likewise before its limits and rounding */
} DpDrag;

/* The shortest that an only rod can be dragged, in reaches. */
#define DP_SHORTEST_ROD 0.1

/* `pace` is the simulated time that a second shows. */
double dp_rig_fit_handles(const DpRig *rig, double pace);
StageVector dp_rig_handle(const DpRig *rig, RodIndex rod);
DpGrip dp_rig_pick(const DpRig *rig, StageVector pointer);

/* `length` is the upper rod's. */
DpDrag dp_drag_begin(const DpRig *rig, double length, DpGrip grip, StageVector pointer);
/* A fine move counts for a tenth and does not snap. Fine and coarse moves mix without a jump. */
void dp_drag_move(DpDrag *drag, StageVector pointer, bool fine);
