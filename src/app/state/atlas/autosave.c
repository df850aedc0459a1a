#include "app/state/atlas/autosave-private.h"
#include "app/state/signals.h"
#include "base/failure.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE(DpAutosave, dp_autosave, G_TYPE_OBJECT)

static const char EXTENSION[] = ".atlas";

static guint changed_signal;

static void close_atlas(DpAutosave *self)
{
    g_clear_handle_id(&self->timer, g_source_remove);
    g_clear_pointer(&self->io_queue, dp_io_queue_free);
    g_clear_pointer(&self->volume, dp_atlas_connection_free);
    g_clear_pointer(&self->change_tracker, dp_change_tracker_free);
    g_hash_table_remove_all(self->loading);
    self->saving = self->stale = self->given_up = FALSE;
}

static void finalize(GObject *object)
{
    DpAutosave *self = DP_AUTOSAVE(object);
    close_atlas(self);
    g_hash_table_unref(self->loading);
    g_object_unref(self->selection);
    g_object_unref(self->settings);
    g_free(self->path);
    g_free(self->trouble);
    g_free(self->notice);
    G_OBJECT_CLASS(dp_autosave_parent_class)->finalize(object);
}

static void dp_autosave_class_init(DpAutosaveClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    changed_signal = dp_signal_new(klass, "changed");
}

static void dp_autosave_init(DpAutosave *self)
{
    self->loading = g_hash_table_new(NULL, NULL);
}

static void watch_map(DpAutosave *self, DpMap *map)
{
    g_signal_handlers_disconnect_by_data(map, self);
    dp_observe(map, "changed", dp_autosave_note_change, self);
}

static void on_maps_changed(DpAutosave *self, guint position, guint removed, guint added,
                            GListModel *maps)
{
    for (guint i = position; i < position + added; i++) {
        g_autoptr(DpMap) map = g_list_model_get_item(maps, i);
        watch_map(self, map);
    }
    dp_autosave_note_change(self);
}

static void on_map_shown(DpAutosave *self)
{
    watch_map(self, dp_selection_get_map(self->selection));
    if (self->change_tracker)
        dp_autosave_load_shown_map(self);
}

/* Watching must not keep the disk busy. */
static void on_moved(DpAutosave *self)
{
    if (!dp_player_get_playing(dp_selection_get_player(self->selection)))
        dp_autosave_note_change(self);
}

DpAutosave *dp_autosave_new(DpSelection *selection, GSettings *preferences, DpNotifier *notifier)
{
    DpAutosave *self = g_object_new(DP_TYPE_AUTOSAVE, NULL);
    self->selection = g_object_ref(selection);
    self->notifier = notifier;
    self->settings = g_settings_get_child(preferences, "atlas");

    dp_observe(dp_document_get_maps(dp_selection_get_document(selection)), "items-changed",
               on_maps_changed, self);
    dp_observe(selection, "notify::map", on_map_shown, self);
    dp_observe(selection, "notify", dp_autosave_note_change, self);
    dp_observe(dp_document_get_notes(dp_selection_get_document(selection)), "changed",
               dp_autosave_note_change, self);
    dp_observe(dp_selection_get_player(selection), "moved", on_moved, self);
    return self;
}

static void set_text(DpAutosave *self, char **field, const char *text)
{
    if (g_strcmp0(*field, text) == 0)
        return;
    g_free(*field);
    *field = g_strdup(text);
    g_signal_emit(self, changed_signal, 0);
}

const char *dp_autosave_get_path(DpAutosave *self)
{
    return self->path;
}

void dp_autosave_set_path(DpAutosave *self, const char *path)
{
    g_autofree char *usual = dp_autosave_make_default_path();
    g_settings_set(self->settings, "last", "^ay", g_str_equal(path, usual) ? "" : path);
    set_text(self, &self->path, path);
}

char *dp_autosave_make_name(DpAutosave *self)
{
    char *name = g_filename_display_basename(self->path ? self->path : "");
    if (g_str_has_suffix(name, EXTENSION) && !g_str_equal(name, EXTENSION))
        name[strlen(name) - strlen(EXTENSION)] = '\0';
    return name;
}

char *dp_autosave_make_default_path(void)
{
    return g_build_filename(g_get_user_data_dir(), "double-pendulum", "Default.atlas", NULL);
}

const char *dp_autosave_get_trouble(DpAutosave *self)
{
    return self->trouble;
}

void dp_autosave_set_trouble(DpAutosave *self, const GError *error)
{
    g_autofree char *text = error ? g_utf8_make_valid(error->message, -1) : NULL;
    set_text(self, &self->trouble, text);
}

