#include "app/ui/analysis/orbit-figure.h"
#include "app/state/document/orbit-note.h"
#include "app/state/signals.h"
#include "app/ui/pendulum/pendulum-view.h"
#include "plot/theme.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    SAMPLES_PER_CROSSING = 200,
    MAX_CROSSINGS = 48,
    MAX_SAMPLES = 2400,
    HEIGHT = 170
};

/* Logical pixels. */
static const double MARGIN = 12, BOB_RADIUS = 6;

G_DECLARE_FINAL_TYPE(DpOrbitFigure, dp_orbit_figure, DP, ORBIT_FIGURE, GtkWidget)

struct _DpOrbitFigure {
    GtkWidget parent_instance;
    DpSelection *selection;
    GArray *path; /* StageVector, in units of the reach, from the pivot */
    graphene_rect_t bounds;
    GskRenderNode *drawn_path;
};

G_DEFINE_FINAL_TYPE(DpOrbitFigure, dp_orbit_figure, GTK_TYPE_WIDGET)

static void add_pose(DpOrbitFigure *self, const Model *model, const PendulumState *state)
{
    const Stage unit = {.scale = 1 / linkage_reach(model), .bob_radius = 1};
    Linkage linkage = linkage_place(&unit, model, state);
    g_array_append_val(self->path, linkage.links[ROD_LOWER].bob);
    for (const StageLink *link = linkage.links; link < linkage.links + linkage.count; link++) {
        const StageVector ends[] = {link->bob, link->body[0], link->body[1]};
        for (size_t i = 0; i < G_N_ELEMENTS(ends); i++)
            graphene_rect_expand(
                &self->bounds, &GRAPHENE_POINT_INIT(creal(ends[i]), cimag(ends[i])), &self->bounds);
    }
}

/* Of a long orbit, only as much as the samples can show and a frame can afford. */
static void trace_period(DpOrbitFigure *self, DpTrajectory *trajectory, const Orbit *orbit)
{
    g_autoptr(Motion) data = motion_copy(dp_trajectory_get_motion(trajectory));
    motion_rewind(data);
    int samples = MIN(SAMPLES_PER_CROSSING * orbit->period, MAX_SAMPLES);
    double duration = orbit->duration * MIN(1, (double)MAX_CROSSINGS / orbit->period);
    Sampler sampler = sampler_default(&data, 1, 0, duration / samples, duration);
    while (sampler_next(&sampler, INFINITY))
        add_pose(self, motion_model(data), &motion_now(data)->state);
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

static Stage fit_stage(DpOrbitFigure *self, const Model *model)
{
    double width = gtk_widget_get_width(GTK_WIDGET(self));
    double height = gtk_widget_get_height(GTK_WIDGET(self));
    double reach = fmin((width - 2 * MARGIN) / self->bounds.size.width,
                        (height - 2 * MARGIN) / self->bounds.size.height);
    graphene_point_t centre;
    graphene_rect_get_center(&self->bounds, &centre);
    StageVector pivot = (width + height * I) / 2 - reach * (centre.x + centre.y * I);
    return (Stage){width, height, pivot, reach, reach / linkage_reach(model), BOB_RADIUS};
}

static GskRenderNode *draw_path(DpOrbitFigure *self, const Stage *stage,
                                const graphene_rect_t *room)
{
    GskRenderNode *node = gsk_cairo_node_new(room);
    g_autoptr(cairo_t) cr = gsk_cairo_node_get_draw_context(node);
    for (guint i = 0; i < self->path->len; i++) {
        StageVector at = stage->pivot + stage->reach * g_array_index(self->path, StageVector, i);
        cairo_line_to(cr, creal(at), cimag(at));
    }
    plot_set_color(cr, COLOR_LOWER_BOB, 0.8);
    cairo_set_line_width(cr, 1.5);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_BEVEL);
    cairo_stroke(cr);
    return node;
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    DpOrbitFigure *self = DP_ORBIT_FIGURE(widget);
    if (self->path->len == 0)
        return;
    graphene_rect_t room =
        GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(widget), gtk_widget_get_height(widget));
    const DpFrame *frame = dp_player_get_frame(dp_selection_get_player(self->selection));
    Stage stage = fit_stage(self, &frame->model);
    if (!self->drawn_path)
        self->drawn_path = draw_path(self, &stage, &room);
    gtk_snapshot_append_node(snapshot, self->drawn_path);
    g_autoptr(cairo_t) cr = gtk_snapshot_append_cairo(snapshot, &room);
    StagePainter painter = dp_stage_painter_for(widget, cr, stage);
    Linkage linkage = linkage_place(&stage, &frame->model, &frame->state);
    stage_paint_linkage(&painter, &linkage, BOB_COLORS);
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
    self->path = g_array_new(FALSE, FALSE, sizeof(StageVector));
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
