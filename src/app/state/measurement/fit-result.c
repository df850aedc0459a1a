#include "app/state/measurement/fit-result.h"
#include "base/shared.h"

DpFitResult *dp_fit_result_new(Fit *fit)
{
    DpFitResult *result = g_atomic_rc_box_new(DpFitResult);
    result->fit = fit;
    for (PendulumSection section = 0; section < G_N_ELEMENTS(result->crossings); section++)
        result->crossings[section] = comparison_find_crossings(fit, section);
    result->residuals = comparison_graph_residuals(fit);
    result->energy = comparison_graph_energy(fit);
    return result;
}

DpFitResult *dp_fit_result_ref(DpFitResult *result)
{
    return g_atomic_rc_box_acquire(result);
}

static void clear(gpointer data)
{
    SHARED_BEFORE_CLEAR(data);
    DpFitResult *result = data;
    fit_free(result->fit);
    for (size_t i = 0; i < G_N_ELEMENTS(result->crossings); i++)
        g_array_unref(result->crossings[i]);
    g_clear_pointer(&result->residuals, graph_unref);
    g_clear_pointer(&result->energy, graph_unref);
}

void dp_fit_result_unref(DpFitResult *result)
{
    SHARED_BEFORE_RELEASE(result);
    g_atomic_rc_box_release_full(result, clear);
}
