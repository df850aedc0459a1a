#include "starts.h"
#include "failure.h"

enum {
    MAX_STARTS = 1000000
};

struct Starts {
    PendulumModel model;
    PendulumIntegrator integrator;
    GArray *list; /* Start */
};

Starts *starts_new(const PendulumModel *model, const PendulumIntegrator *integrator)
{
    Starts *starts = g_new(Starts, 1);
    *starts = (Starts){*model, *integrator, g_array_new(FALSE, FALSE, sizeof(Start))};
    return starts;
}

void starts_free(Starts *starts)
{
    g_array_unref(starts->list);
    g_free(starts);
}

static PendulumData *create_data(const Starts *starts, const Start *start, PendulumError *refusal)
{
    if (start->on_section)
        return pendulum_data_new_on_section(&starts->model, &starts->integrator, start->energy,
                                            start->point, refusal);
    return pendulum_data_new(&starts->model, &starts->integrator, &start->state, refusal);
}

gboolean starts_add(Starts *starts, const Start *start, GError **error)
{
    if (starts->list->len == MAX_STARTS)
        return fail(error, FAILURE_BAD_INPUT, "a job may have at most %d starts", MAX_STARTS);

    PendulumError refusal;
    g_autoptr(PendulumData) data = create_data(starts, start, &refusal);
    if (!data)
        return fail_with_refusal(error, &refusal);
    g_array_append_vals(starts->list, start, 1);
    return TRUE;
}

const PendulumModel *starts_model(const Starts *starts)
{
    return &starts->model;
}

guint starts_count(const Starts *starts)
{
    return starts->list->len;
}

PendulumData *starts_create_data(const Starts *starts, guint index)
{
    PendulumError refusal;
    PendulumData *data = create_data(starts, &g_array_index(starts->list, Start, index), &refusal);
    if (!data) /* the start has been checked, so memory has run out */
        g_error("%s", refusal.message);
    return data;
}
