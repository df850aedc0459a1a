#include "app/ui/systems/spherical-paint.h"

#include "plot/pendulum-paint.h"

#include <math.h>

enum {
    CIRCLE_POINTS = 73,
    FLOOR_RINGS = 4,
    FLOOR_SPOKES = 12,
};

static const float FLOOR = -1.12F, FLOOR_RADIUS = 1.5F;
static const float ROD_RADIUS = 0.011F, PIVOT_RADIUS = 0.036F, KNOB_RADIUS = 0.02F;
static const float BALL_RADIUS = 0.1F; /* of the mesh, which is scaled to each use */
static const Material STEEL = {0x939BA8, 0.35F}, PIVOT = {0x6A717C, 0.4F};
static const double EAST[3] = {1, 0, 0}, NORTH[3] = {0, 1, 0};

DpSpaceShapes dp_space_shapes_new(void)
{
    return (DpSpaceShapes){mesh_new_sphere(BALL_RADIUS), mesh_new_cylinder(ROD_RADIUS, 1, 0)};
}

void dp_space_shapes_clear(DpSpaceShapes *shapes)
{
    g_clear_pointer(&shapes->ball, mesh_unref);
    g_clear_pointer(&shapes->rod, mesh_unref);
}

Camera dp_space_home_camera(void)
{
    return (Camera){{0, 0, -0.28F}, camera_distance_to_fit(1.36F), .yaw = 0.35F, .pitch = 0.35F};
}

static Color ink(Painter *painter)
{
    return painter_is_dark(painter) ? 0xFFFFFF : 0x20242A;
}

static void paint_ball(Painter *painter, const DpSpaceShapes *shapes, graphene_point3d_t centre,
                       float radius, const Material *material)
{
    float scale = radius / BALL_RADIUS;
    graphene_matrix_t place;
    graphene_matrix_init_scale(&place, scale, scale, scale);
    graphene_matrix_translate(&place, &centre);
    painter_solid(painter, shapes->ball, &place, material);
}

static void paint_rod(Painter *painter, const DpSpaceShapes *shapes, const DpSpaceLink *link,
                      const RodPose *pose)
{
    graphene_matrix_t place;
    graphene_matrix_init_translate(&place, &GRAPHENE_POINT3D_INIT(0, 0, -0.5F));
    graphene_matrix_scale(&place, 1, 1, link->length);
    graphene_matrix_rotate_y(&place, (float)(-pendulum_wrap_angle(pose->tilt) * 180 / G_PI));
    graphene_matrix_rotate_z(&place, (float)(pendulum_wrap_angle(pose->bearing) * 180 / G_PI));
    graphene_matrix_translate(&place, &link->hinge);
    painter_solid(painter, shapes->rod, &place, &STEEL);
}

void dp_space_paint_pendulum(Painter *painter, const DpSpaceShapes *shapes, const DpSpaceRig *rig)
{
    paint_ball(painter, shapes, rig->links[ROD_UPPER].hinge, PIVOT_RADIUS, &PIVOT);
    for (RodIndex rod = 0; rod < ROD_COUNT; rod++) {
        const DpSpaceLink *link = &rig->links[rod];
        paint_ball(painter, shapes, link->bob, link->radius, &(Material){BOB_COLORS[rod]});
        paint_rod(painter, shapes, link, &rig->pose.rods[rod]);
    }
}

static void paint_segment(Painter *painter, graphene_point3d_t from, graphene_point3d_t to,
                          Stroke stroke)
{
    painter_line(painter, (graphene_point3d_t[]){from, to}, 2, &stroke);
}

/* In the plane of two unit vectors at right angles. */
static void paint_circle(Painter *painter, graphene_point3d_t centre, const double a[3],
                         const double b[3], double radius, Stroke stroke)
{
    graphene_point3d_t points[CIRCLE_POINTS];
    for (int i = 0; i < CIRCLE_POINTS; i++) {
        double angle = 2 * G_PI * i / (CIRCLE_POINTS - 1);
        points[i] =
            dp_space_step(dp_space_step(centre, a, radius * cos(angle)), b, radius * sin(angle));
    }
    painter_line(painter, points, CIRCLE_POINTS, &stroke);
}

/* Just above it, so as to show. */
static graphene_point3d_t on_floor(graphene_point3d_t point)
{
    return (graphene_point3d_t){point.x, point.y, FLOOR + 0.004F};
}

