#include "app/ui/systems/spherical-rig.h"

#include <glib.h>
#include <math.h>

static const double LARGEST_BOB = 0.07, SMALLEST_BOB = 0.03; /* radii */
static const float HANDLE_CLEARANCE = 0.06F;
/* A handle grows as asinh(push / rate), so that gentle and violent pushes both fit. */
static const double HANDLE_GAIN = 0.25, LONGEST_HANDLE = 1;
static const float BOB_SLACK = 6, HANDLE_SLACK = 12; /* how far a press may miss; pixels */
/* The sine of the flattest angle at which a line of sight may be followed to a handle's plane. */
static const double GRAZING = 0.15;

/* A line of sight, from the point on it that is as deep in the picture as some centre. */
typedef struct {
    double from[3]; /* relative to that centre */
    double direction[3];
} Sight;

static double dot(const double a[3], const double b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

graphene_point3d_t dp_space_step(graphene_point3d_t from, const double direction[3], double length)
{
    return (graphene_point3d_t){from.x + (float)(length * direction[0]),
                                from.y + (float)(length * direction[1]),
                                from.z + (float)(length * direction[2])};
}

float dp_space_link_rest(const DpSpaceLink *link)
{
    return link->radius + HANDLE_CLEARANCE;
}

/* Without a push it stands to the viewer's side of the rod, where the bob cannot hide it. */
static graphene_point3d_t place_handle(const DpSpaceRig *rig, RodIndex rod)
{
    const RodPose *pose = &rig->pose.rods[rod];
    RodAxes axes = rod_pose_axes(pose);
    double push = hypot(pose->swing, pose->sweep), heading = atan2(pose->sweep, pose->swing);
    if (push == 0) {
        graphene_point3d_t eye = camera_eye(&rig->camera), bob = rig->links[rod].bob;
        double back[3] = {eye.x - bob.x, eye.y - bob.y, eye.z - bob.z};
        heading = atan2(dot(back, axes.sweep), dot(back, axes.swing)) + G_PI_2;
    }
    double reach = dp_space_link_rest(&rig->links[rod]) +
                   fmin(HANDLE_GAIN * asinh(push / rig->rate), LONGEST_HANDLE);
    return dp_space_step(dp_space_step(rig->links[rod].bob, axes.swing, reach * cos(heading)),
                         axes.sweep, reach * sin(heading));
}

DpSpaceRig dp_space_rig_new(const Model *model, const SphericalPose *pose, const Camera *camera,
                            graphene_size_t view)
{
    const double lengths[] = {model->length1, model->length2},
                 masses[] = {model->mass1, model->mass2};
    double reach = lengths[0] + lengths[1];
    DpSpaceRig rig = {*camera, view, *pose,
                      model->gravity > 0 ? sqrt(2 * model->gravity / reach) : 1};
    for (RodIndex rod = 0; rod < ROD_COUNT; rod++) {
        DpSpaceLink *link = &rig.links[rod];
        link->length = (float)(lengths[rod] / reach);
        link->radius =
            (float)fmax(LARGEST_BOB * cbrt(masses[rod] / fmax(masses[0], masses[1])), SMALLEST_BOB);
        if (rod == ROD_LOWER)
            link->hinge = rig.links[ROD_UPPER].bob;
        link->bob = dp_space_step(link->hinge, rod_pose_axes(&pose->rods[rod]).along, link->length);
        link->handle = place_handle(&rig, rod);
    }
    return rig;
}

static graphene_point3d_t place_of(const DpSpaceRig *rig, DpGrip grip)
{
    return grip.kind == DP_GRIP_BOB ? rig->links[grip.rod].bob : rig->links[grip.rod].handle;
}

DpGrip dp_space_rig_pick(const DpSpaceRig *rig, graphene_point_t pointer)
{
    graphene_point3d_t eye = camera_eye(&rig->camera);
    DpGrip nearest = {DP_GRIP_NONE};
    float least = 1; /* the miss, as a share of what is allowed */
    for (int i = 0; i < 2 * ROD_COUNT; i++) {
        DpGrip grip = {i < ROD_COUNT ? DP_GRIP_BOB : DP_GRIP_HANDLE, i % ROD_COUNT};
        graphene_point3d_t place = place_of(rig, grip);
        graphene_point_t pixel;
        if (!camera_project(&rig->camera, rig->view, place, &pixel))
            continue;
        float pixel_length =
            camera_pixel_length(rig->view, graphene_point3d_distance(&eye, &place, NULL));
        float allowed = grip.kind == DP_GRIP_BOB
                            ? rig->links[grip.rod].radius / pixel_length + BOB_SLACK
                            : HANDLE_SLACK;
        float miss = graphene_point_distance(&pixel, &pointer, NULL, NULL) / allowed;
        if (miss < least) {
            least = miss;
            nearest = grip;
        }
    }
    return nearest;
}

DpSpaceDrag dp_space_drag_begin(const DpSpaceRig *rig, DpGrip grip, graphene_point_t pointer)
{
    graphene_point_t middle = pointer;
    camera_project(&rig->camera, rig->view, place_of(rig, grip), &middle);
    return (DpSpaceDrag){grip, *rig, {middle.x - pointer.x, middle.y - pointer.y}};
}

static Sight look(const DpSpaceRig *rig, graphene_point_t pixel, graphene_point3d_t centre)
{
    graphene_point3d_t eye = camera_eye(&rig->camera);
    graphene_point3d_t at = camera_unproject(&rig->camera, rig->view, pixel, centre);
    double length = graphene_point3d_distance(&eye, &at, NULL);
    return (Sight){{at.x - centre.x, at.y - centre.y, at.z - centre.z},
                   {(at.x - eye.x) / length, (at.y - eye.y) / length, (at.z - eye.z) / length}};
}

static void follow(Sight *sight, double length)
{
    for (int axis = 0; axis < 3; axis++)
        sight->from[axis] += length * sight->direction[axis];
}

/* Beyond the sphere's outline, the rod points at the pointer. */
static RodPose aim_rod(const DpSpaceRig *rig, RodIndex rod, graphene_point_t pixel)
{
    const DpSpaceLink *link = &rig->links[rod];
    graphene_point3d_t eye = camera_eye(&rig->camera);
    double to_bob[3] = {link->bob.x - eye.x, link->bob.y - eye.y, link->bob.z - eye.z};
    double side = dot(to_bob, rod_pose_axes(&rig->pose.rods[rod]).along);

    Sight sight = look(rig, pixel, link->hinge);
    follow(&sight, -dot(sight.from, sight.direction));
    double depth = sqrt(fmax(link->length * link->length - dot(sight.from, sight.from), 0));
    follow(&sight, copysign(depth, side));
    return rod_pose_along(sight.from);
}

static RodPose push_rod(const DpSpaceRig *rig, RodIndex rod, graphene_point_t pixel)
{
    RodPose pose = rig->pose.rods[rod];
    RodAxes axes = rod_pose_axes(&pose);
    Sight sight = look(rig, pixel, rig->links[rod].bob);
    double slope = dot(sight.direction, axes.along);
    follow(&sight, -dot(sight.from, axes.along) * slope / fmax(slope * slope, GRAZING * GRAZING));
    rod_pose_push(&pose, sight.from);

    double reach = hypot(pose.swing, pose.sweep);
    double pull = fmin(reach - dp_space_link_rest(&rig->links[rod]), LONGEST_HANDLE);
    double scale = pull > 0 ? rig->rate * sinh(pull / HANDLE_GAIN) / reach : 0;
    return (RodPose){pose.tilt, pose.bearing, scale * pose.swing + 0.0, scale * pose.sweep + 0.0};
}

SphericalPose dp_space_drag_move(const DpSpaceDrag *drag, graphene_point_t pointer)
{
    graphene_point_t pixel = {pointer.x + drag->offset.x, pointer.y + drag->offset.y};
    SphericalPose pose = drag->rig.pose;
    RodIndex held = drag->grip.rod;
    if (drag->grip.kind == DP_GRIP_HANDLE) {
        pose.rods[held] = push_rod(&drag->rig, held, pixel);
        return pose;
    }
    pose.rods[held] = aim_rod(&drag->rig, held, pixel);
    for (RodIndex rod = 0; rod < ROD_COUNT; rod++)
        pose.rods[rod].swing = pose.rods[rod].sweep = 0;
    return pose;
}