const char *dp_autosave_get_notice(DpAutosave *self)
{
    return self->notice;
}

void dp_autosave_set_notice(DpAutosave *self, const char *notice)
{
    g_autofree char *text = notice ? g_utf8_make_valid(notice, -1) : NULL;
    set_text(self, &self->notice, text);
}

static void resume_runs(DpAutosave *self, DpMap *map)
{
    for (guint i = 0; i < dp_map_get_size(map); i++) {
        DpTrajectory *trajectory = dp_map_get(map, i);
        PendulumOutcome outcome = dp_trajectory_get_outcome(trajectory);
        if (outcome != PENDULUM_NO_CROSSING && outcome != PENDULUM_DIVERGED)
            dp_trajectory_extend(trajectory,
                                 dp_document_get_engine(dp_selection_get_document(self->selection)),
                                 dp_trajectory_describe(trajectory).wanted, ENGINE_NORMAL);
    }
}

/* Takes the volume. The catalogue and the trouble may be NULL. */
static void take_over(DpAutosave *self, const char *path, DpAtlasConnection *volume,
                      const DpCatalogue *catalogue, const GError *trouble)
{
    close_atlas(self);
    self->volume = volume;
    self->io_queue = dp_io_queue_new(self);
    self->change_tracker = dp_change_tracker_new(self->selection, catalogue);
    dp_autosave_load_shown_map(self);
    dp_autosave_set_path(self, path);
    dp_autosave_set_trouble(self, trouble);
    dp_autosave_set_notice(self, NULL);

    /* Runs in a file that cannot be written may well be another program's. */
    GListModel *maps = dp_document_get_maps(dp_selection_get_document(self->selection));
    for (guint i = 0; !trouble && i < g_list_model_get_n_items(maps); i++) {
        g_autoptr(DpMap) map = g_list_model_get_item(maps, i);
        resume_runs(self, map);
    }
}

static gboolean switch_to(DpAutosave *self, const char *path, gboolean may_create, GError **error)
{
    if (!dp_autosave_may_leave(self))
        return fail(error, FAILURE_FAILED,
                    _("The work on show is not saved. Save it elsewhere first."));

    g_autoptr(GError) obstacle = NULL;
    g_autoptr(DpAtlasConnection) volume = dp_atlas_connection_new(path, may_create);
    g_autoptr(DpCatalogue) catalogue = dp_atlas_connection_open(volume, &obstacle, error);
    if (catalogue)
        take_over(self, path, g_steal_pointer(&volume), catalogue, obstacle);
    return catalogue != NULL;
}

static char *identify(const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFileInfo) info = g_file_query_info(file, G_FILE_ATTRIBUTE_ID_FILE, 0, NULL, NULL);
    return info ? g_file_info_get_attribute_as_string(info, G_FILE_ATTRIBUTE_ID_FILE) : NULL;
}

static gboolean is_open(DpAutosave *self, const char *path)
{
    g_autofree char *mine = self->path ? identify(self->path) : NULL;
    g_autofree char *other = identify(path);
    return mine && g_strcmp0(mine, other) == 0;
}

gboolean dp_autosave_open(DpAutosave *self, const char *path, GError **error)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    if (is_open(self, absolute) && dp_autosave_flush(self) && !self->trouble)
        return TRUE;
    return switch_to(self, absolute, FALSE, error);
}

gboolean dp_autosave_create(DpAutosave *self, const char *path, GError **error)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *name = g_filename_display_name(absolute);
    if (g_file_test(absolute, G_FILE_TEST_EXISTS))
        return fail(error, FAILURE_BAD_INPUT,
                    _("%s exists, and a new atlas replaces nothing. Choose another name."), name);
    return switch_to(self, absolute, TRUE, error);
}

void dp_autosave_resume(DpAutosave *self)
{
    g_autofree char *last = NULL;
    g_settings_get(self->settings, "last", "^ay", &last);
    g_autoptr(GError) last_error = NULL;
    if (*last && dp_autosave_open(self, last, &last_error))
        return;

    g_autofree char *path = dp_autosave_make_default_path();
    g_autoptr(GError) error = NULL;
    if (!switch_to(self, path, TRUE, &error))
        take_over(self, path, dp_atlas_connection_new(path, TRUE), NULL, error);
    if (last_error) {
        g_autofree char *notice =
            g_strdup_printf(_("This is the default atlas, because the last one did not open: %s"),
                            last_error->message);
        dp_autosave_set_notice(self, notice);
    }
}

gboolean dp_autosave_may_leave(DpAutosave *self)
{
    return self->given_up || dp_autosave_flush(self);
}

void dp_autosave_give_up_unsaved(DpAutosave *self)
{
    self->given_up = TRUE;
}