static void paint_grid(Painter *painter)
{
    graphene_point3d_t centre = on_floor((graphene_point3d_t){0});
    Stroke faint = {ink(painter), 0.1F, 1};
    for (int ring = 1; ring <= FLOOR_RINGS; ring++)
        paint_circle(painter, centre, EAST, NORTH, (double)ring / FLOOR_RINGS, faint);
    for (int spoke = 0; spoke < FLOOR_SPOKES; spoke++) {
        double angle = 2 * G_PI * spoke / FLOOR_SPOKES, outwards[3] = {cos(angle), sin(angle)};
        paint_segment(painter, dp_space_step(centre, outwards, 1.0 / FLOOR_RINGS),
                      dp_space_step(centre, outwards, 1), faint);
    }
    paint_segment(painter, centre, (graphene_point3d_t){0}, (Stroke){ink(painter), 0.2F, 1});
}

void dp_space_paint_floor(Painter *painter, const DpSpaceRig *rig)
{
    /* Held low, since a soft light would blur a high bob's shadow away. */
    Capsule capsules[2 * ROD_COUNT];
    for (RodIndex rod = 0; rod < ROD_COUNT; rod++) {
        graphene_point3d_t hinge = rig->links[rod].hinge, bob = rig->links[rod].bob;
        hinge.z = FLOOR + 0.1F + 0.1F * (hinge.z - FLOOR);
        bob.z = FLOOR + 0.1F + 0.1F * (bob.z - FLOOR);
        capsules[rod] = (Capsule){hinge, bob, 2 * ROD_RADIUS};
        capsules[ROD_COUNT + rod] = (Capsule){bob, bob, rig->links[rod].radius};
    }
    painter_floor(painter, FLOOR, FLOOR_RADIUS, capsules, G_N_ELEMENTS(capsules));
    paint_grid(painter);
    for (RodIndex rod = 0; rod < ROD_COUNT; rod++)
        paint_segment(painter, rig->links[rod].bob, on_floor(rig->links[rod].bob),
                      (Stroke){BOB_COLORS[rod], 0.45F, 1, .fading = TRUE});
}

void dp_space_paint_trails(Painter *painter, const MotionSample *samples, size_t count,
                           double reach)
{
    g_autofree graphene_point3d_t *path = g_new(graphene_point3d_t, count);
    for (RodIndex rod = 0; rod < ROD_COUNT; rod++) {
        for (size_t i = 0; i < count; i++)
            path[i] =
                dp_space_step((graphene_point3d_t){0}, samples[i].bobs.position[rod], 1 / reach);
        painter_line(painter, path, count,
                     &(Stroke){BOB_COLORS[rod], rod == ROD_LOWER ? 0.95F : 0.55F,
                               rod == ROD_LOWER ? 2 : 1.4F, .fading = TRUE});
    }
    for (size_t i = 0; i < count; i++)
        path[i] = on_floor(path[i]);
    painter_line(painter, path, count, &(Stroke){ink(painter), 0.22F, 1.4F, .fading = TRUE});
}

/* The bob's parallel, meridian and equator, on the sphere that it keeps to. */
static void paint_sphere_of(Painter *painter, const DpSpaceLink *link, const RodAxes *axes,
                            Color color)
{
    graphene_point3d_t level = {link->hinge.x, link->hinge.y, link->bob.z};
    Stroke stroke = {color, 0.55F, 1.2F};
    paint_circle(painter, level, EAST, NORTH, link->length * hypot(axes->along[0], axes->along[1]),
                 stroke);
    paint_circle(painter, link->hinge, axes->along, axes->swing, link->length, stroke);
    paint_circle(painter, link->hinge, EAST, NORTH, link->length, (Stroke){color, 0.2F, 1});
}

void dp_space_paint_grips(Painter *painter, const DpSpaceShapes *shapes, const DpSpaceRig *rig,
                          DpGrip lit)
{
    for (RodIndex rod = 0; rod < ROD_COUNT; rod++) {
        const DpSpaceLink *link = &rig->links[rod];
        RodAxes axes = rod_pose_axes(&rig->pose.rods[rod]);
        DpGripKind kind = lit.rod == rod ? lit.kind : DP_GRIP_NONE;
        paint_ball(painter, shapes, link->handle,
                   KNOB_RADIUS * (kind == DP_GRIP_HANDLE ? 1.35F : 1),
                   &(Material){BOB_COLORS[rod]});
        paint_segment(painter, link->bob, link->handle, (Stroke){BOB_COLORS[rod], 0.9F, 2});
        if (kind == DP_GRIP_BOB)
            paint_sphere_of(painter, link, &axes, BOB_COLORS[rod]);
        if (kind == DP_GRIP_HANDLE)
            paint_circle(painter, link->bob, axes.swing, axes.sweep, dp_space_link_rest(link),
                         (Stroke){BOB_COLORS[rod], 0.7F, 1.2F});
    }
}
