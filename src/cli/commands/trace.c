#include "base/failure.h"
#include "cli/butterfly.h"
#include "cli/command.h"
#include "cli/model-options.h"
#include "cli/terminal.h"
#include "cli/view-options.h"
#include "tasks/motion/portrait-table.h"
#include "tasks/motion/time-plots.h"

#include <math.h>

static const double MAX_ROWS = 1e12, MAX_DRAWN_SAMPLES = 1e6;

static const Option OPTIONS[] = {
    {"--state", "STATE", "The start, as listed below", OPTION_REPEATABLE},
    {"--until", "T", "The time at which to end"},
    {"--every", "DT", "The time between rows"},
    {"--system", "planar|simple|spherical", "The kind of pendulum (planar)"},
    {"--of", "motion|angles|energy|portrait|butterfly|separation|fan|methods",
     "What to draw or list, as below"},
    COPIES_OPTIONS,
    {OUTPUT_OPTION},
    {BACKDROP_OPTION},
    {.include = GRAPH_OPTIONS},
    {.include = MODEL_OPTIONS},
    {0},
};

typedef enum {
    OF_STATE = -1,
    OF_MOTION,
    OF_ANGLES,
    OF_ENERGY,
    OF_PORTRAIT,
    OF_BUTTERFLY,
    OF_SEPARATION,
    OF_FAN,
    OF_METHODS,
} Subject;

static const char *const SUBJECTS[] = {"motion",     "angles", "energy",  "portrait", "butterfly",
                                       "separation", "fan",    "methods", NULL};

typedef struct {
    Subject subject;
    TimePlot plot;
    Viewport limits;
    Table *table; /* or else: */
    GArray *samples;
} Trace;

/* The interval is a decimal fraction where it can be, so that the third tenth is 0.3 as typed. */
static Sampler sample_every(Motion *const *motion, double until, double every)
{
    Sampler sampler = sampler_default(motion, 1, 0, every, 0);
    double power = 1;
    for (int decimals = 0; decimals <= DBL_DIG; decimals++) {
        if (round(every * power) / power == every) {
            sampler.interval = round(every * power);
            sampler.divisor = power;
            break;
        }
        power *= 10;
    }
    /* 0.3 / 0.1 is a little under 3. */
    sampler.until = floor(until / every * (1 + 1e-15)) * sampler.interval / sampler.divisor;
    return sampler;
}

/* A graph, or its numbers, may take its times from --view, and needs no --every. */
static gboolean read_times(const Options *options, Motion *const *motion, Trace *trace,
                           gboolean draws, Sampler *sampler, GError **error)
{
    double until = trace->limits.x_max, every = 0;
    if ((isnan(until) && !option_require(options, "--until", error)) ||
        (trace->subject == OF_STATE && !option_require(options, "--every", error)) ||
        !option_number(options, "--until", &until, error) ||
        !option_positive(options, "--every", &every, error))
        return FALSE;
    double from = fmax(trace->limits.x_min, 0), most = draws ? MAX_DRAWN_SAMPLES : MAX_ROWS;
    until = fmin(until, trace->limits.x_max);
    if (until < 0)
        return fail(error, FAILURE_BAD_INPUT, "--until is %g, but must be 0 or more", until);
    if (trace->subject != OF_STATE && until <= from)
        return fail(error, FAILURE_BAD_INPUT, "the times from %g to %g leave nothing to show", from,
                    until);
    if (every > 0 && until / every > most)
        return fail(error, FAILURE_BAD_INPUT,
                    "--until %g with --every %g makes more %s than the %g allowed", until, every,
                    draws ? "samples" : "rows", most);
    trace->plot.from = from;
    trace->plot.to = until;
    *sampler =
        every > 0 ? sample_every(motion, until, every) : time_plot_sampler(motion, from, until);
    sampler->index = every > 0 ? (uint64_t)ceil(from / every * (1 - 1e-15)) : 0;
    return TRUE;
}

/* The table borrows the names, which are interned. */
static Table *open_states(const char *path, const Motion *motion, GError **error)
{
    const MotionKind *kind = motion_kind(motion);
    g_autofree char *header =
        g_strjoin(",", "t", kind->variables, kind->derived,
                  model_has_friction(motion_model(motion)) ? kind->damped : NULL, NULL);
    g_auto(GStrv) names = g_strsplit(header, ",", -1);
    Column columns[1 + MOTION_MAX_VALUES];
    size_t count = 0;
    for (; names[count]; count++)
        columns[count] = (Column){g_intern_string(names[count]), COLUMN_REAL};
    return table_open(path, columns, count, error);
}

