#include "app/state/analysis/chaotic-share.h"
#include "app/state/round-numbers.h"
#include "tasks/chaos.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    PER_DECADE = 6,
    DECADES = 4,
    ENERGIES = PER_DECADE * DECADES + 1,
    SAMPLES = 256 /* at each energy */
};

/* Of the energy that holds both bobs upright: 0.1 for the default pendulum. */
static const double LOWEST = 1.0 / 60;

/* A prefix for note_model_key(): how many samples at each energy had no verdict. */
static const char NOTE_UNDECIDED[] = "chaotic-share-undecided";

struct _DpChaoticShare {
    DpAnalysis base;
    ShareTask task;
    double energies[ENERGIES];
};

G_DEFINE_FINAL_TYPE(DpChaoticShare, dp_chaotic_share, DP_TYPE_ANALYSIS)

static GArray *read_shares(DpChaoticShare *self, const Model *model)
{
    GArray *shares = shares_from_notes(dp_notes_get_all(self->base.notes), model);
    return shares->len == ENERGIES ? shares : g_array_set_size(shares, 0);
}

static void write_shares(DpChaoticShare *self, const GArray *shares)
{
    g_autofree char *key = note_model_key(NOTE_SHARES, &self->task.model);
    dp_notes_set_value(self->base.notes, key,
                       g_variant_new_fixed_array(G_VARIANT_TYPE("(ddd)"), shares->data, shares->len,
                                                 sizeof(Share)));
}

static void read_undecided(DpChaoticShare *self, const Model *model, double counts[ENERGIES])
{
    g_autofree char *key = note_model_key(NOTE_UNDECIDED, model);
    g_autoptr(GVariant) note = dp_notes_get_value(self->base.notes, key, "ad");
    gsize length = 0;
    const double *stored = note ? g_variant_get_fixed_array(note, &length, sizeof *stored) : NULL;
    for (gsize i = 0; i < ENERGIES; i++)
        counts[i] = i < length ? stored[i] : 0;
}

static void add_undecided(DpChaoticShare *self, guint map, size_t count)
{
    double counts[ENERGIES];
    read_undecided(self, &self->task.model, counts);
    counts[map] += (double)count;
    g_autofree char *key = note_model_key(NOTE_UNDECIDED, &self->task.model);
    dp_notes_set_value(
        self->base.notes, key,
        g_variant_new_fixed_array(G_VARIANT_TYPE_DOUBLE, counts, ENERGIES, sizeof *counts));
}

GArray *dp_chaotic_share_get(DpChaoticShare *self)
{
    return read_shares(self, dp_map_get_model(dp_analysis_get_map(&self->base)));
}

char *dp_chaotic_share_describe_doubt(DpChaoticShare *self)
{
    double undecided[ENERGIES], largest = 0;
    read_undecided(self, dp_map_get_model(dp_analysis_get_map(&self->base)), undecided);
    g_autoptr(GArray) shares = dp_chaotic_share_get(self);
    char *worst = NULL;
    for (guint i = 0; i < shares->len; i++) {
        const Share *share = &g_array_index(shares, Share, i);
        char *doubt = undecided[i] > largest * share->samples
                          ? share_describe_doubt(dp_round_to_digits(share->energy, 3), share->share,
                                                 share->samples, undecided[i])
                          : NULL;
        if (doubt) {
            g_free(worst);
            worst = doubt;
            largest = undecided[i] / share->samples;
        }
    }
    return worst;
}

void dp_chaotic_share_measure(DpChaoticShare *self)
{
    const Model *model = dp_map_get_model(dp_analysis_get_map(&self->base));
    double upright = model_upright_energy(model);
    double lowest = LOWEST * (upright > 0 ? upright : model_energy_unit(model));
    self->task.model = *model;

    g_autoptr(GArray) shares = read_shares(self, model);
    while (shares->len < ENERGIES) {
        Share share = {.energy = lowest * pow(10, (double)shares->len / PER_DECADE)};
        g_array_append_val(shares, share);
    }
    write_shares(self, shares);
    for (guint i = 0; i < ENERGIES; i++)
        self->energies[i] = g_array_index(shares, Share, i).energy;
    batch_start(self->base.batch, share_task_count_parts(&self->task));
}

static void update(DpAnalysis *base)
{
    DpChaoticShare *self = DP_CHAOTIC_SHARE(base);
    if (!model_equal(&self->task.model, dp_map_get_model(dp_analysis_get_map(base))))
        batch_stop(base->batch);
}

static guint count_known(gpointer data, guint map)
{
    DpChaoticShare *self = data;
    g_autoptr(GArray) shares = read_shares(self, &self->task.model);
    return (guint)fmin(fmax(g_array_index(shares, Share, map).samples, 0), SAMPLES);
}

static gboolean collect(gpointer data, guint map, const LyapunovResult *results, guint count,
                        GError **error)
{
    DpChaoticShare *self = data;
    g_autoptr(GArray) shares = read_shares(self, &self->task.model);
    Share *share = &g_array_index(shares, Share, map);
    ChaosSummary summary = chaos_summarize(results, count);
    share->samples += count;
    share->share += (summary.share - share->share) * count / share->samples;
    if (summary.undecided > 0)
        add_undecided(self, map, summary.undecided);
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
    base->batch = SHARE_BATCH;
    base->task_offset = offsetof(DpChaoticShare, task);
    base->priority = ENGINE_BACKGROUND;
    base->actions = actions;
    base->action_count = G_N_ELEMENTS(actions);
    base->update = update;
}

static void dp_chaotic_share_init(DpChaoticShare *self)
{
    self->task = (ShareTask){.energies = self->energies,
                             .energy_count = ENERGIES,
                             .samples = SAMPLES,
                             .in_passes = TRUE,
                             .count_known = count_known,
                             .collect = collect,
                             .user_data = self};
}
