#include "app/state/workspace/zoom-history.h"
#include "app/state/zoom-steps.h"

/* The note has a map's zoom steps. By the last it is known to be up to date. */
#define NOTE "zoom-history"
#define HISTORY_TYPE "a(dddd)"

enum {
    MAX_KEPT_STEPS = 100
};

static DpNotes *get_notes(DpSelection *selection)
{
    return dp_document_get_notes(dp_selection_get_document(selection));
}

static Viewport get_view(GVariant *history, gsize index)
{
    Viewport view;
    g_variant_get_child(history, index, "(dddd)", &view.x_min, &view.x_max, &view.y_min,
                        &view.y_max);
    return view;
}

/* A map that has just been opened knows only the one step back to its whole view. */
static void restore(DpSelection *selection)
{
    DpMap *map = dp_selection_get_map(selection);
    GArray *steps = dp_map_get_zoom_steps(map);
    if (steps->len != 1)
        return;
    g_autofree char *key = dp_map_make_note_key(map, NOTE);
    g_autoptr(GVariant) history = dp_notes_get_value(get_notes(selection), key, HISTORY_TYPE);
    gsize count = history ? g_variant_n_children(history) : 0;
    Viewport last = count > 0 ? get_view(history, count - 1) : (Viewport){0};
    if (!viewport_equal(&last, dp_map_get_viewport(map)))
        return;

    Viewport whole = dp_map_get_whole_view(map);
    g_array_set_size(steps, 0);
    for (gsize i = 0; i + 1 < count; i++) {
        Viewport view = get_view(history, i);
        if (dp_zoom_step_is_valid(&view) && (i > 0 || !viewport_equal(&view, &whole)))
            dp_zoom_steps_add(steps, viewport_confine(&view, &whole), TRUE);
    }
    dp_zoom_steps_add(steps, last, TRUE);
}

static void on_zoomed(DpSelection *selection, DpMap *map)
{
    restore(selection);
    GArray *steps = dp_map_get_zoom_steps(map);
    g_autofree char *key = dp_map_make_note_key(map, NOTE);
    if (steps->len <= 1) {
        dp_notes_set(get_notes(selection), key, NULL);
        return;
    }
    guint count = MIN(steps->len, MAX_KEPT_STEPS);
    const Viewport *first = &g_array_index(steps, Viewport, steps->len - count);
    dp_notes_set_value(
        get_notes(selection), key,
        g_variant_new_fixed_array(G_VARIANT_TYPE("(dddd)"), first, count, sizeof *first));
}

GObject *dp_zoom_history_new(DpSelection *selection)
{
    GSignalGroup *map_signals = g_signal_group_new(DP_TYPE_MAP);
    g_signal_group_connect_swapped(map_signals, "zoomed", G_CALLBACK(on_zoomed), selection);
    g_signal_connect_swapped(map_signals, "bind", G_CALLBACK(restore), selection);
    g_object_bind_property(selection, "map", map_signals, "target", G_BINDING_SYNC_CREATE);
    return G_OBJECT(map_signals);
}
