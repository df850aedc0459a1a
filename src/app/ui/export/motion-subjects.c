/* What the pendulums play: the time plots, the butterfly, and the simple pendulum's portrait. */
#include "app/ui/export/command-line.h"
#include "app/ui/export/subject.h"
#include "app/ui/systems/portrait-view.h"
#include "app/ui/views/butterfly-view.h"
#include "app/ui/views/phase-picture.h"
#include "app/ui/widgets/widget-search.h"
#include "base/failure.h"
#include "plot/fan-figure.h"
#include "tasks/motion/portrait-table.h"

#include <glib/gi18n.h>
#include <math.h>

/* NULL unless it is on the screen. */
static gpointer find_view(const DpExportScope *scope, GType type)
{
    g_autoptr(GPtrArray) views = dp_widget_find_mapped(GTK_WIDGET(scope->window), type);
    return views->len > 0 ? views->pdata[0] : NULL;
}

/* Time plots. The screen's samples are uneven and may have gaps, so the motion is sampled again. */

enum {
    ANGLES = 1 << 0,
    ENERGIES = 1 << 1
};

typedef struct {
    Motion *motion; /* at its start */
    OrbitLoop loop;
    TimePlot plot;
    Viewport limits;
    GArray *samples;
} Trace;

static const DpFrame *get_frame(const DpExportScope *scope)
{
    return dp_player_get_held_frame(dp_selection_get_player(scope->workspace->selection));
}

static const char *explain_no_motion(const DpExportScope *scope)
{
    return get_frame(scope)->motion && get_frame(scope)->time > 0
               ? NULL
               : _("Press Start, and let the pendulum swing for a while.");
}

static void trace_free(gpointer data)
{
    Trace *trace = data;
    motion_free(trace->motion);
    g_clear_pointer(&trace->samples, g_array_unref);
    g_free(trace);
}

/* The export keeps it. */
static Trace *plan_trace(DpExport *export, GError **error)
{
    const DpFrame *frame = get_frame(&export->scope);
    const Motion *played = frame->motion;
    Trace trace = {
        motion_new(motion_model(played), motion_integrator(played), motion_start(played), NULL),
        frame->loop, phase_time_plot(&(PhaseHistory){frame, &(MotionSample){frame->time}, 1}),
        dp_subject_get_zoom(export)};
    if (isnan(trace.limits.x_min)) {
        trace.limits.x_min = trace.plot.from;
        trace.limits.x_max = frame->time;
    }
    trace.plot.samples = NULL;
    trace.plot.from = fmax(trace.limits.x_min, 0);
    trace.plot.to = fmin(trace.limits.x_max, frame->time);
    export->data = g_memdup2(&trace, sizeof trace);
    export->free_data = trace_free;
    if (trace.motion && trace.plot.from < trace.plot.to)
        return export->data;
    fail(error, FAILURE_BAD_INPUT,
         _("the motion has not reached the times that the graph is zoomed to"));
    return NULL;
}

static gboolean sample(Trace *trace, const Monitor *monitor, GError **error)
{
    trace->samples = time_plot_sample(trace->motion, trace->loop, trace->plot.from, trace->plot.to,
                                      monitor, error);
    if (!trace->samples)
        return FALSE;
    trace->plot.samples = (MotionSample *)(gpointer)trace->samples->data;
    trace->plot.count = trace->samples->len;
    return TRUE;
}

static gboolean finish_time_plots(DpExport *export, const Monitor *monitor, GError **error)
{
    Trace *trace = export->data;
    if (!sample(trace, monitor, error))
        return FALSE;
    if (export->subject->variant & ANGLES)
        dp_subject_add_graph(export, time_graph_angles(&trace->plot, FALSE), &trace->limits);
    if (export->subject->variant & ENERGIES)
        dp_subject_add_graph(export, time_graph_energies(&trace->plot), &trace->limits);
    return TRUE;
}

static gboolean finish_time_table(DpExport *export, const Monitor *monitor, GError **error)
{
    Trace *trace = export->data;
    return sample(trace, monitor, error) && time_table_write(export->path, &trace->plot, error);
}

static gboolean draw_time_plots(DpExport *export, GError **error)
{
    export->finish = finish_time_plots;
    return plan_trace(export, error) != NULL;
}

static gboolean write_time_table(DpExport *export, GError **error)
{
    export->finish = finish_time_table;
    return plan_trace(export, error) != NULL;
}

