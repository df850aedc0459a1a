#include "app/ui/export/command-line.h"
#include "app/state/round-numbers.h"
#include "base/number.h"

#include <float.h>
#include <math.h>

enum {
    MOST_NEIGHBOURS = 1 << 16
};

/* Whether `point` lies above (1) or below (−1) those that give exactly this start, or among them
 * (0). The section's rod slows as |L| grows, and at one speed of it the other's ω grows with L. */
static int compare_with_start(const Motion *motion, PendulumPoint point)
{
    const Model *model = motion_model(motion);
    const PendulumState *start = motion_start(motion);
    int outwards = point.momentum > 0 ? 1 : -1;
    PendulumState state;
    if (!model_section_state(model, motion_energy(motion), point, &state, NULL))
        return outwards;

    gboolean plots_lower = model->section == PENDULUM_SECTION_THETA1;
    double upper = state.omega1 - start->omega1, lower = state.omega2 - start->omega2;
    double crossing = plots_lower ? upper : lower, plotted = plots_lower ? lower : upper;
    if (crossing != 0)
        return crossing < 0 ? outwards : -outwards;
    return (plotted > 0) - (plotted < 0);
}

static gboolean round_momentum(const Motion *motion, PendulumPoint *point)
{
    /* A typed number comes back as it was typed. */
    for (int digits = 0; digits <= DBL_DECIMAL_DIG; digits++) {
        PendulumPoint rounded = {point->angle,
                                 digits ? dp_round_to_digits(point->momentum, digits) : 0};
        if (compare_with_start(motion, rounded) == 0) {
            *point = rounded;
            return TRUE;
        }
    }
    return FALSE;
}

/* Two speeds can round to one ω, and then the bisection may end beside its goal. */
static gboolean search_beside(const Motion *motion, PendulumPoint *point)
{
    double sides[] = {point->momentum, point->momentum};
    for (int i = 0; i < MOST_NEIGHBOURS; i++) {
        point->momentum = sides[i % 2] = nextafter(sides[i % 2], i % 2 ? INFINITY : -INFINITY);
        if (compare_with_start(motion, *point) == 0)
            return TRUE;
    }
    return FALSE;
}

/* The momentum computed back from a start is a few roundings off the one that made it, and chaos
 * would magnify that. Bisection finds the original, or one as good. */
static gboolean find_exact_point(const Motion *motion, PendulumPoint *point)
{
    const Model *model = motion_model(motion);
    const PendulumState *start = motion_start(motion);
    if ((model->section == PENDULUM_SECTION_THETA1 ? start->theta1 : start->theta2) != 0)
        return FALSE;

    motion_start_point(motion, point);
    PendulumRegion region = model_region(model, motion_energy(motion));
    double margin = 1e-9 * pendulum_region_max_momentum(&region, 0);
    double low = point->momentum - margin, high = point->momentum + margin;
    for (int side; (side = compare_with_start(motion, *point)) != 0;) {
        *(side > 0 ? &high : &low) = point->momentum;
        point->momentum = low + (high - low) / 2;
        if (point->momentum == low || point->momentum == high)
            return search_beside(motion, point) && round_momentum(motion, point);
    }
    return round_momentum(motion, point);
}

void dp_command_add_word(GString *command, const char *word)
{
    gboolean is_plain = g_regex_match_simple("^[A-Za-z0-9_.,/=+-]+\\z", word, G_REGEX_RAW, 0);
    g_autofree char *quoted = g_shell_quote(word);
    g_string_append_printf(command, " %s", is_plain ? word : quoted);
}

void dp_command_add_text(GString *command, const char *name, const char *text)
{
    g_string_append_printf(command, " --%s", name);
    dp_command_add_word(command, text);
}

static void append_numbers(GString *list, const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        char text[NUMBER_TEXT_SIZE];
        number_format(values[i], text);
        g_string_append_printf(list, "%s%s", i > 0 ? "," : "", text);
    }
}

void dp_command_add_numbers(GString *command, const char *name, const double *values, size_t count)
{
    g_string_append_printf(command, " --%s ", name);
    append_numbers(command, values, count);
}

