#include "app/ui/views/ensemble-3d.h"
#include "app/state/signals.h"
#include "app/ui/gl/animation.h"
#include "app/ui/gl/gl-canvas.h"
#include "plot/pendulum-geometry.h"
#include "plot/theme.h"

#include <glib/gi18n.h>
#include <math.h>

/* A pendulum reaches one unit from the axle. */
static const float ROW_LENGTH = 1.5F, WIDEST_GAP = 0.4F, AXLE_RADIUS = 0.014F, OVERHANG = 0.12F;
static const float BOB_RADIUS = 0.06F;
static const double FILM_TRAIL = 0.75; /* seconds at 1× */
static const Material STEEL = {0xB7BEC9, 0.9F};

enum {
    OUTLINE_FACETS = 72
};

typedef struct {
    DpButterfly *butterfly; /* NULL in a film */
    Mesh *cylinder, *ball;  /* of BOB_RADIUS; the cylinder is one unit long */
} Fan3d;

static Linkage linkage_of(const Model *model, const PendulumState *state)
{
    const Stage stage = {.scale = 1 / linkage_reach(model), .bob_radius = BOB_RADIUS};
    return linkage_place(&stage, model, state);
}

static graphene_point3d_t in_space(StageVector place, float y)
{
    return (graphene_point3d_t){(float)creal(place), y, (float)-cimag(place)};
}

static float row_length(size_t count)
{
    return fminf(ROW_LENGTH, WIDEST_GAP * (float)(MAX(count, 1) - 1));
}

static float axial_position(size_t index, size_t count)
{
    return row_length(count) * (0.5F - (float)index / (float)MAX(count - 1, 1));
}

/* A bar with round ends, which for a point mass is a ball. */
static void paint_body(const Fan3d *fan, Painter *painter, const StageLink *link, float y,
                       Color color)
{
    float scale = (float)link->radius / BOB_RADIUS;
    StageVector span = link->body[1] - link->body[0];
    graphene_matrix_t place;
    for (int end = 0; end < (span == 0 ? 1 : 2); end++) {
        graphene_point3d_t centre = in_space(link->body[end], y);
        graphene_matrix_init_scale(&place, scale, scale, scale);
        graphene_matrix_translate(&place, &centre);
        painter_solid(painter, fan->ball, &place, &(Material){color});
    }
    if (span == 0)
        return;
    graphene_point3d_t centre = in_space(link->center, y);
    graphene_matrix_init_scale(&place, scale, scale, (float)cabs(span));
    graphene_matrix_rotate_y(&place, (float)(90 + carg(span) * 180 / G_PI));
    graphene_matrix_translate(&place, &centre);
    painter_solid(painter, fan->cylinder, &place, &(Material){color});
}

static void paint_member(const Fan3d *fan, Painter *painter, const Model *model,
                         const FanMember *member, float y)
{
    Linkage linkage = linkage_of(model, &member->state);
    for (const StageLink *link = linkage.links; link < linkage.links + linkage.count; link++) {
        painter_line(painter,
                     (graphene_point3d_t[]){in_space(link->rod[0], y), in_space(link->rod[1], y)},
                     2, &(Stroke){member->color, 1, 2.5F});
        paint_body(fan, painter, link, y, member->color);
    }
}

static void paint_trail(Painter *painter, const Model *model, const FanMember *member, float y)
{
    guint count = member->trail->len;
    g_autofree graphene_point3d_t *path = g_new(graphene_point3d_t, count);
    for (guint i = 0; i < count; i++) {
        const PendulumState *state = &g_array_index(member->trail, PendulumState, i);
        path[i] = in_space(linkage_of(model, state).links[ROD_LOWER].bob, y);
    }
    painter_line(painter, path, count, &(Stroke){member->color, 0.8F, 1.4F, .fading = TRUE});
}

/* Point masses are balls, and bars are hairlines at full strength. */
static void paint_crowd(Painter *painter, const Model *model, const FanMember *members,
                        size_t count)
{
    graphene_size_t view = painter_get_view(painter);
    float radius = BOB_RADIUS * fmaxf(0.25F, 1.3F / powf((float)count, 0.25F));
    float size = 2 * radius / camera_pixel_length(view, painter_get_camera(painter)->distance);
    g_autoptr(GArray) rods = g_array_new(FALSE, FALSE, sizeof(PointVertex));
    g_autoptr(GArray) bars = g_array_new(FALSE, FALSE, sizeof(PointVertex));
    g_autoptr(GArray) bobs = g_array_new(FALSE, FALSE, sizeof(PointVertex));
    for (size_t i = 0; i < count; i++) {
        Linkage linkage = linkage_of(model, &members[i].state);
        float y = axial_position(i, count);
        Color color = members[i].color;
        for (RodIndex index = 0; index < ROD_COUNT; index++) {
            const StageLink *link = &linkage.links[index];
            const PointVertex rod[] = {{in_space(link->rod[0], y), color},
                                       {in_space(link->rod[1], y), color}};
            const PointVertex body[] = {
                {in_space(link->body[0], y), color, index == ROD_UPPER ? 0.7F * size : size},
                {in_space(link->body[1], y), color}};
            g_array_append_vals(rods, rod, 2);
            if (link->body[0] == link->body[1])
                g_array_append_vals(bobs, body, 1);
            else
                g_array_append_vals(bars, body, 2);
        }
    }
    painter_balls(painter, bobs);
    painter_hairlines(painter, rods, CLAMP(8 / sqrtf((float)count), 0.2F, 0.9F));
    painter_hairlines(painter, bars, 1);
}