static gboolean spell_time_plots(DpExport *export, GString *command, const char **caveat,
                                 GError **error)
{
    const Trace *trace = plan_trace(export, error);
    if (!trace)
        return FALSE;
    g_string_append(command, " trace");
    dp_command_add_model(command, motion_model(trace->motion));
    dp_command_add_integrator(command, trace->motion);
    dp_command_add_state(command, motion_start(trace->motion));
    dp_command_add_number(command, "until", trace->plot.to);
    dp_command_add_text(command, "of", export->subject->of);
    if (trace->limits.x_min != 0 || !isnan(trace->limits.y_min))
        dp_command_add_view(command, &trace->limits);
    if (trace->loop.crossings > 0)
        *caveat = _("It does not restart the orbit at each period, so an unstable one drifts off.");
    return TRUE;
}

/* The butterfly */

enum {
    FAN = 1 << 0,
    SEPARATION = 1 << 1
};

static DpButterfly *get_butterfly(const DpExportScope *scope)
{
    DpButterflyView *view = find_view(scope, DP_TYPE_BUTTERFLY_VIEW);
    return view ? dp_butterfly_view_get_butterfly(view) : NULL;
}

static const char *explain_no_butterfly(const DpExportScope *scope)
{
    DpButterfly *butterfly = get_butterfly(scope);
    size_t count = 0;
    if (butterfly)
        dp_butterfly_get_members(butterfly, &count);
    return count > 1 && dp_butterfly_get_time(butterfly) > 0
               ? NULL
               : _("Release two pendulums or more in the Butterfly view, and let them drift "
                   "apart.");
}

static gboolean draw_butterfly(DpExport *export, GError **error)
{
    DpButterfly *butterfly = get_butterfly(&export->scope);
    double time = dp_butterfly_get_time(butterfly);
    export->figure = figure_new(&export->options, FIGURE_GRID);
    if (export->subject->variant & FAN) {
        size_t count = 0;
        const FanMember *members = dp_butterfly_get_members(butterfly, &count);
        figure_add_fan(export->figure, dp_butterfly_get_model(butterfly), members, count, time);
    }
    if (export->subject->variant & SEPARATION) {
        Graph *graph = dp_butterfly_make_graph(butterfly);
        Viewport zoom = dp_subject_get_zoom(export);
        graph->limits.x_max = time;
        dp_subject_add_graph(export, graph, &zoom);
    }
    return TRUE;
}

static gboolean write_butterfly(DpExport *export, GError **error)
{
    DpButterfly *butterfly = get_butterfly(&export->scope);
    if (export->subject->variant & SEPARATION)
        return separation_table_write(export->path, dp_butterfly_get_separations(butterfly),
                                      dp_butterfly_get_mode(butterfly) == DP_BUTTERFLY_COPIES,
                                      error);
    size_t count = 0;
    const FanMember *members = dp_butterfly_get_members(butterfly, &count);
    g_autofree PendulumState *states = g_new(PendulumState, count);
    for (size_t i = 0; i < count; i++)
        states[i] = members[i].diverged ? (PendulumState){NAN} : members[i].state;
    return ensemble_states_write(export->path, dp_butterfly_get_time(butterfly), states, count,
                                 error);
}

static gboolean spell_butterfly(DpExport *export, GString *command, const char **caveat,
                                GError **error)
{
    DpButterfly *butterfly = get_butterfly(&export->scope);
    DpButterflyMode mode = dp_butterfly_get_mode(butterfly);
    DpWorkspace *workspace = export->scope.workspace;
    g_autoptr(DpButterfly) fresh =
        dp_butterfly_new(workspace->selection, workspace->settings, workspace->notifier);
    g_autoptr(GPtrArray) starts = dp_butterfly_make_starts(fresh);
    if (starts->len == 0)
        return fail(error, FAILURE_FAILED, _("there are no pendulums"));
    /* Of the methods, the command can be given the settings of one. */
    guint chosen = mode == DP_BUTTERFLY_METHODS
                       ? dp_selection_get_integrator(workspace->selection)->method
                       : 0;
    g_string_append(command, " trace");
    dp_command_add_model(command, dp_butterfly_get_model(butterfly));
    dp_command_add_integrator(command, starts->pdata[MIN(chosen, starts->len - 1)]);
    for (guint i = 0; i < (mode == DP_BUTTERFLY_TRAJECTORIES ? starts->len : 1); i++)
        dp_command_add_state(command, motion_start(starts->pdata[i]));
    Copies copies = dp_butterfly_get_copies(butterfly);
    if (mode == DP_BUTTERFLY_COPIES)
        dp_command_add_copies(command, &copies, workspace->settings);
    dp_command_add_number(command, "until", dp_butterfly_get_time(butterfly));
    dp_command_add_text(command, "of",
                        mode == DP_BUTTERFLY_METHODS ? "methods" : export->subject->of);
    Viewport zoom = dp_subject_get_zoom(export);
    dp_command_add_view(command, &zoom);
    if (mode == DP_BUTTERFLY_TRAJECTORIES)
        *caveat =
            _("It numbers and colours the pendulums afresh, and gives all the first one’s method.");
    else if (mode == DP_BUTTERFLY_METHODS && export->subject->variant & FAN)
        *caveat = _("For the methods, it draws only the separation.");
    return TRUE;
}

