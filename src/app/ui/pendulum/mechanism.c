#include "app/ui/pendulum/mechanism.h"

#include "plot/pendulum-paint.h"

#include <math.h>

/* From back to front come post, bearing housing, upper arm, upper bob, lower arm and lower bob.
 * Each has a slice of y to itself and is joined to the next on an axis of rotation, so nothing can
 * collide, whatever the pose and the model. */
static const float POST_Y = 0.26F, HOUSING_LENGTH = 0.2F, HOUSING_RADIUS = 0.085F;
static const float UPPER_ARM_Y = 0.1F;
static const float ARM_WIDTH = 0.075F, ARM_THICKNESS = 0.024F, CLEARANCE = 0.014F;
static const float SMALLEST_BOB = 0.04F, LARGEST_BOB = 0.15F; /* radii */
static const float BOB_FLATNESS = 0.42F;                      /* thickness over diameter */
static const float PIN_RADIUS = 0.016F, CAP_RADIUS = 0.028F, CAP_THICKNESS = 0.014F;
static const float PLATE_TOP = -1.2F, PLATE_THICKNESS = 0.06F, PLATE_Y = 0.1F;
static const float PLATE_WIDTH = 1.1F, PLATE_DEPTH = 0.72F, FLANGE_THICKNESS = 0.03F;
static const float THINNEST_BAR = 0.6F * ARM_WIDTH, MARK_RADIUS = 0.036F;
static const float FLOOR_RADIUS = 1.4F, BEVEL = 0.005F;

/* The outline of all poses is found in so many directions, from so many angles to either side. */
enum {
    OUTLINE_DIRECTIONS = 24,
    OUTLINE_ANGLES = 12,
};
static const float OUTLINE_MARGIN = 0.06F; /* covers the glow, and the poses between those tried */

static const Material BOB_PAINTS[] = {{COLOR_UPPER_BOB}, {COLOR_LOWER_BOB}};
static const Material FLASH = {COLOR_CROSSING}, GLOW = {COLOR_CROSSING, .translucency = 0.85F};
static const Material ALUMINIUM = {0xB7BEC9, 0.8F}, STEEL = {0xDADCE0, 1};
static const Material MARK_LIGHT = {0xFFFFFF}, MARK_DARK = {0x202020};
static const Material STAND_ON_LIGHT = {0x50565F, 0.25F}, STAND_ON_DARK = {0x6A717C, 0.25F};

/* An arm, with its bob on the front and a pin through its far end. A bob with inertia is a bar. */
typedef struct {
    float length, bob_radius;
    float arm_middle, center, half_length; /* from the hinge; the last two are the bob's */
    gboolean marked;                       /* at its centre of mass */
    float arm_y, bob_y, pin_y, cap_y;
    Mesh *arm, *bob, *pin;
} Link;

typedef enum {
    PART_PLATE,
    PART_PLATE_TOP,
    PART_FLANGE,
    PART_POST,
    PART_HOUSING,
    PART_BEARING,
    PART_AXLE,
    PART_CAP,
    PART_GLOW,
    PART_MARK,
    PART_MARK_QUARTER,
    PART_COUNT
} Part;

struct Mechanism {
    Model model;
    Link links[2];
    Mesh *parts[PART_COUNT];
};

/* A bob's volume follows its share of the heavier mass, above a size that still shows. */
static Link link_new(const Model *model, RodIndex rod, float arm_y)
{
    ArmOutline outline = arm_outline(model, rod);
    double reach = linkage_reach(model);
    double mass = model_arm(model, (int)rod + 1).mass / fmax(model->mass1, model->mass2);
    gboolean carries_arm = rod == ROD_UPPER;
    Link link = {
        .length = (float)(outline.length / reach),
        .arm_middle = (float)((outline.rod_from + outline.rod_to) / 2 / reach),
        .center = (float)(outline.center / reach),
        .half_length = (float)(outline.half_length / reach),
        .marked = !outline.is_bob,
        .arm_y = arm_y,
    };
    float ball = fmaxf(SMALLEST_BOB + BEVEL, LARGEST_BOB * (float)cbrt(mass));
    link.bob_radius = fmaxf(ball / (1 + link.half_length / ball), THINNEST_BAR);
    float thickness = 2 * BOB_FLATNESS * link.bob_radius;
    link.bob_y = arm_y - (ARM_THICKNESS + thickness) / 2;
    float back = arm_y + ARM_THICKNESS / 2 + BEVEL;
    float front = link.bob_y - thickness / 2 - (carries_arm ? CLEARANCE + ARM_THICKNESS : 0);
    link.pin_y = (back + front) / 2;
    link.cap_y = front;
    float span = (float)((outline.rod_to - outline.rod_from) / reach), width = 2 * link.bob_radius;
    link.arm = mesh_new_box(ARM_WIDTH, span + ARM_WIDTH, ARM_THICKNESS, ARM_WIDTH / 2, BEVEL);
    link.bob =
        link.half_length > 0
            ? mesh_new_box(width, width + 2 * link.half_length, thickness, link.bob_radius, BEVEL)
            : mesh_new_cylinder(link.bob_radius, thickness, thickness * 0.45F);
    link.pin = mesh_new_cylinder(PIN_RADIUS, back - front, 0);
    return link;
}