/* The outline of the drum that the pendulums sweep, which gives the eye its depth. */
static void paint_outline(Painter *painter, float half_length)
{
    Color color = plot_theme(painter_is_dark(painter))->frame;
    g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(PointVertex));
    for (int facet = 0; facet < OUTLINE_FACETS; facet++) {
        float from = 2 * (float)G_PI * (float)facet / OUTLINE_FACETS;
        float to = 2 * (float)G_PI * (float)(facet + 1) / OUTLINE_FACETS;
        const PointVertex back = {{sinf(from), half_length, cosf(from)}, color};
        const PointVertex front = {{sinf(from), -half_length, cosf(from)}, color};
        const PointVertex hairlines[] = {back,  {{sinf(to), half_length, cosf(to)}, color},
                                         front, {{sinf(to), -half_length, cosf(to)}, color},
                                         back,  front};
        g_array_append_vals(ends, hairlines, facet % (OUTLINE_FACETS / 4) == 0 ? 6 : 4);
    }
    painter_hairlines(painter, ends, 0.3F);
}

static void paint_fan(const Fan3d *fan, Painter *painter, const Model *model,
                      const FanMember *members, size_t count)
{
    graphene_matrix_t place;
    graphene_matrix_init_scale(&place, AXLE_RADIUS / BOB_RADIUS, AXLE_RADIUS / BOB_RADIUS,
                               row_length(count) + 2 * OVERHANG);
    graphene_matrix_rotate_x(&place, 90);
    painter_solid(painter, fan->cylinder, &place, &STEEL);
    paint_outline(painter, row_length(count) / 2);

    if (count > DP_BUTTERFLY_MOST_TRAJECTORIES) {
        paint_crowd(painter, model, members, count);
        return;
    }
    for (size_t i = 0; i < count; i++)
        if (!members[i].diverged)
            paint_member(fan, painter, model, &members[i], axial_position(i, count));
    for (size_t i = 0; i < count; i++)
        paint_trail(painter, model, &members[i], axial_position(i, count));
}

static Fan3d *fan_new(DpButterfly *butterfly)
{
    Fan3d fan = {butterfly ? g_object_ref(butterfly) : NULL, mesh_new_cylinder(BOB_RADIUS, 1, 0),
                 mesh_new_sphere(BOB_RADIUS)};
    return g_memdup2(&fan, sizeof fan);
}

static void fan_free(gpointer data)
{
    Fan3d *fan = data;
    g_clear_object(&fan->butterfly);
    mesh_unref(fan->cylinder);
    mesh_unref(fan->ball);
    g_free(fan);
}

static void on_paint(Fan3d *fan, Painter *painter)
{
    size_t count = 0;
    const FanMember *members = dp_butterfly_get_members(fan->butterfly, &count);
    paint_fan(fan, painter, dp_butterfly_get_model(fan->butterfly), members, count);
}

static void paint_frame(gpointer fan, Painter *painter, const AnimatedPendulum *pendulums,
                        size_t count)
{
    g_autofree FanMember *members = g_new(FanMember, count);
    g_autoptr(GPtrArray) trails = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (size_t i = 0; i < count; i++) {
        const AnimatedPendulum *pendulum = &pendulums[i];
        GArray *trail = g_array_new(FALSE, FALSE, sizeof(PendulumState));
        for (guint j = 0; j < pendulum->trail->len; j++)
            g_array_append_val(trail, g_array_index(pendulum->trail, MotionSample, j).state);
        g_ptr_array_add(trails, trail);
        members[i] = (FanMember){NULL, pendulum->color, motion_now(pendulum->motion)->state,
                                 .diverged = pendulum->diverged, .trail = trail};
    }
    paint_fan(fan, painter, motion_model(pendulums->motion), members, count);
}

static void on_animate(DpGlCanvas *canvas, Animation *animation)
{
    *animation = (Animation){
        .kind = ANIMATION_FAN,
        .title = _("Butterfly Effect in 3D"),
        .file_name = _("butterfly-3d"),
        .trail_seconds = FILM_TRAIL,
        .paint = paint_frame,
        .data = fan_new(NULL),
        .free_data = fan_free,
    };
}

static void release_fan(gpointer fan, GClosure *closure)
{
    fan_free(fan);
}

/* The rims of the longest drum, with room for a bob. */
static GArray *bound_outline(void)
{
    GArray *balls = g_array_new(FALSE, FALSE, sizeof(Ball));
    for (int i = 0; i < OUTLINE_FACETS; i++) {
        float angle = 2 * (float)G_PI * (float)i / OUTLINE_FACETS;
        Ball ball = {{sinf(angle), (i % 2 ? ROW_LENGTH : -ROW_LENGTH) / 2, cosf(angle)},
                     2 * BOB_RADIUS};
        g_array_append_val(balls, ball);
    }
    return balls;
}

GtkWidget *dp_ensemble_3d_new(DpButterfly *butterfly)
{
    const Camera home = {.distance = 1, .yaw = 0.7F, .pitch = 0.22F};
    DpGlCanvas *canvas = dp_gl_canvas_new(_("Released pendulums in 3D"), &home);
    dp_gl_canvas_set_subject(canvas, bound_outline());
    g_signal_connect_data(canvas, "paint", G_CALLBACK(on_paint), fan_new(butterfly), release_fan,
                          G_CONNECT_SWAPPED);
    g_signal_connect(canvas, "animate", G_CALLBACK(on_animate), NULL);
    dp_observe(butterfly, "changed", dp_gl_canvas_redraw, canvas);
    return GTK_WIDGET(canvas);
}
