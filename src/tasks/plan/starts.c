#include "tasks/plan/starts.h"
#include "base/failure.h"

#include <string.h>

struct Starts {
    Model model;
    PendulumIntegrator integrator;
    GArray *list; /* Start */
};

Starts *starts_new(const Model *model, const PendulumIntegrator *integrator)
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

static Motion *create_motion(const Starts *starts, const Start *start, PendulumError *reason)
{
    if (start->on_section)
        return motion_new_on_section(&starts->model, &starts->integrator, start->energy,
                                     start->point, reason);
    return motion_new(&starts->model, &starts->integrator, &start->state, reason);
}

gboolean starts_add(Starts *starts, const Start *start, GError **error)
{
    if (starts->list->len == MAX_STARTS)
        return fail(error, FAILURE_BAD_INPUT, "a job may have at most %d starts", MAX_STARTS);

    PendulumError reason;
    g_autoptr(Motion) motion = create_motion(starts, start, &reason);
    if (!motion)
        return fail_with_reason(error, &reason);
    g_array_append_vals(starts->list, start, 1);
    return TRUE;
}

const Model *starts_model(const Starts *starts)
{
    return &starts->model;
}

guint starts_count(const Starts *starts)
{
    return starts->list->len;
}

const Start *starts_get(const Starts *starts, guint index)
{
    return &g_array_index(starts->list, Start, index);
}

static void hash_numbers(GChecksum *checksum, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        guint64 bits;
        memcpy(&bits, &numbers[i], sizeof bits);
        bits = GUINT64_TO_LE(bits);
        g_checksum_update(checksum, (const guchar *)&bits, sizeof bits);
    }
}

/* Atlases store the result, so a parameter that a model does not list must leave no mark. */
static void hash_setup(GChecksum *checksum, const Model *model,
                       const PendulumIntegrator *integrator)
{
    for (int i = 0; i < MODEL_PARAMETER_COUNT; i++) {
        if (i < MODEL_BASIC_PARAMETER_COUNT)
            hash_numbers(checksum, (double[]){model_get(model, i)}, 1);
        else if (model_lists_parameter(model, i))
            hash_numbers(checksum, (double[]){i, model_get(model, i)}, 2);
    }
    const double rest[] = {model->section, integrator->method, integrator->step,
                           integrator->tolerance};
    hash_numbers(checksum, rest, G_N_ELEMENTS(rest));
}

gint64 starts_fingerprint(const Starts *starts)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    hash_setup(checksum, &starts->model, &starts->integrator);
    for (guint i = 0; i < starts_count(starts); i++) {
        const Start *start = starts_get(starts, i);
        const PendulumState *state = &start->state;
        if (start->on_section)
            hash_numbers(checksum,
                         (double[]){start->energy, start->point.angle, start->point.momentum}, 3);
        else
            hash_numbers(checksum,
                         (double[]){state->theta1, state->theta2, state->omega1, state->omega2}, 4);
    }
    g_autofree char *digits = g_strndup(g_checksum_get_string(checksum), 15);
    return g_ascii_strtoll(digits, NULL, 16) + 1;
}

Motion *starts_create_motion(const Starts *starts, guint index)
{
    PendulumError reason;
    Motion *motion = create_motion(starts, starts_get(starts, index), &reason);
    if (!motion) /* the start has been checked, so memory has run out */
        g_error("%s", reason.message);
    return motion;
}
