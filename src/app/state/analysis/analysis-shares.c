/* The chaotic share of the section against energy, sampled more finely pass by pass. */
#include "app/state/analysis/analysis-private.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    PER_DECADE = 6,
    DECADES = 4,
    ENERGIES = PER_DECADE * DECADES + 1,
    BATCH = 32,
    PASSES = 8
};

/* Of the energy that holds both bobs upright: 0.1 for the default pendulum. */
static const double LOWEST = 1.0 / 60;

static char *note_key(const Model *model)
{
    return dp_analysis_model_key("chaotic-share", model);
}

static GArray *read_shares(DpAnalysis *self, const Model *model)
{
    g_autofree char *key = note_key(model);
    g_autoptr(GVariant) value = dp_notes_get_value(dp_analysis_notes(self), key, "a(ddd)");
    GArray *shares = g_array_new(FALSE, FALSE, sizeof(DpShare));
    gsize count = 0;
    const DpShare *stored = value ? g_variant_get_fixed_array(value, &count, sizeof *stored) : NULL;
    if (count == ENERGIES)
        g_array_append_vals(shares, stored, count);
    return shares;
}

static void write_shares(DpAnalysis *self, const GArray *shares)
{
    g_autofree char *key = note_key(&self->shares_model);
    dp_notes_set_value(dp_analysis_notes(self), key,
                       g_variant_new_fixed_array(G_VARIANT_TYPE("(ddd)"), shares->data, shares->len,
                                                 sizeof(DpShare)));
}

GArray *dp_analysis_get_shares(DpAnalysis *self)
{
    return read_shares(self, dp_map_get_model(dp_analysis_map(self)));
}

void dp_analysis_measure_shares(DpAnalysis *self)
{
    const Model *model = dp_map_get_model(dp_analysis_map(self));
    double upright = model_energy(model, &(PendulumState){G_PI, G_PI, 0, 0});
    double lowest = LOWEST * (upright > 0 ? upright : model_energy_unit(model));
    self->shares_model = *model;

    g_autoptr(GArray) shares = read_shares(self, model);
    while (shares->len < ENERGIES) {
        DpShare share = {.energy = lowest * pow(10, (double)shares->len / PER_DECADE)};
        g_array_append_val(shares, share);
    }
    write_shares(self, shares);
    dp_chore_start(self->chores[DP_CHORE_SHARES], PASSES * ENERGIES);
}

static void update(DpAnalysis *self)
{
    if (!model_equal(&self->shares_model, dp_map_get_model(dp_analysis_map(self))))
        dp_chore_stop(self->chores[DP_CHORE_SHARES]);
}

static gpointer begin(gpointer owner, guint part)
{
    DpAnalysis *self = owner;
    g_autoptr(GArray) shares = read_shares(self, &self->shares_model);
    const DpShare *share = &g_array_index(shares, DpShare, part % ENERGIES);
    guint first = part / ENERGIES * BATCH;
    if (share->samples > first)
        return NULL;
    return chaos_batch_new(&self->shares_model, share->energy, first, BATCH, NULL);
}

static void report(gpointer owner, guint part, gpointer batch, gboolean finished)
{
    DpAnalysis *self = owner;
    if (!finished)
        return;
    g_autoptr(GArray) shares = read_shares(self, &self->shares_model);
    ChaosSummary summary = chaos_summarize(lyapunov_batch_results(batch), BATCH);
    DpShare *share = &g_array_index(shares, DpShare, part % ENERGIES);
    share->samples += BATCH;
    share->share += (summary.share - share->share) * BATCH / share->samples;
    write_shares(self, shares);
}

static const DpChoreKind CHORE = {
    N_("Measuring the chaotic share"),
    ENGINE_BACKGROUND,
    begin,
    work_lyapunov_batch,
    progress_lyapunov_batch,
    report,
    free_lyapunov_batch,
};

const AnalysisPart PART_SHARES = {&CHORE, update};
