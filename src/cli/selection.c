#include "cli/selection.h"
#include "base/failure.h"

#include <math.h>

enum {
    NEAREST_MAPS = 5
};

static const double ENERGY_MATCH = 1e-9; /* relative */

const Option SELECTION_OPTIONS[] = {
    {"--energy", "E[,E…]", "Only the maps of these energies"},
    {"--map", "N[,N…]", "Only the maps in these rows of `pendulum info`"},
    {0},
};

static double distance(const Selection *selection, guint index, double energy)
{
    return fabs(selection_map(selection, index)->energy - energy);
}

static gboolean fail_no_such_energy(const Selection *selection, const char *text, double energy,
                                    GError **error)
{
    guint first = 0, count = MIN(selection->maps->len, NEAREST_MAPS);
    while (first + count < selection->maps->len &&
           distance(selection, first + count, energy) <= distance(selection, first, energy))
        first++;
    g_autoptr(GString) nearest = g_string_new(NULL);
    for (guint i = first; i < first + count; i++)
        g_string_append_printf(nearest, "%s%.12g", i > first ? ", " : "",
                               selection_map(selection, i)->energy);
    return fail(error, FAILURE_BAD_INPUT, "%s has no map of energy %s; the nearest: %s",
                atlas_path(selection->atlas), text, nearest->str);
}

/* Marks the maps that one value chooses. */
typedef gboolean Chooser(const Selection *selection, const char *text, gboolean *chosen,
                         GError **error);

static gboolean choose_energy(const Selection *selection, const char *text, gboolean *chosen,
                              GError **error)
{
    double energy = 0;
    if (!parse_number("--energy", text, &energy, error))
        return FALSE;
    gboolean found = FALSE;
    for (guint i = 0; i < selection->maps->len; i++) {
        if (distance(selection, i, energy) <= ENERGY_MATCH * energy)
            found = chosen[i] = TRUE;
    }
    return found || fail_no_such_energy(selection, text, energy, error);
}

static gboolean choose_row(const Selection *selection, const char *text, gboolean *chosen,
                           GError **error)
{
    guint64 row = 1;
    if (!parse_count("--map", text, selection->maps->len, &row, error))
        return FALSE;
    chosen[row - 1] = TRUE;
    return TRUE;
}

static gboolean keep_maps(Selection *selection, const char *list, Chooser *choose, GError **error)
{
    g_auto(GStrv) texts = g_strsplit(list, ",", -1);
    g_autofree gboolean *chosen = g_new0(gboolean, selection->maps->len);
    for (guint i = 0; i == 0 || texts[i]; i++) {
        if (!choose(selection, texts[i] ? texts[i] : "", chosen, error))
            return FALSE;
    }
    guint kept = 0;
    for (guint i = 0; i < selection->maps->len; i++) {
        if (chosen[i])
            g_array_index(selection->maps, AtlasMap, kept++) = *selection_map(selection, i);
    }
    g_array_set_size(selection->maps, kept);
    return TRUE;
}

/* Moves the others to the end, where the array frees them. */
static void keep_trajectories_of_maps(Selection *selection)
{
    g_autoptr(GHashTable) ids = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (guint i = 0; i < selection->maps->len; i++)
        g_hash_table_add(ids, (gpointer)&selection_map(selection, i)->id);

    AtlasTrajectory *all = (AtlasTrajectory *)selection->trajectories->data;
    guint kept = 0;
    for (guint i = 0; i < selection->trajectories->len; i++) {
        if (g_hash_table_contains(ids, &all[i].map)) {
            AtlasTrajectory other = all[kept];
            all[kept++] = all[i];
            all[i] = other;
        }
    }
    g_array_set_size(selection->trajectories, kept);
}

gboolean selection_open(Selection *selection, AtlasAccess access, const Options *options,
                        GError **error)
{
    const char *path = options_paths(options)[0];
    const char *map = option_text(options, "--map"), *energy = option_text(options, "--energy");
    selection->atlas = atlas_open(path, access, error);
    selection->maps = selection->atlas ? atlas_list_maps(selection->atlas, error) : NULL;
    if (!selection->maps)
        return FALSE;
    if (selection->maps->len == 0 && (map || energy))
        return fail(error, FAILURE_BAD_INPUT, "%s has no maps to choose from", path);
    if ((map && !keep_maps(selection, map, choose_row, error)) ||
        (energy && !keep_maps(selection, energy, choose_energy, error)))
        return FALSE;

    selection->trajectories = atlas_list_trajectories(selection->atlas, 0, error);
    if (selection->trajectories)
        keep_trajectories_of_maps(selection);
    return selection->trajectories != NULL;
}

void selection_clear(Selection *selection)
{
    g_clear_pointer(&selection->trajectories, g_array_unref);
    g_clear_pointer(&selection->maps, g_array_unref);
    g_clear_pointer(&selection->atlas, atlas_close);
}