static gboolean add_sample(const Trace *trace, double time, const Motion *motion, GError **error)
{
    if (trace->subject != OF_STATE) {
        MotionSample sample = motion_sample(motion);
        if (trace->table)
            return time_table_add(trace->table, &trace->plot, &sample, error);
        g_array_append_val(trace->samples, sample);
        return TRUE;
    }
    double values[MOTION_MAX_VALUES] = {0};
    motion_read(motion, values);
    Cell cells[1 + MOTION_MAX_VALUES] = {{.real = time}};
    for (int i = 0; i < MOTION_MAX_VALUES; i++)
        cells[1 + i].real = values[i];
    return table_add_row(trace->table, 0, cells, error);
}

static gboolean draw_time_plots(Trace *trace, const Destination *destination, GError **error)
{
    TimePlot *plot = &trace->plot;
    plot->samples = (MotionSample *)(gpointer)trace->samples->data;
    plot->count = trace->samples->len;
    gboolean in_space = plot->kind == &MOTION_SPHERICAL;
    g_autoptr(Figure) figure = figure_new(&destination->figure, FIGURE_STACK);
    if (trace->subject != OF_ENERGY) {
        g_autoptr(Graph) graph = in_space ? time_graph_place(plot) : time_graph_angles(plot, FALSE);
        figure_add_graph_within(figure, graph, &trace->limits);
    }
    if (trace->subject != OF_ANGLES && !in_space) {
        g_autoptr(Graph) graph = time_graph_energies(plot);
        figure_add_graph_within(figure, graph, &trace->limits);
    }
    return destination_draw(destination, figure, error);
}

static gboolean follow(Sampler *sampler, Trace *trace, const Destination *destination,
                       GError **error)
{
    const Motion *motion = sampler->motions[0];
    const PendulumCheckpoint *now = motion_now(motion);
    double worst_energy_error = 0;
    while (sampler_is_unfinished(sampler)) {
        /* With the shortest slices, the looks at the energy do not depend on the clock. */
        gboolean sampled = sampler_next(sampler, 0);
        double progress = sampler->until > 0 ? now->time / sampler->until : 1;
        if (!monitor_progress(&TERMINAL_MONITOR, progress, error) ||
            (sampled && !add_sample(trace, sampler->time, motion, error)))
            return FALSE;
        worst_energy_error = fmax(worst_energy_error, fabs(now->energy_error));
    }

    if (!(trace->table ? table_finish(trace->table, error)
                       : draw_time_plots(trace, destination, error)))
        return FALSE;
    if (worst_energy_error > UNRELIABLE_ENERGY_ERROR)
        terminal_warn_unreliable("the trajectory", worst_energy_error);
    return sampler->outcome == PENDULUM_REACHED_TIME ||
           fail(error, FAILURE_FAILED, "the trajectory diverged before t = %g; use a smaller --dt",
                sampler_get_due(sampler));
}

static gboolean write_motion(const Options *options, const Destination *destination,
                             Subject subject, Motion *motion, GError **error)
{
    gboolean draws = destination->kind == DESTINATION_PICTURE;
    Trace trace = {subject, {motion_kind(motion), *motion_model(motion), motion_energy(motion)}};
    guint graphs = subject == OF_MOTION && trace.plot.kind != &MOTION_SPHERICAL ? 2 : 1;
    Sampler sampler = {.motions = &motion};
    if (!views_read_for_stack(options, destination, graphs, &trace.limits, error) ||
        !read_times(options, &motion, &trace, draws, &sampler, error))
        return FALSE;

    terminal_begin_work(destination->path);
    g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(MotionSample));
    g_autoptr(Table) table = NULL;
    if (!draws)
        table = subject == OF_STATE ? open_states(destination->path, motion, error)
                                    : time_table_open(destination->path, &trace.plot, error);
    trace.samples = samples;
    trace.table = table;
    return (draws || table) && follow(&sampler, &trace, destination, error);
}

static gboolean write_portrait(const Options *options, const Destination *destination,
                               const Members *members, GError **error)
{
    const Model *model = motion_model(members->motions->pdata[0]);
    g_autofree Portrait *portrait =
        portrait_new(model->length1, model->gravity, (int)members->motions->len);
    for (int i = 0; i < portrait->count; i++) {
        const PendulumState *start = motion_start(members->motions->pdata[i]);
        portrait->curves[i] = (PortraitCurve){{pendulum_wrap_angle(start->theta1), start->omega1},
                                              g_array_index(members->colors, Color, i)};
    }
    Views views;
    if (!views_read(options, VIEWS_OF_ANGLES, NULL, &views, error))
        return FALSE;
    terminal_begin_work(destination->path);
    if (destination->kind != DESTINATION_PICTURE)
        return portrait_table_write(destination->path, portrait, error);

    for (guint i = 0; i < views.count; i++) {
        if (views.is_whole[i])
            views.viewports[i] = portrait_whole_view(portrait, (PendulumPoint){0});
    }
    g_autoptr(Figure) figure =
        figure_new(&destination->figure,
                   views_are_zooms(views.viewports, views.count) ? FIGURE_ZOOMS : FIGURE_GRID);
    for (guint i = 0; i < views.count; i++)
        figure_add_scene(figure, portrait_figure_scene_new(portrait, &views.viewports[i],
                                                           destination->backdrop));
    return destination_draw(destination, figure, error);
}