static void make_parts(Mechanism *self)
{
    Mesh **parts = self->parts;
    parts[PART_PLATE] = mesh_new_box(PLATE_WIDTH, PLATE_DEPTH, PLATE_THICKNESS, 0.1F, 0.012F);
    parts[PART_PLATE_TOP] = mesh_new_box(PLATE_WIDTH - 0.02F, PLATE_DEPTH - 0.02F, 0, 0.09F, 0);
    parts[PART_FLANGE] = mesh_new_box(0.36F, 0.18F, FLANGE_THICKNESS, 0.04F, BEVEL);
    parts[PART_POST] = mesh_new_box(0.11F, 0.1F, -PLATE_TOP, 0.018F, 0);
    parts[PART_HOUSING] = mesh_new_cylinder(HOUSING_RADIUS, HOUSING_LENGTH, 0.012F);
    parts[PART_BEARING] = mesh_new_cylinder(0.058F, HOUSING_LENGTH + 0.024F, BEVEL);
    parts[PART_AXLE] = mesh_new_cylinder(0.024F, 2 * (POST_Y - UPPER_ARM_Y), BEVEL);
    parts[PART_CAP] = mesh_new_cylinder(CAP_RADIUS, 2 * CAP_THICKNESS, 2 * BEVEL);
    parts[PART_GLOW] = mesh_new_sphere(self->links[1].bob_radius + 0.04F);
    parts[PART_MARK] = mesh_new_cylinder(MARK_RADIUS, BEVEL, 0);
    parts[PART_MARK_QUARTER] =
        mesh_new_box(0.68F * MARK_RADIUS, 0.68F * MARK_RADIUS, 2 * BEVEL, BEVEL, 0);
}

Mechanism *mechanism_new(const Model *model)
{
    Mechanism *self = g_new0(Mechanism, 1);
    self->model = *model;
    self->links[0] = link_new(model, ROD_UPPER, UPPER_ARM_Y);
    self->links[1] = link_new(model, ROD_LOWER, self->links[0].cap_y + ARM_THICKNESS / 2);
    make_parts(self);
    return self;
}

void mechanism_free(Mechanism *self)
{
    for (int i = 0; i < 2; i++) {
        mesh_unref(self->links[i].arm);
        mesh_unref(self->links[i].bob);
        mesh_unref(self->links[i].pin);
    }
    for (int i = 0; i < PART_COUNT; i++)
        mesh_unref(self->parts[i]);
    g_free(self);
}

gboolean mechanism_is_for(const Mechanism *self, const Model *model)
{
    return model_equal(&self->model, model);
}

Camera mechanism_home_camera(void)
{
    return (Camera){{0, 0, -0.11F}, camera_distance_to_fit(1.35F), .yaw = 0.45F, .pitch = 0.14F};
}

static graphene_matrix_t standing(float x, float y, float z)
{
    graphene_matrix_t place;
    graphene_matrix_init_translate(&place, &GRAPHENE_POINT3D_INIT(x, y, z));
    return place;
}

/* Lays a mesh's axis along y, and hangs its length at `angle` from the vertical. */
static graphene_matrix_t facing(graphene_point3d_t centre, float y, double angle)
{
    graphene_matrix_t place;
    graphene_matrix_init_rotate(&place, (float)(pendulum_wrap_angle(angle) * 180 / G_PI),
                                graphene_vec3_z_axis());
    graphene_matrix_rotate_x(&place, 90);
    graphene_matrix_translate(&place, &GRAPHENE_POINT3D_INIT(centre.x, y, centre.z));
    return place;
}

static void put(Painter *painter, Mesh *mesh, graphene_matrix_t place, const Material *material)
{
    painter_solid(painter, mesh, &place, material);
}

static graphene_point3d_t along(graphene_point3d_t from, float distance, double angle)
{
    return (graphene_point3d_t){from.x + distance * (float)sin(angle), from.y,
                                from.z - distance * (float)cos(angle)};
}

static graphene_point3d_t arm_end(const Link *link, graphene_point3d_t joint, double angle)
{
    joint.y = link->bob_y;
    return along(joint, link->length, angle);
}

