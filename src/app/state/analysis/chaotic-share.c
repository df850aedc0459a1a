#include "app/state/analysis/chaotic-share.h"
#include "core/analysis/lyapunov.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    PER_DECADE = 6,
    DECADES = 4,
    ENERGIES = PER_DECADE * DECADES + 1,
    PART_SIZE = 32,
    PASSES = 8
};

/* Of the energy that holds both bobs upright: 0.1 for the default pendulum. */
static const double LOWEST = 1.0 / 60;

struct _DpChaoticShare {
    DpAnalysis base;
    Model model; /* being measured */
};

G_DEFINE_FINAL_TYPE(DpChaoticShare, dp_chaotic_share, DP_TYPE_ANALYSIS)

BATCH_DEFINE_SLICED(lyapunov_batch)

static char *note_key(const Model *model)
{
    return dp_analysis_model_key("chaotic-share", model);
}

static GArray *read_shares(DpChaoticShare *self, const Model *model)
{
    g_autofree char *key = note_key(model);
    g_autoptr(GVariant) value = dp_notes_get_value(self->base.notes, key, "a(ddd)");
    GArray *shares = g_array_new(FALSE, FALSE, sizeof(DpShare));
    gsize count = 0;
    const DpShare *stored = value ? g_variant_get_fixed_array(value, &count, sizeof *stored) : NULL;
    if (count == ENERGIES)
        g_array_append_vals(shares, stored, count);
    return shares;
}

static void write_shares(DpChaoticShare *self, const GArray *shares)
{
    g_autofree char *key = note_key(&self->model);
    dp_notes_set_value(self->base.notes, key,
                       g_variant_new_fixed_array(G_VARIANT_TYPE("(ddd)"), shares->data, shares->len,
                                                 sizeof(DpShare)));
}

GArray *dp_chaotic_share_get(DpChaoticShare *self)
{
    return read_shares(self, dp_map_get_model(dp_analysis_get_map(&self->base)));
}

void dp_chaotic_share_measure(DpChaoticShare *self)
{
    const Model *model = dp_map_get_model(dp_analysis_get_map(&self->base));
    double upright = model_energy(model, &(PendulumState){G_PI, G_PI, 0, 0});
    double lowest = LOWEST * (upright > 0 ? upright : model_energy_unit(model));
    self->model = *model;

    g_autoptr(GArray) shares = read_shares(self, model);
    while (shares->len < ENERGIES) {
        DpShare share = {.energy = lowest * pow(10, (double)shares->len / PER_DECADE)};
        g_array_append_val(shares, share);
    }
    write_shares(self, shares);
    batch_start(self->base.batch, PASSES * ENERGIES);
}

static void update(DpAnalysis *base)
{
    DpChaoticShare *self = DP_CHAOTIC_SHARE(base);
    if (!model_equal(&self->model, dp_map_get_model(dp_analysis_get_map(base))))
        batch_stop(base->batch);
}

static gpointer begin(gpointer owner, guint part, GError **error)
{
    DpChaoticShare *self = owner;
    g_autoptr(GArray) shares = read_shares(self, &self->model);
    const DpShare *share = &g_array_index(shares, DpShare, part % ENERGIES);
    guint first = part / ENERGIES * PART_SIZE;
    if (share->samples > first)
        return NULL;
    return chaos_batch_new(&self->model, share->energy, first, PART_SIZE, NULL);
}

static gboolean collect(gpointer owner, guint part, gpointer batch, GError **error)
{
    DpChaoticShare *self = owner;
    g_autoptr(GArray) shares = read_shares(self, &self->model);
    ChaosSummary summary = chaos_summarize(lyapunov_batch_results(batch), PART_SIZE);
    DpShare *share = &g_array_index(shares, DpShare, part % ENERGIES);
    share->samples += PART_SIZE;
    share->share += (summary.share - share->share) * PART_SIZE / share->samples;
    write_shares(self, shares);
    return TRUE;
}

static void measure(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    dp_analysis_present(self);
    dp_chaotic_share_measure(self);
}

static void dp_chaotic_share_class_init(DpChaoticShareClass *klass)
{
    static const GActionEntry actions[] = {{"chaotic-share", measure}};
    DpAnalysisClass *base = &klass->parent_class;
    base->title = N_("Measuring the chaotic share");
    base->batch = (BatchKind){begin, BATCH_SLICED(lyapunov_batch), collect};
    base->priority = ENGINE_BACKGROUND;
    base->actions = actions;
    base->action_count = G_N_ELEMENTS(actions);
    base->update = update;
}

static void dp_chaotic_share_init(DpChaoticShare *self)
{
}