static gboolean read_subject(const Options *options, const MotionKind *kind, gboolean draws,
                             Subject *subject, GError **error)
{
    int chosen = OF_STATE;
    if (!option_choice(options, "--of", SUBJECTS, &chosen, error))
        return FALSE;
    *subject = chosen;
    if (chosen == OF_STATE) {
        gboolean timeless = kind == &MOTION_SIMPLE && !option_given(options, "--until");
        if (option_given(options, "--copies"))
            *subject = OF_BUTTERFLY;
        else if (draws)
            *subject = timeless ? OF_PORTRAIT : OF_MOTION;
        return TRUE;
    }
    if (chosen == OF_PORTRAIT
            ? kind != &MOTION_SIMPLE
            : kind == &MOTION_SPHERICAL || (chosen > OF_PORTRAIT && kind != &MOTION_PLANAR))
        return fail(error, FAILURE_BAD_INPUT, "--of %s is not for --system %s", SUBJECTS[chosen],
                    kind->name);
    return chosen > OF_PORTRAIT || !option_given(options, "--copies") ||
           fail(error, FAILURE_BAD_INPUT, "--copies goes with --of butterfly, separation or fan");
}

static gboolean run(const Options *options, GError **error)
{
    Destination destination;
    Subject subject = OF_STATE;
    g_auto(Members) members = {0};
    const MotionKind *kind = motion_options_read_kind(options, TRUE, error);
    if (!kind || !destination_read(options, (const char *[]){"--view", NULL}, &destination, error))
        return FALSE;
    gboolean draws = destination.kind == DESTINATION_PICTURE;
    if (!read_subject(options, kind, draws, &subject, error) ||
        (!draws && (subject == OF_STATE || subject >= OF_PORTRAIT) &&
         !options_refuse_figure(options, NULL, "a picture, such as -o figure.png", error)) ||
        !motion_options_read(options, kind, &members, error))
        return FALSE;

    switch (subject) {
    case OF_PORTRAIT:
        return write_portrait(options, &destination, &members, error);
    case OF_BUTTERFLY:
        return butterfly_write(options, &destination, &members,
                               BUTTERFLY_FAN | BUTTERFLY_SEPARATION, error);
    case OF_FAN:
        return butterfly_write(options, &destination, &members, BUTTERFLY_FAN, error);
    case OF_SEPARATION:
    case OF_METHODS:
        return (subject == OF_SEPARATION || members_vary_method(&members, error)) &&
               butterfly_write(options, &destination, &members, BUTTERFLY_SEPARATION, error);
    default:
        if (members.copies.count == 0 && members.motions->len > 1)
            terminal_message(
                "warning: only the last --state is followed; --of butterfly compares several");
        return write_motion(options, &destination, subject,
                            members.motions->pdata[members.motions->len - 1], error);
    }
}

const Command COMMAND_TRACE = {
    .name = "trace",
    .usage = "--state STATE --until T --every DT",
    .summary = "List or draw a motion over time, or the butterfly effect",
    .details = "The state of each system:\n"
               "  planar     theta1,theta2,omega1,omega2\n"
               "  simple     theta,omega (it has --mass1 and --length1)\n"
               "  spherical  x1,y1,z1,x2,y2,z2,vx1,vy1,vz1,vx2,vy2,vz2 (of the bobs, z up)\n\n"
               "Angles are radians, or degrees as in 30deg. Without -o, CSV goes to standard\n"
               "output: t, the state, L1 and L2 if it is planar, and energy_error. Friction adds\n"
               "energy, and energy_error then counts its work.\n\n"
               "--of chooses a picture, or a table of its numbers:\n"
               "  motion      angles and energy over time; or angles, or energy, alone\n"
               "  portrait    the simple pendulum's curve through each --state\n"
               "  butterfly   the fan and the separation of --copies or of several states; or\n"
               "              fan, or separation, alone\n"
               "  methods     the separation of the other methods from taylor\n\n"
               "Examples:\n"
               "  pendulum trace --state 120deg,-10deg,0,0 --until 30 --every 0.01\n"
               "  pendulum trace --system simple --state 3,0 --until 20 --every 0.1\n"
               "  pendulum trace --state 120deg,120deg,0,0 --copies 50 --until 40 -o butterfly.png",
    .syntax = {OPTIONS},
    .run = run,
};
