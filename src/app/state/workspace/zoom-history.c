#include "app/state/workspace/zoom-history.h"
#include "base/number.h"
#include "tasks/notes.h"

#include <math.h>

/* The note has the earlier views and then the current one, by which it is known to be up to date.
 */
#define HISTORY_TYPE "a(dddd)"

enum {
    MAX_KEPT_STEPS = 100
};

static char *make_key(DpMap *map)
{
    char energy[NUMBER_TEXT_SIZE];
    number_format(dp_map_get_energy(map), energy);
    g_autofree char *prefix = g_strconcat("zoom-history ", energy, NULL);
    return note_model_key(prefix, dp_map_get_model(map));
}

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
    GArray *earlier = dp_map_get_earlier_views(map);
    if (earlier->len != 1)
        return;
    g_autofree char *key = make_key(map);
    g_autoptr(GVariant) history = dp_notes_get_value(get_notes(selection), key, HISTORY_TYPE);
    gsize count = history ? g_variant_n_children(history) : 0;
    Viewport last = count > 0 ? get_view(history, count - 1) : (Viewport){0};
    if (!viewport_equal(&last, dp_map_get_viewport(map)))
        return;

    Viewport whole = dp_map_get_whole_view(map);
    g_array_set_size(earlier, 0);
    for (gsize i = 0; i + 1 < count; i++) {
        Viewport view = get_view(history, i);
        double width = view.x_max - view.x_min, height = view.y_max - view.y_min;
        if (width > 0 && height > 0 && isfinite(width * height)) {
            view = viewport_confine(&view, &whole);
            g_array_append_val(earlier, view);
        }
    }
}

static void add_view(GVariantBuilder *history, const Viewport *view)
{
    g_variant_builder_add(history, "(dddd)", view->x_min, view->x_max, view->y_min, view->y_max);
}

static void on_zoomed(DpSelection *selection, DpMap *map)
{
    restore(selection);
    GArray *earlier = dp_map_get_earlier_views(map);
    g_autofree char *key = make_key(map);
    if (earlier->len <= 1) {
        dp_notes_set(get_notes(selection), key, NULL);
        return;
    }
    GVariantBuilder history = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE(HISTORY_TYPE));
    for (guint i = earlier->len - MIN(earlier->len, MAX_KEPT_STEPS); i < earlier->len; i++)
        add_view(&history, &g_array_index(earlier, Viewport, i));
    add_view(&history, dp_map_get_viewport(map));
    dp_notes_set_value(get_notes(selection), key, g_variant_builder_end(&history));
}

GObject *dp_zoom_history_new(DpSelection *selection)
{
    GSignalGroup *map_signals = g_signal_group_new(DP_TYPE_MAP);
    g_signal_group_connect_swapped(map_signals, "zoomed", G_CALLBACK(on_zoomed), selection);
    g_signal_connect_swapped(map_signals, "bind", G_CALLBACK(restore), selection);
    g_object_bind_property(selection, "map", map_signals, "target", G_BINDING_SYNC_CREATE);
    return G_OBJECT(map_signals);
}