static void paint_stand(const Mechanism *self, Painter *painter)
{
    Mesh *const *parts = self->parts;
    const Material *paint = painter_is_dark(painter) ? &STAND_ON_DARK : &STAND_ON_LIGHT;
    const graphene_point3d_t pivot = {0};
    put(painter, parts[PART_HOUSING], facing(pivot, POST_Y, 0), paint);
    put(painter, parts[PART_BEARING], facing(pivot, POST_Y, 0), &STEEL);
    put(painter, parts[PART_AXLE], facing(pivot, POST_Y - ARM_THICKNESS, 0), &STEEL);
    put(painter, parts[PART_POST], standing(0, POST_Y, PLATE_TOP / 2), paint);
    put(painter, parts[PART_FLANGE], standing(0, POST_Y, PLATE_TOP + FLANGE_THICKNESS / 2), paint);
    put(painter, parts[PART_CAP], standing(-0.12F, POST_Y, PLATE_TOP + FLANGE_THICKNESS), &STEEL);
    put(painter, parts[PART_CAP], standing(0.12F, POST_Y, PLATE_TOP + FLANGE_THICKNESS), &STEEL);
    put(painter, parts[PART_PLATE], standing(0, PLATE_Y, PLATE_TOP - PLATE_THICKNESS / 2), paint);
}

/* The usual sign for a centre of mass: a disc with two dark quarters. */
static void paint_mark(const Mechanism *self, Painter *painter, graphene_point3d_t center, float y,
                       double angle)
{
    put(painter, self->parts[PART_MARK], facing(center, y, 0), &MARK_LIGHT);
    for (int side = -1; side <= 1; side += 2) {
        graphene_point3d_t quarter =
            along(center, (float)side * 0.48F * MARK_RADIUS, angle + G_PI_4);
        put(painter, self->parts[PART_MARK_QUARTER], facing(quarter, y, angle), &MARK_DARK);
    }
}

static void paint_link(const Mechanism *self, Painter *painter, const Link *link,
                       graphene_point3d_t joint, double angle, const Material *paint)
{
    graphene_point3d_t end = arm_end(link, joint, angle),
                       center = along(joint, link->center, angle);
    put(painter, self->parts[PART_CAP], facing(end, link->cap_y, 0), &STEEL);
    put(painter, link->bob, facing(center, link->bob_y, angle), paint);
    put(painter, link->arm, facing(along(joint, link->arm_middle, angle), link->arm_y, angle),
        &ALUMINIUM);
    put(painter, link->pin, facing(end, link->pin_y, 0), &STEEL);
    if (link->marked)
        paint_mark(self, painter, center, link->bob_y - BOB_FLATNESS * link->bob_radius, angle);
}

static Capsule bob_capsule(const Link *link, graphene_point3d_t joint, double angle)
{
    joint.y = link->bob_y;
    return (Capsule){along(joint, link->center - link->half_length, angle),
                     along(joint, link->center + link->half_length, angle), link->bob_radius};
}

/* The largest angle from hanging, where the potential energy is upright (1 − cos θ) / 2. */
static double largest_angle(double energy, double upright)
{
    return energy < upright ? 2 * asin(sqrt(fmax(energy, 0) / upright)) : G_PI;
}

/* The places of one link that lie furthest out in each direction of the x–z plane. */
typedef struct {
    Ball balls[OUTLINE_DIRECTIONS];
    float reaches[OUTLINE_DIRECTIONS];
} Outline;

static void widen_outline(Outline *outline, const graphene_point_t *directions, const Link *link,
                          graphene_point3d_t joint, double angle)
{
    Capsule bob = bob_capsule(link, joint, angle);
    const graphene_point3d_t places[] = {bob.from, bob.to, arm_end(link, joint, angle)};
    for (size_t p = 0; p < G_N_ELEMENTS(places); p++) {
        for (int i = 0; i < OUTLINE_DIRECTIONS; i++) {
            float reach = places[p].x * directions[i].x + places[p].z * directions[i].y;
            if (outline->balls[i].radius > 0 && reach <= outline->reaches[i])
                continue;
            outline->reaches[i] = reach;
            outline->balls[i] = (Ball){places[p], link->bob_radius + OUTLINE_MARGIN};
        }
    }
}

