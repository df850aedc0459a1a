#include "cli/analysis-options.h"
#include "cli/terminal.h"

void analysis_options_warn_of_method(const ModelOptions *options)
{
    const char *taylor = pendulum_method_name(PENDULUM_TAYLOR);
    if (options->tolerance || (options->method && g_ascii_strcasecmp(options->method, taylor) != 0))
        terminal_say("warning: %s always uses %s with its own tolerance", g_get_prgname(), taylor);
}

gboolean analysis_options_read_model(const ModelOptions *options, Model *model, GError **error)
{
    PendulumIntegrator integrator;
    if (!model_options_read(options, model, &integrator, error))
        return FALSE;
    analysis_options_warn_of_method(options);
    return TRUE;
}
