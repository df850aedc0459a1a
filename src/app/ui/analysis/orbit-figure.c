#include "app/ui/analysis/orbit-figure.h"
#include "app/state/document/orbit-note.h"
#include "app/state/signals.h"
#include "app/ui/plot/plot-canvas.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    SAMPLES_PER_CROSSING = 200,
    MAX_CROSSINGS = 48,
    MAX_SAMPLES = 2400,
    HEIGHT = 170
};

/* Logical pixels. */
static const double MARGIN = 12, BOB_RADIUS = 4.5;
static const Color BOB_COLORS[] = {0x1F7FC4, 0xE69F00};

G_DECLARE_FINAL_TYPE(DpOrbitFigure, dp_orbit_figure, DP, ORBIT_FIGURE, GtkWidget)

struct _DpOrbitFigure {
    GtkWidget parent_instance;
    DpSelection *selection;
    GArray *path; /* graphene_point_t, in units of the whole length, y downwards */
    graphene_rect_t bounds;
    GskRenderNode *drawn_path;
};

G_DEFINE_FINAL_TYPE(DpOrbitFigure, dp_orbit_figure, GTK_TYPE_WIDGET)

static void find_bobs(const Model *model, const PendulumState *state, graphene_point_t bobs[2])
{
    Bobs places = model_bobs(model, state);
    for (int i = 0; i < 2; i++)
        bobs[i] = GRAPHENE_POINT_INIT(places.position[i][0] / model_reach(model),
                                      -places.position[i][2] / model_reach(model));
}

/* Of a long orbit, only as much as the samples can show and a frame can afford. */
static void trace_period(DpOrbitFigure *self, DpTrajectory *trajectory, const Orbit *orbit)
{
    g_autoptr(Motion) data = motion_copy(dp_trajectory_get_motion(trajectory));
    motion_rewind(data);
    int samples = MIN(SAMPLES_PER_CROSSING * orbit->period, MAX_SAMPLES);
    double duration = orbit->duration * MIN(1, (double)MAX_CROSSINGS / orbit->period);
    Sampler sampler = sampler_default(&data, 1, 0, duration / samples, duration);
    while (sampler_next(&sampler, INFINITY)) {
        graphene_point_t bobs[2];
        find_bobs(motion_model(data), &motion_now(data)->state, bobs);
        g_array_append_val(self->path, bobs[1]);
        graphene_rect_expand(&self->bounds, &bobs[0], &self->bounds);
        graphene_rect_expand(&self->bounds, &bobs[1], &self->bounds);
    }
}

static void redraw_path(DpOrbitFigure *self)
{
    g_clear_pointer(&self->drawn_path, gsk_render_node_unref);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_selected(DpOrbitFigure *self)
{
    DpTrajectory *trajectory = dp_selection_get_trajectory(self->selection);
    const Orbit *orbit = dp_trajectory_get_orbit(trajectory);
    g_array_set_size(self->path, 0);
    self->bounds = GRAPHENE_RECT_INIT(0, 0, 0, 0);
    if (orbit)
        trace_period(self, trajectory, orbit);
    redraw_path(self);
}

static PlotPosition place(DpOrbitFigure *self, graphene_point_t point)
{
    double width = gtk_widget_get_width(GTK_WIDGET(self));
    double height = gtk_widget_get_height(GTK_WIDGET(self));
    double scale = fmin((width - 2 * MARGIN) / self->bounds.size.width,
                        (height - 2 * MARGIN) / self->bounds.size.height);
    graphene_point_t centre;
    graphene_rect_get_center(&self->bounds, &centre);
    return (PlotPosition){width / 2 + scale * (point.x - centre.x),
                          height / 2 + scale * (point.y - centre.y)};
}

static GskRenderNode *draw_path(DpOrbitFigure *self, const graphene_rect_t *room)
{
    GskRenderNode *node = gsk_cairo_node_new(room);
    g_autoptr(cairo_t) cr = gsk_cairo_node_get_draw_context(node);
    for (guint i = 0; i < self->path->len; i++) {
        PlotPosition at = place(self, g_array_index(self->path, graphene_point_t, i));
        cairo_line_to(cr, at.x, at.y);
    }
    plot_set_color(cr, BOB_COLORS[1], 0.8);
    cairo_set_line_width(cr, 1.5);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_BEVEL);
    cairo_stroke(cr);
    return node;
}

static void draw_pendulum(DpOrbitFigure *self, cairo_t *cr)
{
    const DpFrame *frame = dp_player_get_frame(dp_selection_get_player(self->selection));
    graphene_point_t joints[3] = {0};
    find_bobs(&frame->model, &frame->state, &joints[1]);
    PlotPosition at[3];
    for (int i = 0; i < 3; i++) {
        at[i] = place(self, joints[i]);
        cairo_line_to(cr, at[i].x, at[i].y);
    }
    plot_set_color(cr, dp_plot_get_theme()->frame, 1);
    cairo_stroke(cr);
    for (int i = 0; i < 3; i++) {
        cairo_arc(cr, at[i].x, at[i].y, i == 0 ? BOB_RADIUS / 2 : BOB_RADIUS, 0, 2 * G_PI);
        if (i > 0)
            plot_set_color(cr, BOB_COLORS[i - 1], 1);
        cairo_fill(cr);
    }
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    DpOrbitFigure *self = DP_ORBIT_FIGURE(widget);
    if (self->path->len == 0)
        return;
    graphene_rect_t room =
        GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(widget), gtk_widget_get_height(widget));
    if (!self->drawn_path)
        self->drawn_path = draw_path(self, &room);
    gtk_snapshot_append_node(snapshot, self->drawn_path);
    g_autoptr(cairo_t) cr = gtk_snapshot_append_cairo(snapshot, &room);
    draw_pendulum(self, cr);
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    redraw_path(DP_ORBIT_FIGURE(widget));
}

static void finalize(GObject *object)
{
    DpOrbitFigure *self = DP_ORBIT_FIGURE(object);
    g_array_unref(self->path);
    g_clear_pointer(&self->drawn_path, gsk_render_node_unref);
    G_OBJECT_CLASS(dp_orbit_figure_parent_class)->finalize(object);
}

static void dp_orbit_figure_class_init(DpOrbitFigureClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    GTK_WIDGET_CLASS(klass)->snapshot = snapshot;
    GTK_WIDGET_CLASS(klass)->size_allocate = size_allocate;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void dp_orbit_figure_init(DpOrbitFigure *self)
{
    self->path = g_array_new(FALSE, FALSE, sizeof(graphene_point_t));
    gtk_widget_set_size_request(GTK_WIDGET(self), -1, HEIGHT);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Figure of the orbit"), -1);
}

GtkWidget *dp_orbit_figure_new(DpSelection *selection)
{
    DpOrbitFigure *self = g_object_new(dp_orbit_figure_get_type(), NULL);
    self->selection = selection;
    dp_observe(selection, "notify::trajectory", on_selected, self);
    dp_observe(dp_selection_get_player(selection), "moved", gtk_widget_queue_draw, self);
    on_selected(self);
    return GTK_WIDGET(self);
}
