#include "app/state/live/named-views.h"
#include "app/state/actions.h"
#include "app/state/signals.h"
#include "base/failure.h"

#include <glib/gi18n.h>

struct _DpNamedViews {
    GObject parent_instance;
    DpSelection *selection;
    DpFractal *fractal;
    DpNotifier *notifier;
    DpNotes *notes;
    GActionMap *actions;
    GArray *named;
};

G_DEFINE_FINAL_TYPE(DpNamedViews, dp_named_views, G_TYPE_OBJECT)

static guint changed_signal;

gboolean dp_named_views_zoom_to(DpNamedViews *self, const Viewport *view, GError **error)
{
    if (!(view->x_min < view->x_max && view->y_min < view->y_max))
        return fail(error, FAILURE_BAD_INPUT,
                    _("Left must be less than right, and bottom less than top"));
    DpMap *map = dp_selection_get_map(self->selection);
    gboolean on_fractal = dp_fractal_get_active(self->fractal);
    Viewport whole =
        on_fractal ? *dp_fractal_get_whole_view(self->fractal) : dp_map_get_whole_view(map);
    Viewport inside = viewport_intersect(view, &whole);
    if (!(inside.x_min < inside.x_max && inside.y_min < inside.y_max))
        return fail(error, FAILURE_BAD_INPUT, _("That view lies outside the map"));
    inside = viewport_confine(&inside, &whole);
    if (on_fractal)
        dp_fractal_zoom_to(self->fractal, &inside, TRUE);
    else
        dp_map_zoom_to(map, &inside, TRUE);
    return TRUE;
}

static GVariant *get_note(DpNamedViews *self)
{
    GVariant *note = dp_notes_get_value(self->notes, NOTE_VIEWS, "a" NAMED_VIEW_TYPE);
    return note ? note : g_variant_ref_sink(g_variant_new("a" NAMED_VIEW_TYPE, NULL));
}

/* A view that cannot be read, as one of a later release may be, is not listed but stays. */
static void on_note_changed(DpNamedViews *self, const char *key)
{
    if (!g_str_equal(key, NOTE_VIEWS))
        return;
    g_array_unref(self->named);
    self->named = named_views_from_notes(dp_notes_get_all(self->notes));
    g_signal_emit(self, changed_signal, 0);
}

/* Drops the view of this name, and adds `added` unless it is NULL. */
static void replace(DpNamedViews *self, const char *name, GVariant *added)
{
    g_autoptr(GVariant) note = get_note(self);
    GVariantBuilder views = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" NAMED_VIEW_TYPE));
    for (gsize i = 0; i < g_variant_n_children(note); i++) {
        g_autoptr(GVariant) value = g_variant_get_child_value(note, i);
        const char *other;
        g_variant_get_child(value, 0, "&s", &other);
        if (!g_str_equal(name, other))
            g_variant_builder_add_value(&views, value);
    }
    if (added)
        g_variant_builder_add_value(&views, added);
    dp_notes_set_value(self->notes, NOTE_VIEWS, g_variant_builder_end(&views));
}

void dp_named_views_keep(DpNamedViews *self, const char *name)
{
    DpMap *map = dp_selection_get_map(self->selection);
    const Model *model = dp_map_get_model(map);
    const Viewport *view = dp_map_get_viewport(map);
    GVariantBuilder parameters = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a{sd}"));
    for (int i = 0; i < MODEL_PARAMETER_COUNT; i++) {
        if (model_lists_parameter(model, i))
            g_variant_builder_add(&parameters, "{sd}", MODEL_PARAMETERS[i].name,
                                  model_get(model, i));
    }
    replace(self, name,
            g_variant_new(NAMED_VIEW_TYPE, name, &parameters, model->section,
                          dp_map_get_energy(map), view->x_min, view->x_max, view->y_min,
                          view->y_max));
}

void dp_named_views_forget(DpNamedViews *self, guint index)
{
    replace(self, g_array_index(self->named, NamedView, index).name, NULL);
}

void dp_named_views_visit(DpNamedViews *self, guint index)
{
    NamedView view = g_array_index(self->named, NamedView, index);
    g_autoptr(DpMap) map = dp_document_ensure_map(dp_selection_get_document(self->selection),
                                                  &view.model, view.energy);
    if (map != dp_selection_get_map(self->selection))
        dp_selection_set_map(self->selection, map);
    dp_named_views_zoom_to(self, &view.viewport, NULL);
}

const GArray *dp_named_views_get_all(DpNamedViews *self)
{
    return self->named;
}

static void zoom_to(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    DpNamedViews *self = data;
    Viewport view;
    g_variant_get(parameter, "(dddd)", &view.x_min, &view.x_max, &view.y_min, &view.y_max);
    g_autoptr(GError) error = NULL;
    if (!dp_named_views_zoom_to(self, &view, &error))
        dp_notify(self->notifier, "%s", error->message);
}

static void update_actions(DpNamedViews *self)
{
    dp_action_enable(self->actions, "zoom-to", dp_selection_get_active(self->selection));
}

void dp_named_views_add_actions(DpNamedViews *self, GActionMap *map)
{
    static const GActionEntry ENTRIES[] = {{"zoom-to", zoom_to, "(dddd)"}};
    self->actions = dp_actions_new(map, ENTRIES, G_N_ELEMENTS(ENTRIES), self);
    dp_observe(self->selection, "notify::active", update_actions, self);
    update_actions(self);
}

static void finalize(GObject *object)
{
    DpNamedViews *self = DP_NAMED_VIEWS(object);
    g_array_unref(self->named);
    g_clear_object(&self->actions);
    g_object_unref(self->fractal);
    g_object_unref(self->selection);
    G_OBJECT_CLASS(dp_named_views_parent_class)->finalize(object);
}

static void dp_named_views_class_init(DpNamedViewsClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    changed_signal = dp_signal_new(klass, "changed");
}

static void dp_named_views_init(DpNamedViews *self)
{
    self->named = named_views_from_notes(NULL);
}

DpNamedViews *dp_named_views_new(DpSelection *selection, DpFractal *fractal, DpNotifier *notifier)
{
    DpNamedViews *self = g_object_new(DP_TYPE_NAMED_VIEWS, NULL);
    self->selection = g_object_ref(selection);
    self->fractal = g_object_ref(fractal);
    self->notifier = notifier;
    self->notes = dp_document_get_notes(dp_selection_get_document(selection));
    dp_observe(self->notes, "changed", on_note_changed, self);
    on_note_changed(self, NOTE_VIEWS);
    return self;
}
