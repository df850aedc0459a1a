#include "cli/model-options.h"
#include "base/failure.h"
#include "cli/option.h"
#include "cli/terminal.h"
#include "core/methods/methods.h"

void model_options_add(ModelOptions *options, GOptionContext *context)
{
    const GOptionEntry entries[] = {
        OPTION_TEXT("mass1", &options->mass1, "Mass of the upper bob (1)", "M"),
        OPTION_TEXT("mass2", &options->mass2, "Mass of the lower bob (1)", "M"),
        OPTION_TEXT("length1", &options->length1, "Length of the upper rod (1)", "L"),
        OPTION_TEXT("length2", &options->length2, "Length of the lower rod (1)", "L"),
        OPTION_TEXT("gravity", &options->gravity, "Gravity, 0 or more (1)", "G"),
        OPTION_TEXT("section", &options->section, "The angle that is 0 at a crossing (theta2)",
                    "theta2|theta1"),
        OPTION_TEXT("method", &options->method, "Method of integration (taylor)",
                    "taylor|lpa|heun"),
        OPTION_TEXT("dt", &options->step, "Step of lpa and heun (from the energy)", "DT"),
        OPTION_TEXT("tolerance", &options->tolerance, "Error allowed in a step of taylor", "TOL"),
        G_OPTION_ENTRY_NULL,
    };
    g_option_context_add_main_entries(context, entries, NULL);
}

void model_options_clear(ModelOptions *options)
{
    g_free(options->mass1);
    g_free(options->mass2);
    g_free(options->length1);
    g_free(options->length2);
    g_free(options->gravity);
    g_free(options->section);
    g_free(options->method);
    g_free(options->step);
    g_free(options->tolerance);
}

static gboolean read_model(const ModelOptions *options, Model *model, GError **error)
{
    static const char *const SECTIONS[] = {
        [PENDULUM_SECTION_THETA2] = "theta2", [PENDULUM_SECTION_THETA1] = "theta1", NULL};

    *model = model_default();
    int section = model->section;
    if (!option_number("--mass1", options->mass1, &model->mass1, error) ||
        !option_number("--mass2", options->mass2, &model->mass2, error) ||
        !option_number("--length1", options->length1, &model->length1, error) ||
        !option_number("--length2", options->length2, &model->length2, error) ||
        !option_number("--gravity", options->gravity, &model->gravity, error) ||
        !option_choice("--section", options->section, SECTIONS, &section, error))
        return FALSE;
    model->section = (PendulumSection)section;

    PendulumError refusal;
    return model_check(model, &refusal) || fail_with_reason(error, &refusal);
}

static gboolean read_integrator(const ModelOptions *options, PendulumIntegrator *integrator,
                                GError **error)
{
    const char *methods[METHOD_COUNT + 1] = {0};
    for (int i = 0; i < METHOD_COUNT; i++)
        methods[i] = pendulum_method_name((PendulumMethod)i);

    *integrator = (PendulumIntegrator){0};
    int method = integrator->method;
    if (!option_choice("--method", options->method, methods, &method, error) ||
        !option_positive("--dt", options->step, &integrator->step, error) ||
        !option_positive("--tolerance", options->tolerance, &integrator->tolerance, error))
        return FALSE;
    integrator->method = (PendulumMethod)method;

    PendulumError refusal;
    if (!pendulum_integrator_check(integrator, &refusal))
        return fail_with_reason(error, &refusal);
    if (method == PENDULUM_TAYLOR && options->step)
        terminal_say("warning: --dt has no effect on taylor, which chooses its own steps");
    if (method != PENDULUM_TAYLOR && options->tolerance)
        terminal_say("warning: --tolerance has no effect on %s, which takes --dt", methods[method]);
    return TRUE;
}

gboolean model_options_read(const ModelOptions *options, Model *model,
                            PendulumIntegrator *integrator, GError **error)
{
    return read_model(options, model, error) && read_integrator(options, integrator, error);
}

gboolean model_options_read_energy(const char *text, const Model *model, double *energy,
                                   GError **error)
{
    PendulumError refusal;
    return option_number("--energy", text, energy, error) &&
           (model_check_energy(model, *energy, &refusal) || fail_with_reason(error, &refusal));
}

GArray *model_options_read_energies(char **lists, const Model *model, GError **error)
{
    if (!option_require("--energy", lists ? lists[0] : NULL, error))
        return NULL;
    g_autofree char *joined = g_strjoinv(",", lists);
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
