#include "app/state/measurement/fit-result.h"

DpFitResult *dp_fit_result_new(Fit *fit)
{
    DpFitResult *result = g_new(DpFitResult, 1);
    result->references = 1;
    result->fit = fit;
    for (PendulumSection section = 0; section < G_N_ELEMENTS(result->crossings); section++)
        result->crossings[section] = comparison_find_crossings(fit, section);
    result->residuals = comparison_graph_residuals(fit);
    result->energy = comparison_graph_energy(fit);
    return result;
}

DpFitResult *dp_fit_result_ref(DpFitResult *result)
{
    g_atomic_int_inc(&result->references);
    return result;
}

void dp_fit_result_unref(DpFitResult *result)
{
    if (!g_atomic_int_dec_and_test(&result->references))
        return;
    fit_free(result->fit);
    for (size_t i = 0; i < G_N_ELEMENTS(result->crossings); i++)
        g_array_unref(result->crossings[i]);
    g_clear_pointer(&result->residuals, graph_unref);
    g_clear_pointer(&result->energy, graph_unref);
    g_free(result);
}
