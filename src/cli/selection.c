#include "cli/selection.h"
#include "base/failure.h"

#include <math.h>

enum {
    NEAREST_MAPS = 5
};

const Option SELECTION_OPTIONS[] = {
    {"--energy", "E", "Only the maps of this energy"},
    {"--map", "N", "Only the map in row N of `pendulum info`"},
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

static gboolean keep_energy(Selection *selection, const char *text, GError **error)
{
    double energy = 0;
    if (!parse_number("--energy", text, &energy, error))
        return FALSE;
    guint first = 0, end = selection->maps->len;
    while (first < end && distance(selection, first, energy) > SELECTION_ENERGY_MATCH * energy)
        first++;
    while (first < end && distance(selection, end - 1, energy) > SELECTION_ENERGY_MATCH * energy)
        end--;
    if (first == end)
        return fail_no_such_energy(selection, text, energy, error);
    g_array_remove_range(g_array_set_size(selection->maps, end), 0, first);
    return TRUE;
}

static gboolean keep_row(Selection *selection, const char *text, GError **error)
{
    guint64 row = 1;
    if (!parse_count("--map", text, selection->maps->len, &row, error))
        return FALSE;
    g_array_remove_range(g_array_set_size(selection->maps, (guint)row), 0, (guint)row - 1);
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
    if ((map && !keep_row(selection, map, error)) ||
        (energy && !keep_energy(selection, energy, error)))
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