void dp_command_add_number(GString *command, const char *name, double value)
{
    dp_command_add_numbers(command, name, &value, 1);
}

void dp_command_add_view(GString *command, const Viewport *view)
{
    if (!isnan(view->x_min))
        dp_command_add_numbers(command, "view",
                               (double[]){view->x_min, view->x_max, view->y_min, view->y_max},
                               isnan(view->y_min) ? 2 : 4);
}

void dp_command_add_panel_view(GString *command, const char *name, const Viewport *view)
{
    g_autoptr(GString) text = g_string_new(name);
    g_string_append(text, name ? "=" : "");
    if (view)
        append_numbers(text, (double[]){view->x_min, view->x_max, view->y_min, view->y_max}, 4);
    else
        g_string_append(text, "all");
    dp_command_add_text(command, "view", text->str);
}

void dp_command_add_model(GString *command, const Model *model)
{
    Model usual = model_default();
    for (int i = 0; i < MODEL_PARAMETER_COUNT; i++) {
        double value = model_get(model, i);
        if (i < MODEL_BASIC_PARAMETER_COUNT ? value != model_get(&usual, i)
                                            : model_lists_parameter(model, i))
            dp_command_add_number(command, MODEL_PARAMETERS[i].name, value);
    }
    if (model->section == PENDULUM_SECTION_THETA1)
        g_string_append(command, " --section theta1");
}

void dp_command_add_integrator(GString *command, const Motion *motion)
{
    const PendulumIntegrator *integrator = motion_integrator(motion);
    if (integrator->method != PENDULUM_TAYLOR) {
        g_string_append_printf(command, " --method %s", pendulum_method_name(integrator->method));
        dp_command_add_number(command, "dt", integrator->step);
        return;
    }
    Model model = model_default();
    Motion *usual = motion_new(&model, &(PendulumIntegrator){0}, &(PendulumState){0}, NULL);
    if (!usual || integrator->tolerance != motion_integrator(usual)->tolerance)
        dp_command_add_number(command, "tolerance", integrator->tolerance);
    motion_free(usual);
}

void dp_command_add_state(GString *command, const PendulumState *state)
{
    dp_command_add_numbers(command, "state",
                           (double[]){state->theta1, state->theta2, state->omega1, state->omega2},
                           4);
}

void dp_command_add_start(GString *command, const Motion *motion)
{
    PendulumPoint point;
    if (find_exact_point(motion, &point)) {
        dp_command_add_number(command, "energy", motion_energy(motion));
        dp_command_add_numbers(command, "start", (double[]){point.angle, point.momentum}, 2);
    } else {
        dp_command_add_state(command, motion_start(motion));
    }
}

void dp_command_add_copies(GString *command, const Copies *copies, GSettings *preferences)
{
    dp_command_add_number(command, "copies", copies->count);
    if (copies->width == 0) {
        dp_command_add_number(command, "difference", copies->difference);
        return;
    }
    double sides[4];
    g_autoptr(GSettings) settings = g_settings_get_child(preferences, "views");
    g_settings_get(settings, "rectangle", "(dddd)", &sides[0], &sides[1], &sides[2], &sides[3]);
    dp_command_add_numbers(command, "within", sides, G_N_ELEMENTS(sides));
}

void dp_command_add_plane(GString *command, const FieldPlane *plane)
{
    dp_command_add_model(command, &plane->model);
    dp_command_add_text(command, "of", FIELD_QUANTITY_NAMES[plane->quantity]);
    if (plane->energy > 0)
        dp_command_add_number(command, "energy", plane->energy);
    if (plane->time > 0)
        dp_command_add_number(command, "time", plane->time);
}

char *dp_section_command(const Motion *motion, guint64 crossings)
{
    GString *command = g_string_new("pendulum section");
    dp_command_add_model(command, motion_model(motion));
    dp_command_add_integrator(command, motion);
    dp_command_add_start(command, motion);
    if (crossings > 0)
        g_string_append_printf(command, " --crossings %" G_GUINT64_FORMAT, crossings);
    return g_string_free(command, FALSE);
}
