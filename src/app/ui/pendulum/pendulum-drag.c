#include "app/ui/pendulum/pendulum-drag.h"

#include <glib.h>
#include <math.h>

static const double FINE = 0.1;
static const double SNAP = 2 * M_PI / 180; /* rad to either side of the vertical and horizontal */
static const double BOB_SLACK = 6, HANDLE_SLACK = 9; /* how far a press may miss; pixels */
/* In reaches: a handle's length at one radian a second on the screen, and its greatest length. */
static const double HANDLE_GAIN = 0.1, LONGEST_HANDLE = 0.6;

/* Flat within SNAP of a right angle, then twice as steep until it has caught up: the bob never
 * jumps, and every angle can still be reached. */
static double snap(double aim)
{
    double off = remainder(aim, M_PI_2);
    return aim - off + copysign(fmin(fabs(off), 2 * fmax(fabs(off) - SNAP, 0)), off);
}

static double unsnap(double angle)
{
    double off = remainder(angle, M_PI_2);
    return off == 0 ? angle : angle - off + copysign(fmax(fabs(off), SNAP + fabs(off) / 2), off);
}

/* A handle at rest stands clear of its bob, so the whole stretch across the bob means zero. */
static double rest_offset(const DpRig *rig, RodIndex rod)
{
    return rig->linkage.links[rod].radius + 7 + rig->stage.bob_radius * 0.6;
}

static double handle_offset(const DpRig *rig, RodIndex rod, double velocity)
{
    return (velocity < 0 ? -1 : 1) * rest_offset(rig, rod) + velocity * rig->handle_scale;
}

static double handle_velocity(const DpRig *rig, RodIndex rod, double offset)
{
    double beyond = fabs(offset) - rest_offset(rig, rod);
    return beyond > 1e-6 ? copysign(beyond, offset) / rig->handle_scale : 0;
}

double dp_rig_fit_handles(const DpRig *rig, double pace)
{
    double fastest = fmax(fabs(rig->state.omega1), fabs(rig->state.omega2));
    return rig->stage.reach / fmax(1 / (HANDLE_GAIN * pace), fastest / LONGEST_HANDLE);
}

StageVector dp_rig_handle(const DpRig *rig, RodIndex rod)
{
    PendulumState state = rig->state;
    StageVector offset = handle_offset(rig, rod, *state_velocity(&state, rod)) *
                         rod_tangent(*state_angle(&state, rod));
    return stage_confine(&rig->stage, rig->linkage.links[rod].bob + offset, HANDLE_SLACK * (1 + I));
}

/* An arm is held by its end, or anywhere on its body. Where two arms meet, the end wins. */
static double distance_to_link(const StageLink *link, StageVector pointer)
{
    StageVector span = link->body[1] - link->body[0], offset = pointer - link->body[0];
    double share = span != 0 ? CLAMP(creal(offset / span), 0, 1) : 0;
    return fmin(fmax(cabs(pointer - link->bob) - link->radius, 0),
                fmax(cabs(offset - share * span) - link->radius, 0) + BOB_SLACK / 2.0);
}

DpGrip dp_rig_pick(const DpRig *rig, StageVector pointer)
{
    DpGrip nearest = {DP_GRIP_NONE};
    double least = INFINITY;
    for (int layer = rig->linkage.count - 1; layer >= 0; layer--) {
        RodIndex rod = linkage_layer(&rig->linkage, layer);
        const StageLink *link = &rig->linkage.links[rod];
        double to_bob = distance_to_link(link, pointer);
        if (to_bob < fmin(least, BOB_SLACK)) {
            nearest = (DpGrip){DP_GRIP_BOB, rod};
            least = to_bob;
        }
        double to_handle = cabs(pointer - dp_rig_handle(rig, rod));
        if (rig->has_handles && to_handle < fmin(least, HANDLE_SLACK)) {
            nearest = (DpGrip){DP_GRIP_HANDLE, rod};
            least = to_handle;
        }
    }
    return nearest;
}

static double aim_for_pose(DpDrag *drag)
{
    RodIndex rod = drag->grip.rod;
    return drag->grip.kind == DP_GRIP_BOB
               ? unsnap(*state_angle(&drag->pose, rod))
               : handle_offset(&drag->rig, rod, *state_velocity(&drag->pose, rod));
}

DpDrag dp_drag_begin(const DpRig *rig, double length, DpGrip grip, StageVector pointer)
{
    DpDrag drag = {grip, *rig, rig->state, pointer, .length = length, .stretch = length};
    drag.aim = aim_for_pose(&drag);
    if (grip.kind == DP_GRIP_BOB) {
        drag.pose.omega1 = drag.pose.omega2 = 0;
        /* A rod that hides inside its bob gives no lever: it just points at the pointer. */
        const StageLink *link = &rig->linkage.links[grip.rod];
        if (cabs(link->bob - link->hinge) < link->radius + BOB_SLACK)
            drag.aim = rod_angle_towards(link->hinge, pointer);
    }
    return drag;
}

static void move_bob(DpDrag *drag, StageVector pointer, bool fine)
{
    StageVector hinge = drag->rig.linkage.links[drag->grip.rod].hinge;
    double turn = pendulum_wrap_angle(rod_angle_towards(hinge, pointer) -
                                      rod_angle_towards(hinge, drag->pointer));
    double *angle = state_angle(&drag->pose, drag->grip.rod);
    drag->aim += turn;
    *angle = pendulum_wrap_angle(fine ? *angle + FINE * turn : snap(drag->aim));
}

/* In hundredths of about the stage's reach, so that a round length is easy to meet again. */
static void stretch_rod(DpDrag *drag, StageVector pointer, bool fine)
{
    const Stage *stage = &drag->rig.stage;
    double longest = stage->reach / stage->scale;
    double pull =
        (cabs(pointer - stage->pivot) - cabs(drag->pointer - stage->pivot)) / stage->scale;
    double steps = pow(10, 2 - round(log10(longest))) / (fine ? FINE : 1);
    drag->stretch += fine ? FINE * pull : pull;
    drag->length =
        fmin(fmax(round(drag->stretch * steps) / steps, DP_SHORTEST_ROD * longest), longest);
}

static void move_handle(DpDrag *drag, StageVector pointer, bool fine)
{
    RodIndex rod = drag->grip.rod;
    double pull = creal((pointer - drag->pointer) / rod_tangent(*state_angle(&drag->pose, rod)));
    double *velocity = state_velocity(&drag->pose, rod);
    drag->aim += pull;
    *velocity = fine ? *velocity + FINE * pull / drag->rig.handle_scale
                     : handle_velocity(&drag->rig, rod, drag->aim);
}

void dp_drag_move(DpDrag *drag, StageVector pointer, bool fine)
{
    if (drag->grip.kind == DP_GRIP_BOB && drag->rig.linkage.count == 1)
        stretch_rod(drag, pointer, fine);
    if (drag->grip.kind == DP_GRIP_BOB)
        move_bob(drag, pointer, fine);
    else
        move_handle(drag, pointer, fine);
    if (fine)
        drag->aim = aim_for_pose(drag);
    drag->pointer = pointer;
}
