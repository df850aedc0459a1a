#include "app/ui/views/ensemble-3d.h"
#include "app/state/signals.h"
#include "app/ui/gl/gl-canvas.h"
#include "plot/theme.h"

#include <glib/gi18n.h>
#include <math.h>

/* The rods together are one unit long. */
static const float ROW_LENGTH = 1.5F, WIDEST_GAP = 0.4F, AXLE_RADIUS = 0.014F, OVERHANG = 0.12F;
static const float BOB_RADIUS = 0.06F;
static const Material STEEL = {0xB7BEC9, 0.9F};

enum {
    CAGE_FACETS = 72
};

typedef struct {
    DpButterfly *butterfly;
    Mesh *axle, *bob;
} Rack;

typedef struct {
    graphene_point3d_t pivot, upper, lower;
} Joints;

static Joints joints_of(const Model *model, const PendulumState *state, float y)
{
    Bobs bobs = model_bobs(model, state);
    const double *upper = bobs.position[0], *lower = bobs.position[1];
    double reach = model_reach(model);
    return (Joints){{0, y, 0},
                    {(float)(upper[0] / reach), y, (float)(upper[2] / reach)},
                    {(float)(lower[0] / reach), y, (float)(lower[2] / reach)}};
}

static float row_length(size_t count)
{
    return fminf(ROW_LENGTH, WIDEST_GAP * (float)(MAX(count, 1) - 1));
}

static float station(size_t index, size_t count)
{
    return row_length(count) * (0.5F - (float)index / (float)MAX(count - 1, 1));
}

static void paint_bob(const Rack *rack, Painter *painter, graphene_point3d_t centre, Color color)
{
    graphene_matrix_t place;
    graphene_matrix_init_translate(&place, &centre);
    painter_solid(painter, rack->bob, &place, &(Material){color});
}

static void paint_member(const Rack *rack, Painter *painter, const DpMember *member, float y)
{
    Joints joints = joints_of(dp_butterfly_get_model(rack->butterfly), &member->state, y);
    const Stroke rod = {member->color, 1, 2.5F};
    painter_line(painter, (graphene_point3d_t[]){joints.pivot, joints.upper}, 2, &rod);
    painter_line(painter, (graphene_point3d_t[]){joints.upper, joints.lower}, 2, &rod);
    paint_bob(rack, painter, joints.upper, member->color);
    paint_bob(rack, painter, joints.lower, member->color);
}

static void paint_trail(const Rack *rack, Painter *painter, const DpMember *member, float y)
{
    guint count = member->trail->len;
    g_autofree graphene_point3d_t *path = g_new(graphene_point3d_t, count);
    for (guint i = 0; i < count; i++)
        path[i] = joints_of(dp_butterfly_get_model(rack->butterfly),
                            &g_array_index(member->trail, PendulumState, i), y)
                      .lower;
    painter_line(painter, path, count, &(Stroke){member->color, 0.8F, 1.4F, .fading = TRUE});
}

static void paint_crowd(const Rack *rack, Painter *painter, const DpMember *members, size_t count)
{
    graphene_size_t view = painter_get_view(painter);
    float radius = BOB_RADIUS * fmaxf(0.25F, 1.3F / powf((float)count, 0.25F));
    float size = 2 * radius / camera_pixel_length(view, painter_get_camera(painter)->distance);
    g_autoptr(GArray) rods = g_array_new(FALSE, FALSE, sizeof(Speck));
    g_autoptr(GArray) bobs = g_array_new(FALSE, FALSE, sizeof(Speck));
    for (size_t i = 0; i < count; i++) {
        Joints joints = joints_of(dp_butterfly_get_model(rack->butterfly), &members[i].state,
                                  station(i, count));
        Color color = members[i].color;
        const Speck ends[] = {{joints.pivot, color},
                              {joints.upper, color},
                              {joints.upper, color, 0.7F * size},
                              {joints.lower, color, size}};
        g_array_append_vals(rods, ends, 4);
        g_array_append_vals(bobs, ends + 2, 2);
    }
    painter_beads(painter, bobs);
    painter_threads(painter, rods, CLAMP(8 / sqrtf((float)count), 0.2F, 0.9F));
}

/* The outline of the drum that the pendulums sweep, which gives the eye its depth. */
static void paint_cage(Painter *painter, float half_length)
{
    Color color = plot_theme(painter_is_dark(painter))->frame;
    g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(Speck));
    for (int facet = 0; facet < CAGE_FACETS; facet++) {
        float from = 2 * (float)G_PI * (float)facet / CAGE_FACETS;
        float to = 2 * (float)G_PI * (float)(facet + 1) / CAGE_FACETS;
        const Speck back = {{sinf(from), half_length, cosf(from)}, color};
        const Speck front = {{sinf(from), -half_length, cosf(from)}, color};
        const Speck threads[] = {back,  {{sinf(to), half_length, cosf(to)}, color},
                                 front, {{sinf(to), -half_length, cosf(to)}, color},
                                 back,  front};
        g_array_append_vals(ends, threads, facet % (CAGE_FACETS / 4) == 0 ? 6 : 4);
    }
    painter_threads(painter, ends, 0.3F);
}

static void on_paint(Rack *rack, Painter *painter)
{
    size_t count = 0;
    const DpMember *members = dp_butterfly_get_members(rack->butterfly, &count);
    graphene_matrix_t place;
    graphene_matrix_init_scale(&place, 1, 1, row_length(count) + 2 * OVERHANG);
    graphene_matrix_rotate_x(&place, 90);
    painter_solid(painter, rack->axle, &place, &STEEL);
    paint_cage(painter, row_length(count) / 2);

    if (count > DP_BUTTERFLY_MOST_TRAJECTORIES) {
        paint_crowd(rack, painter, members, count);
        return;
    }
    for (size_t i = 0; i < count; i++)
        if (!members[i].diverged)
            paint_member(rack, painter, &members[i], station(i, count));
    for (size_t i = 0; i < count; i++)
        paint_trail(rack, painter, &members[i], station(i, count));
}

static void rack_free(gpointer data, GClosure *closure)
{
    Rack *rack = data;
    g_object_unref(rack->butterfly);
    mesh_unref(rack->axle);
    mesh_unref(rack->bob);
    g_free(rack);
}

GtkWidget *dp_ensemble_3d_new(DpButterfly *butterfly)
{
    const Camera home = {{0, 0, 0}, camera_distance_to_fit(1.4F), .yaw = 0.7F, .pitch = 0.22F};
    DpGlCanvas *canvas = dp_gl_canvas_new(_("Released pendulums in 3D"), &home);
    Rack *rack = g_new(Rack, 1);
    *rack = (Rack){g_object_ref(butterfly), mesh_new_cylinder(AXLE_RADIUS, 1, 0),
                   mesh_new_sphere(BOB_RADIUS)};
    g_signal_connect_data(canvas, "paint", G_CALLBACK(on_paint), rack, rack_free,
                          G_CONNECT_SWAPPED);
    dp_observe(butterfly, "changed", dp_gl_canvas_redraw, canvas);
    return GTK_WIDGET(canvas);
}