static void bound_arms(const Mechanism *self, double energy, GArray *balls)
{
    graphene_point_t directions[OUTLINE_DIRECTIONS];
    for (int i = 0; i < OUTLINE_DIRECTIONS; i++) {
        double angle = 2 * G_PI * i / OUTLINE_DIRECTIONS;
        directions[i] = (graphene_point_t){(float)sin(angle), (float)cos(angle)};
    }
    double upright1 = model_energy(&self->model, &(PendulumState){.theta1 = G_PI});
    double upright2 = model_energy(&self->model, &(PendulumState){.theta2 = G_PI});
    const graphene_point3d_t pivot = {0};
    Outline upper = {0}, lower = {0};
    for (int i = -OUTLINE_ANGLES; i <= OUTLINE_ANGLES; i++) {
        double theta1 = largest_angle(energy, upright1) * i / OUTLINE_ANGLES;
        double limit2 = largest_angle(energy - upright1 * pow(sin(theta1 / 2), 2), upright2);
        graphene_point3d_t joint = arm_end(&self->links[0], pivot, theta1);
        widen_outline(&upper, directions, &self->links[0], pivot, theta1);
        for (int j = -OUTLINE_ANGLES; j <= OUTLINE_ANGLES; j++)
            widen_outline(&lower, directions, &self->links[1], joint, limit2 * j / OUTLINE_ANGLES);
    }
    g_array_append_vals(balls, upper.balls, OUTLINE_DIRECTIONS);
    g_array_append_vals(balls, lower.balls, OUTLINE_DIRECTIONS);
}

GArray *mechanism_bound(const Mechanism *self, double energy)
{
    GArray *balls = g_array_new(FALSE, FALSE, sizeof(Ball));
    Ball housing = {{0, POST_Y, 0}, HOUSING_LENGTH / 2 + OUTLINE_MARGIN};
    g_array_append_val(balls, housing);
    for (int corner = 0; corner < 4; corner++) {
        Ball ball = {{(corner & 1 ? 0.5F : -0.5F) * PLATE_WIDTH,
                      PLATE_Y + (corner & 2 ? 0.5F : -0.5F) * PLATE_DEPTH,
                      PLATE_TOP - PLATE_THICKNESS},
                     OUTLINE_MARGIN / 2};
        g_array_append_val(balls, ball);
    }
    bound_arms(self, energy, balls);
    return balls;
}

static void paint_shadows(const Mechanism *self, Painter *painter, const PendulumState *pose,
                          graphene_point3d_t upper, graphene_point3d_t lower)
{
    float floor = PLATE_TOP - PLATE_THICKNESS;
    float plate_end = (PLATE_WIDTH - PLATE_DEPTH) / 2;
    const Capsule capsules[] = {
        {{0, UPPER_ARM_Y, 0}, upper, ARM_WIDTH / 2},
        bob_capsule(&self->links[0], (graphene_point3d_t){0}, pose->theta1),
        {upper, lower, ARM_WIDTH / 2},
        bob_capsule(&self->links[1], upper, pose->theta2),
        {{0, POST_Y, PLATE_TOP}, {0, POST_Y, 0}, 0.07F},
        /* The plate comes last, to be left out of the shadows on itself. */
        {{-plate_end, PLATE_Y, floor + 0.45F},
         {plate_end, PLATE_Y, floor + 0.45F},
         PLATE_DEPTH * 0.6F},
    };
    painter_floor(painter, floor, FLOOR_RADIUS, capsules, G_N_ELEMENTS(capsules));
    graphene_matrix_t place = standing(0, PLATE_Y, PLATE_TOP + 0.002F);
    painter_shadows(painter, self->parts[PART_PLATE_TOP], &place, capsules,
                    G_N_ELEMENTS(capsules) - 1);
}

void mechanism_paint(const Mechanism *self, Painter *painter, const PendulumState *pose,
                     gboolean flashing)
{
    const graphene_point3d_t pivot = {0};
    graphene_point3d_t upper = arm_end(&self->links[0], pivot, pose->theta1);
    graphene_point3d_t lower = arm_end(&self->links[1], upper, pose->theta2);
    paint_link(self, painter, &self->links[1], upper, pose->theta2,
               flashing ? &FLASH : &BOB_PAINTS[1]);
    paint_link(self, painter, &self->links[0], pivot, pose->theta1, &BOB_PAINTS[0]);
    paint_stand(self, painter);
    paint_shadows(self, painter, pose, upper, lower);
    if (flashing)
        put(painter, self->parts[PART_GLOW],
            facing(along(upper, self->links[1].center, pose->theta2), lower.y, 0), &GLOW);
}

void mechanism_paint_trail(const Mechanism *self, Painter *painter, const MotionSample *samples,
                           size_t count)
{
    g_autofree graphene_point3d_t *path = g_new(graphene_point3d_t, count);
    for (size_t i = 0; i < count; i++) {
        const PendulumState *pose = &samples[i].state;
        graphene_point3d_t upper = arm_end(&self->links[0], (graphene_point3d_t){0}, pose->theta1);
        path[i] = arm_end(&self->links[1], upper, pose->theta2);
    }
    painter_line(painter, path, count, &(Stroke){BOB_PAINTS[1].color, 0.85F, 1.6F, .fading = TRUE});
}
