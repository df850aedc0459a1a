#include "app/state/views/ensemble.h"
#include "app/state/playback/player.h"

#include <math.h>

enum {
    SAMPLES_PER_SECOND = 15, /* at 1× */
    SLICES_PER_TASK = 5,
};

static const double SLICE = 0.003; /* seconds */
/* A second at 1× shows about so many of a pendulum's own units of time. */
static const double UNITS_PER_SECOND = 3;

double dp_separation(const PendulumState *a, const PendulumState *b, double time_unit)
{
    double angles = hypot(pendulum_wrap_angle(a->theta1 - b->theta1),
                          pendulum_wrap_angle(a->theta2 - b->theta2));
    return hypot(angles, time_unit * hypot(a->omega1 - b->omega1, a->omega2 - b->omega2));
}

gboolean dp_ensemble_has_diverged(const DpEnsemble *self, guint member)
{
    return motion_now(self->members->pdata[member])->time < self->time;
}

static double separation_of(const DpEnsemble *self, guint member)
{
    if (dp_ensemble_has_diverged(self, 0) || dp_ensemble_has_diverged(self, member))
        return NAN;
    return dp_separation(&motion_now(self->members->pdata[0])->state,
                         &motion_now(self->members->pdata[member])->state,
                         self->sampler.interval * SAMPLES_PER_SECOND / UNITS_PER_SECOND);
}

static double largest_separation(const DpEnsemble *self)
{
    double largest = 0;
    for (guint i = 1; i < self->members->len; i++)
        largest = fmax(largest, separation_of(self, i));
    return largest;
}

static void drop_every_other(GArray *record)
{
    for (guint i = 0; i < record->len; i += 2)
        g_array_index(record, GraphPoint, i / 2) = g_array_index(record, GraphPoint, i);
    g_array_set_size(record, (record->len + 1) / 2);
}

static void record(DpEnsemble *self, uint64_t index)
{
    if (index % self->spacing != 0)
        return;
    gboolean full = index / self->spacing == DP_ENSEMBLE_RECORDS;
    self->spacing *= full ? 2 : 1;
    for (guint i = 0; i < self->separations->len; i++) {
        GArray *curve = self->separations->pdata[i];
        if (full)
            drop_every_other(curve);
        double separation = self->pooled ? largest_separation(self) : separation_of(self, i + 1);
        /* Zero has no place on a logarithmic axis. */
        GraphPoint point = {self->time, separation > 0 ? separation : NAN};
        g_array_append_val(curve, point);
    }
}

DpEnsemble *dp_ensemble_new(GPtrArray *members, gboolean pooled)
{
    const Motion *first = members->pdata[0];
    DpEnsemble *self = g_atomic_rc_box_new0(DpEnsemble);
    self->members = members;
    self->pooled = pooled;
    double interval = dp_pace(motion_model(first), motion_energy(first)) / SAMPLES_PER_SECOND;
    self->sampler = sampler_default((Motion **)members->pdata, members->len, 0, interval, 0);
    self->sampler.index = 1;
    self->spacing = 1;
    self->separations = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (guint i = 0; i < (pooled ? 1 : members->len - 1); i++)
        g_ptr_array_add(self->separations, g_array_new(FALSE, FALSE, sizeof(GraphPoint)));
    record(self, 0);
    return self;
}

DpEnsemble *dp_ensemble_ref(DpEnsemble *self)
{
    return g_atomic_rc_box_acquire(self);
}

static void clear(gpointer ensemble)
{
    DpEnsemble *self = ensemble;
    g_ptr_array_unref(self->members);
    g_ptr_array_unref(self->separations);
}

void dp_ensemble_unref(gpointer ensemble)
{
    g_atomic_rc_box_release_full(ensemble, clear);
}

gboolean dp_ensemble_advance(gpointer ensemble)
{
    DpEnsemble *self = ensemble;
    Sampler *sampler = &self->sampler;
    double deadline = sampler_deadline(SLICE);
    self->slices++;
    for (uint64_t index = sampler->index; sampler_next(sampler, deadline); index = sampler->index) {
        self->time = sampler->time;
        if (sampler->index > index)
            record(self, index);
        if (self->slices > SLICES_PER_TASK)
            break;
    }
    if (sampler->outcome == PENDULUM_TOOK_STEPS)
        return TRUE;
    if (sampler->outcome == PENDULUM_DIVERGED) /* all of them */
        self->time = sampler->until;
    self->slices = 0;
    return FALSE;
}