/* The portrait */

static const char *explain_no_portrait(const DpExportScope *scope)
{
    return dp_simple_count_curves(dp_systems_get_simple(scope->systems)) > 0
               ? NULL
               : _("Right-click the portrait to start a curve.");
}

static Portrait *make_portrait(const DpExport *export)
{
    Portrait *portrait = dp_simple_make_portrait(dp_systems_get_simple(export->scope.systems));
    for (int i = 0; i < portrait->count; i++)
        portrait->curves[i].selected = FALSE;
    return portrait;
}

static gboolean get_portrait_zoom(const DpExport *export, Viewport *zoom)
{
    DpPortraitView *view = find_view(&export->scope, DP_TYPE_PORTRAIT_VIEW);
    return view && dp_portrait_view_get_zoom(view, zoom);
}

static gboolean draw_portrait(DpExport *export, GError **error)
{
    g_autofree Portrait *portrait = make_portrait(export);
    Viewport zoom;
    export->figure = figure_new(&export->options, FIGURE_GRID);
    figure_add_scene(export->figure, portrait_figure_scene_new(
                                         portrait, get_portrait_zoom(export, &zoom) ? &zoom : NULL,
                                         export->backdrop));
    return TRUE;
}

static gboolean write_portrait(DpExport *export, GError **error)
{
    g_autofree Portrait *portrait = make_portrait(export);
    return portrait_table_write(export->path, portrait, error);
}

static gboolean spell_portrait(DpExport *export, GString *command, const char **caveat,
                               GError **error)
{
    g_autofree Portrait *portrait = make_portrait(export);
    g_string_append(command, " trace --system simple");
    dp_command_add_number(command, "length1", portrait->length);
    dp_command_add_number(command, "gravity", portrait->gravity);
    for (int i = 0; i < portrait->count; i++) {
        const PortraitCurve *curve = &portrait->curves[i];
        dp_command_add_numbers(command, "state",
                               (double[]){curve->start.angle, curve->start.momentum}, 2);
        if (curve->color != color_from_palette(i))
            *caveat = _("It colours the curves afresh.");
    }
    dp_command_add_text(command, "of", export->subject->of);
    Viewport zoom;
    if (get_portrait_zoom(export, &zoom))
        dp_command_add_view(command, &zoom);
    if (export->backdrop)
        g_string_append(command, " --backdrop");
    return TRUE;
}

#define OVER_TIME explain_no_motion, draw_time_plots, write_time_table, spell_time_plots
#define OF_BUTTERFLY explain_no_butterfly, draw_butterfly, write_butterfly, spell_butterfly

const DpSubject DP_MOTION_SUBJECTS[] = {
    {"motion", N_("Time Plots"), DP_SUBJECT_MOVES, ANGLES | ENERGIES, OVER_TIME, "motion"},
    {"angles", N_("Angles over Time"), DP_SUBJECT_MOVES | DP_SUBJECT_ANGLES, ANGLES, OVER_TIME,
     "angles"},
    {"energies", N_("Energies over Time"), DP_SUBJECT_MOVES, ENERGIES, OVER_TIME, "energy"},
    {"butterfly", N_("Butterfly"), DP_SUBJECT_MOVES, FAN | SEPARATION, OF_BUTTERFLY, "butterfly"},
    {"fan", N_("Fan of Pendulums"), DP_SUBJECT_MOVES, FAN, OF_BUTTERFLY, "fan"},
    {"separation", N_("Separation over Time"), DP_SUBJECT_MOVES, SEPARATION, OF_BUTTERFLY,
     "separation"},
    {"portrait", N_("Phase Portrait"), DP_SUBJECT_BACKDROP, 0, explain_no_portrait, draw_portrait,
     write_portrait, spell_portrait, "portrait"},
    {0},
};
