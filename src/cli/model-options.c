#include "cli/model-options.h"
#include "base/failure.h"
#include "cli/terminal.h"
#include "core/model/conventions.h"
#include "store/model-file.h"

const Option MODEL_OPTIONS[] = {
    {.kind = OPTION_MODEL_PARAMETERS},
    {"--shape", "bobs|bars", "Point masses or uniform bars (bobs)"},
    {"--model", "FILE", "Read the parameters from a file; options override it"},
    {"--section", "theta2|theta1", "The angle that is 0 at a crossing (theta2)"},
    {"--method", "taylor|lpa|heun", "Method of integration (taylor)"},
    {"--dt", "DT", "Step of lpa and heun (from the energy and the model)"},
    {"--tolerance", "TOL", "Error allowed in a step of taylor"},
    {0},
};

/* With one rod the second copies the first, so that no ratio can be out of range. */
static gboolean read_model(const Options *options, int rods, Model *model, GError **error)
{
    *model = model_default();
    const char *path = option_text(options, "--model");
    int shape = -1, section = model->section;
    if ((path && !model_file_read(path, model, error)) ||
        !option_choice(options, "--shape", MODEL_SHAPE_NAMES, &shape, error) ||
        !option_choice(options, "--section", MODEL_SECTION_NAMES, &section, error))
        return FALSE;
    if (shape >= 0)
        *model = model_with_shape(model, (ModelShape)shape);
    model->section = (PendulumSection)section;

    for (int i = 0; i < MODEL_PARAMETER_COUNT; i++) {
        const char *name = option_of_parameter(i);
        double value = 0;
        if (!option_given(options, name) ||
            (i < MODEL_BASIC_PARAMETER_COUNT && MODEL_PARAMETERS[i].rod > rods))
            continue;
        if (!option_number(options, name, &value, error))
            return FALSE;
        model_set(model, i, value);
    }
    if (rods == 1) {
        model->mass2 = model->mass1;
        model->length2 = model->length1;
    }

    PendulumError reason;
    return model_check(model, &reason) || fail_with_reason(error, &reason);
}

static gboolean read_integrator(const Options *options, PendulumIntegrator *integrator,
                                GError **error)
{
    const char *methods[METHOD_COUNT + 1] = {0};
    for (int i = 0; i < METHOD_COUNT; i++)
        methods[i] = pendulum_method_name((PendulumMethod)i);

    *integrator = (PendulumIntegrator){0};
    int method = integrator->method;
    if (!option_choice(options, "--method", methods, &method, error) ||
        !option_positive(options, "--dt", &integrator->step, error) ||
        !option_positive(options, "--tolerance", &integrator->tolerance, error))
        return FALSE;
    integrator->method = (PendulumMethod)method;

    PendulumError reason;
    if (!pendulum_integrator_check(integrator, &reason))
        return fail_with_reason(error, &reason);
    if (method == PENDULUM_TAYLOR && option_given(options, "--dt"))
        terminal_message("warning: --dt has no effect on taylor, which chooses its own steps");
    if (method != PENDULUM_TAYLOR && option_given(options, "--tolerance"))
        terminal_message("warning: --tolerance has no effect on %s, which takes --dt",
                         methods[method]);
    return TRUE;
}

gboolean model_options_read_for_motion(const Options *options, const MotionKind *kind, Model *model,
                                       PendulumIntegrator *integrator, GError **error)
{
    return read_model(options, kind->rods, model, error) &&
           read_integrator(options, integrator, error);
}

gboolean model_options_read(const Options *options, Model *model, PendulumIntegrator *integrator,
                            GError **error)
{
    PendulumError reason;
    return model_options_read_for_motion(options, &MOTION_PLANAR, model, integrator, error) &&
           (model_check_conservative(model, &reason) || fail_with_reason(error, &reason));
}

void model_options_warn_of_method(const Options *options)
{
    const char *taylor = pendulum_method_name(PENDULUM_TAYLOR);
    const char *method = option_text(options, "--method");
    if (option_given(options, "--tolerance") || (method && g_ascii_strcasecmp(method, taylor) != 0))
        terminal_message("warning: %s always uses %s with its own tolerance", g_get_prgname(),
                         taylor);
}

gboolean model_options_read_for_analysis(const Options *options, Model *model, GError **error)
{
    PendulumIntegrator integrator;
    if (!model_options_read(options, model, &integrator, error))
        return FALSE;
    model_options_warn_of_method(options);
    return TRUE;
}

gboolean model_options_read_energy(const char *text, const Model *model, double *energy,
                                   GError **error)
{
    PendulumError reason;
    if (!parse_number("--energy", text, energy, error))
        return FALSE;
    if (!model_check_energy(model, *energy, &reason))
        return fail_with_reason(error, &reason);
    if (!model_check_above_rest(model, *energy, &reason))
        terminal_message("warning: %s", reason.message);
    return TRUE;
}

GArray *model_options_read_energies(const Options *options, const Model *model, GError **error)
{
    if (!option_require(options, "--energy", error))
        return NULL;
    g_autofree char *joined = g_strjoinv(",", option_texts(options, "--energy"));
    g_auto(GStrv) texts = g_strsplit(joined, ",", -1);
    if (!texts[0]) {
        fail(error, FAILURE_BAD_INPUT, "--energy is empty, but must be one or more numbers");
        return NULL;
    }

    g_autoptr(GArray) energies = g_array_new(FALSE, FALSE, sizeof(double));
    for (char **text = texts; *text; text++) {
        double energy = 0;
        if (!model_options_read_energy(*text, model, &energy, error))
            return NULL;
        g_array_append_val(energies, energy);
    }
    return g_steal_pointer(&energies);
}

gboolean model_options_read_state(const char *text, const Model *model, PendulumState *state,
                                  GError **error)
{
    g_autoptr(GRegex) labels =
        g_regex_new("^([^,]*,[^,]*,) *[Lp]1 *=([^,]*,) *[Lp]2 *=", G_REGEX_RAW, 0, NULL);
    g_autofree char *bare = g_regex_replace(labels, text, -1, 0, "\\1\\2", 0, NULL);
    gboolean has_momenta = !g_str_equal(bare, text);
    const char *fields = has_momenta ? "theta1,theta2,L1,L2" : "theta1,theta2,omega1,omega2";
    double v[4] = {0};
    if (!parse_numbers("--state", bare, fields, 2, v, error))
        return FALSE;
    *state = has_momenta ? model_state_of_momenta(model, v[0], v[1], (PendulumPair){v[2], v[3]})
                         : (PendulumState){v[0], v[1], v[2], v[3]};
    return TRUE;
}

gboolean model_options_read_plane(const Options *options, FieldPlane *plane, GError **error)
{
    int quantity = 0;
    PendulumIntegrator integrator;
    if (!option_require(options, "--of", error) ||
        !option_choice(options, "--of", FIELD_QUANTITY_NAMES, &quantity, error) ||
        !option_positive(options, "--time", &plane->time, error) ||
        !model_options_read_for_motion(options, &MOTION_PLANAR, &plane->model, &integrator, error))
        return FALSE;
    plane->quantity = (FieldQuantity)quantity;
    model_options_warn_of_method(options);

    const char *energy = option_text(options, "--energy");
    return !energy || (model_options_read_energy(energy, &plane->model, &plane->energy, error) &&
                       (plane->energy > 0 || fail(error, FAILURE_BAD_INPUT,
                                                  "--energy is 0, but that map is one point")));
}
