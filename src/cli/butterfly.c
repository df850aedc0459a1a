#include "cli/butterfly.h"
#include "base/failure.h"
#include "cli/terminal.h"
#include "cli/view-options.h"

#include <math.h>

/* The texts of states are too long for a legend. */
static void name_by_number(Members *members)
{
    for (guint i = 0; i < members->names->len; i++) {
        g_autofree char *number = g_strdup_printf("%u", i + 1);
        if (members->names->pdata[i] && strchr(members->names->pdata[i], ','))
            members->names->pdata[i] = (gpointer)g_intern_string(number);
    }
}

static Graph *make_graph(const Ensemble *ensemble, const Members *members)
{
    const Model *model = motion_model(members->motions->pdata[0]);
    Graph *graph = ensemble->pooled
                       ? separation_graph_of_copies(model, ensemble->separations,
                                                    copies_spread(&members->copies))
                       : separation_graph_new(model, ensemble->separations,
                                              (const char *const *)members->names->pdata,
                                              (const Color *)(gpointer)members->colors->data);
    graph->limits.x_max = ensemble->time;
    return graph;
}

static gboolean draw(const Ensemble *ensemble, const Members *members, ButterflyParts parts,
                     const Destination *destination, const Views *views, GError **error)
{
    if (parts == BUTTERFLY_SEPARATION)
        return views_draw_graph(views, destination, make_graph(ensemble, members), error);

    guint count = members->motions->len;
    g_autofree FanMember *fan = g_new(FanMember, count);
    for (guint i = 0; i < count; i++)
        fan[i] = (FanMember){members->names->pdata[i], g_array_index(members->colors, Color, i),
                             motion_now(members->motions->pdata[i])->state,
                             .diverged = ensemble_has_diverged(ensemble, i)};
    g_autoptr(Figure) figure = figure_new(&destination->figure, FIGURE_GRID);
    figure_add_fan(figure, motion_model(members->motions->pdata[0]), fan, count, ensemble->time);
    if (parts & BUTTERFLY_SEPARATION) {
        g_autoptr(Graph) graph = make_graph(ensemble, members);
        figure_add_graph_within(figure, graph, views->viewports);
    }
    return destination_draw(destination, figure, error);
}

static gboolean list(const Ensemble *ensemble, ButterflyParts parts, const char *path,
                     GError **error)
{
    if (parts & BUTTERFLY_SEPARATION)
        return separation_table_write(path, ensemble->separations, ensemble->pooled, error);
    guint count = ensemble->members->len;
    g_autofree PendulumState *states = g_new(PendulumState, count);
    for (guint i = 0; i < count; i++)
        states[i] = ensemble_has_diverged(ensemble, i)
                        ? (PendulumState){NAN}
                        : motion_now(ensemble->members->pdata[i])->state;
    return ensemble_states_write(path, ensemble->time, states, count, error);
}

static gboolean report(const Ensemble *ensemble, GError **error)
{
    guint diverged = 0;
    double worst = ensemble->worst_energy_error;
    for (guint i = 0; i < ensemble->members->len; i++) {
        diverged += ensemble_has_diverged(ensemble, i);
        worst = fmax(worst, fabs(motion_now(ensemble->members->pdata[i])->energy_error));
    }
    if (worst > UNRELIABLE_ENERGY_ERROR)
        terminal_warn_unreliable("a trajectory", worst);
    return diverged == 0 ||
           fail(error, FAILURE_FAILED, "%u of %u trajectories diverged; use a smaller --dt",
                diverged, ensemble->members->len);
}

static gboolean check(const Options *options, const Members *members, ButterflyParts parts,
                      const Views *views, GError **error)
{
    guint count = members->motions->len;
    if (count < FEWEST_COPIES)
        return fail(error, FAILURE_BAD_INPUT,
                    "there is one pendulum, but it takes two to drift apart; add --copies N, or a "
                    "second --state");
    if (members->copies.count == 0 && count > FAN_MOST_DETAILED)
        return fail(error, FAILURE_BAD_INPUT, "--state is given %u times, but the limit is %d",
                    count, FAN_MOST_DETAILED);
    if (option_given(options, "--every"))
        return fail(error, FAILURE_BAD_INPUT,
                    "--every is for one motion; the separation chooses its own times");
    if (parts == BUTTERFLY_FAN ? option_given(options, "--view")
                               : parts & BUTTERFLY_FAN && views->count > 1)
        return fail(error, FAILURE_BAD_INPUT, "the fan has no --view; choose --of separation");
    return TRUE;
}

gboolean butterfly_write(const Options *options, const Destination *destination, Members *members,
                         ButterflyParts parts, GError **error)
{
    double until = 0;
    Views views;
    gboolean draws = destination->kind == DESTINATION_PICTURE;
    if (!option_require(options, "--until", error) ||
        !option_positive(options, "--until", &until, error) ||
        !views_read_for_graph(options, destination, FALSE, TRUE, &views, error) ||
        !check(options, members, parts, &views, error))
        return FALSE;

    name_by_number(members);
    terminal_begin_work(destination->path);
    g_autoptr(Ensemble) ensemble =
        ensemble_new(g_ptr_array_ref(members->motions), members->copies.count > 0);
    return ensemble_run(ensemble, until, &TERMINAL_MONITOR, error) &&
           (draws ? draw(ensemble, members, parts, destination, &views, error)
                  : list(ensemble, parts, destination->path, error)) &&
           report(ensemble, error);
}
