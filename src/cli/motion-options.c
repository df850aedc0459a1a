#include "cli/motion-options.h"
#include "base/failure.h"
#include "base/series.h"
#include "cli/model-options.h"
#include "cli/terminal.h"
#include "cli/view-options.h"

static const double DEFAULT_DIFFERENCE = 1e-6;

void members_clear(Members *members)
{
    g_clear_pointer(&members->motions, g_ptr_array_unref);
    g_clear_pointer(&members->colors, g_array_unref);
    g_clear_pointer(&members->names, g_ptr_array_unref);
}

Members members_new(void)
{
    return (Members){g_ptr_array_new_with_free_func((GDestroyNotify)motion_free),
                     g_array_new(FALSE, FALSE, sizeof(Color)), g_ptr_array_new()};
}

gboolean members_add(Members *members, Motion *motion, const PendulumError *reason, Color color,
                     const char *name, GError **error)
{
    if (!motion)
        return fail_with_reason(error, reason);
    g_ptr_array_add(members->motions, motion);
    g_array_append_val(members->colors, color);
    g_ptr_array_add(members->names, (gpointer)name);
    return TRUE;
}

const MotionKind *motion_options_read_kind(const Options *options, gboolean spherical,
                                           GError **error)
{
    static const MotionKind *const KINDS[] = {&MOTION_PLANAR, &MOTION_SIMPLE, &MOTION_SPHERICAL};
    const char *names[] = {KINDS[0]->name, KINDS[1]->name, spherical ? KINDS[2]->name : NULL, NULL};
    int index = 0;
    return option_choice(options, "--system", names, &index, error) ? KINDS[index] : NULL;
}

static gboolean add_states(const Options *options, const MotionKind *kind, const Model *model,
                           const PendulumIntegrator *integrator, Members *members, GError **error)
{
    if (option_given(options, "--difference") || option_given(options, "--within"))
        return fail(error, FAILURE_BAD_INPUT, "--difference and --within need --copies");
    if (!option_require(options, "--state", error))
        return FALSE;
    char **texts = option_texts(options, "--state");
    for (guint i = 0; texts[i]; i++) {
        PendulumState state = {0};
        double values[MOTION_MAX_VALUES] = {0};
        if (!(kind == &MOTION_PLANAR ? model_options_read_state(texts[i], model, &state, error)
                                     : parse_numbers("--state", texts[i], kind->variables,
                                                     kind->angles, values, error)))
            return FALSE;
        PendulumError reason;
        Motion *motion = kind == &MOTION_PLANAR
                             ? motion_new(model, integrator, &state, &reason)
                             : motion_new_of_kind(kind, model, integrator, values, &reason);
        if (!members_add(members, motion, &reason, color_from_palette(i), texts[i], error))
            return FALSE;
    }
    return TRUE;
}

static gboolean read_rectangle(const Options *options, Copies *copies, GError **error)
{
    Viewport within;
    if (option_given(options, "--difference"))
        return fail(error, FAILURE_BAD_INPUT, "--within cannot go with --difference");
    if (!option_angle_viewport(options, "--within", &within, error))
        return FALSE;
    copies->start =
        (PendulumState){(within.x_min + within.x_max) / 2, (within.y_min + within.y_max) / 2};
    copies->width = within.x_max - within.x_min;
    copies->height = within.y_max - within.y_min;
    return TRUE;
}

/* With --within, a --state moves the rectangle's middle. */
static gboolean read_copies(const Options *options, const Model *model, Copies *copies,
                            GError **error)
{
    guint64 count = 0;
    if (!option_count(options, "--copies", MOST_COPIES, &count, NULL) || count < FEWEST_COPIES)
        return fail(error, FAILURE_BAD_INPUT,
                    "--copies is \"%s\", but must be a whole number from %d to %d",
                    option_text(options, "--copies"), FEWEST_COPIES, MOST_COPIES);
    *copies = (Copies){.count = (guint)count, .difference = DEFAULT_DIFFERENCE};
    char **states = option_texts(options, "--state");
    if (states && states[1])
        return fail(error, FAILURE_BAD_INPUT, "--copies are those of one --state");
    return option_positive(options, "--difference", &copies->difference, error) &&
           (option_given(options, "--within") ? read_rectangle(options, copies, error)
                                              : option_require(options, "--state", error)) &&
           (!states || model_options_read_state(states[0], model, &copies->start, error));
}

static gboolean add_copies(const Options *options, const MotionKind *kind, const Model *model,
                           const PendulumIntegrator *integrator, Members *members, GError **error)
{
    if (kind != &MOTION_PLANAR)
        return fail(error, FAILURE_BAD_INPUT, "--copies is for the planar double pendulum");
    gboolean done = read_copies(options, model, &members->copies, error);
    for (guint i = 0; done && i < members->copies.count; i++) {
        PendulumError reason;
        PendulumState start = copies_start(&members->copies, i);
        done = members_add(members, motion_new(model, integrator, &start, &reason), &reason,
                           copies_color(&members->copies, i), NULL, error);
    }
    return done;
}

void members_warn_of_step(const Members *members)
{
    PendulumError reason;
    for (guint i = 0; i < members->motions->len; i++) {
        if (!motion_check_step(members->motions->pdata[i], &reason)) {
            terminal_message("warning: %s", reason.message);
            return;
        }
    }
}

gboolean motion_options_read(const Options *options, const MotionKind *kind, Members *members,
                             GError **error)
{
    *members = members_new();
    if (kind->rods == 1 && (option_given(options, "--mass2") || option_given(options, "--length2")))
        terminal_message("warning: --mass2 and --length2 have no effect on the %s pendulum",
                         kind->name);
    Model model;
    PendulumIntegrator integrator;
    if (!model_options_read_for_motion(options, kind, &model, &integrator, error) ||
        !(option_given(options, "--copies") ? add_copies : add_states)(options, kind, &model,
                                                                       &integrator, members, error))
        return FALSE;
    members_warn_of_step(members);
    return TRUE;
}

gboolean members_vary_method(Members *members, GError **error)
{
    if (members->motions->len > 1)
        return fail(error, FAILURE_BAD_INPUT,
                    "the methods are compared on one --state, without --copies");
    g_auto(Members) before = *members;
    const Motion *chosen = before.motions->pdata[0];
    *members = members_new();
    gboolean done = TRUE;
    for (PendulumMethod method = 0; done && method < METHOD_COUNT; method++) {
        PendulumError reason;
        Motion *motion = motion_integrator(chosen)->method == method
                             ? motion_copy(chosen)
                             : motion_new(motion_model(chosen), &(PendulumIntegrator){method},
                                          motion_start(chosen), &reason);
        done = members_add(members, motion, &reason, color_from_palette(method),
                           pendulum_method_name(method), error);
    }
    return done;
}
