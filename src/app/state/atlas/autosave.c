#include "app/state/atlas/autosave.h"
#include "app/state/atlas/catalog-loader.h"
#include "app/state/atlas/point-loader.h"
#include "app/state/signals.h"
#include "base/failure.h"
#include "store/output.h"

#include <glib/gi18n.h>

/* Milliseconds. A change waits for at most one delay and two writes. */
enum {
    SAVE_DELAY = 500,
    RETRY_DELAY = 2000
};

struct _DpAutosave {
    GObject parent_instance;
    DpSelection *selection;
    DpDocument *document;
    DpNotifier *notifier;
    GSettings *settings;
    char *path, *save_error, *notice;
    gboolean offers_recomputing;

    /* All NULL until there is an atlas. */
    DpChangeTracker *tracker;
    DpIoQueue *queue;
    DpAtlasConnection *connection; /* used on the queue's thread alone */
    DpPointLoader *loader;
    DpCatalogLoader *catalog_loader; /* while it is at work, which counts as saving */

    guint timer;
    gboolean saving;       /* one write at a time, so that each builds on the one before */
    gboolean dirty;        /* something may have changed since the last change set */
    gboolean discarded;    /* until the next change */
    gboolean should_check; /* the file, even with nothing to write */
    gboolean has_followed; /* since the last save that was not its sequel */
    gboolean is_opening;
    gboolean is_lost; /* the file lacks what was saved in it */
};

G_DEFINE_FINAL_TYPE(DpAutosave, dp_autosave, G_TYPE_OBJECT)

static const char EXTENSION[] = ".atlas";

static guint changed_signal;

/* What the window shows of it */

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

static void set_path(DpAutosave *self, const char *path)
{
    g_autofree char *default_path = dp_autosave_make_default_path();
    g_settings_set(self->settings, "last", "^ay", g_str_equal(path, default_path) ? "" : path);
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

const char *dp_autosave_get_save_error(DpAutosave *self)
{
    return self->save_error;
}

/* NULL ends it. */
static void set_save_error(DpAutosave *self, const GError *error)
{
    g_autofree char *text = error ? g_utf8_make_valid(error->message, -1) : NULL;
    set_text(self, &self->save_error, text);
}

const char *dp_autosave_get_notice(DpAutosave *self)
{
    return self->notice;
}

static void set_notice(DpAutosave *self, const char *notice, gboolean offers_recomputing)
{
    g_autofree char *text = notice ? g_utf8_make_valid(notice, -1) : NULL;
    self->offers_recomputing = offers_recomputing;
    set_text(self, &self->notice, text);
}

void dp_autosave_set_notice(DpAutosave *self, const char *notice)
{
    set_notice(self, notice, FALSE);
}

gboolean dp_autosave_offers_recomputing(DpAutosave *self)
{
    return self->offers_recomputing;
}

/* Saving */

typedef struct {
    DpAutosave *autosave; /* for the main loop alone */
    DpAtlasConnection *connection;
    DpChangeSet *changes;
    char *target;      /* of a copy or a move */
    GPtrArray *unread; /* DpTrajectory, which the change set holds */
    gboolean is_stale;
} WriteRequest;

static void request_free(gpointer data)
{
    WriteRequest *request = data;
    dp_change_set_free(request->changes);
    g_ptr_array_unref(request->unread);
    g_free(request->target);
    g_free(request);
}

static gboolean on_timer(gpointer autosave)
{
    DP_AUTOSAVE(autosave)->timer = 0;
    dp_autosave_retry(autosave);
    return G_SOURCE_REMOVE;
}

static void schedule(DpAutosave *self)
{
    if ((self->dirty || self->should_check || self->save_error) && !self->timer && !self->saving)
        self->timer = g_timeout_add(self->save_error ? RETRY_DELAY : SAVE_DELAY, on_timer, self);
}

static void mark_dirty(DpAutosave *self)
{
    if (!self->tracker)
        return;
    self->dirty = TRUE;
    self->discarded = FALSE;
    schedule(self);
}

void dp_autosave_check_file(DpAutosave *self)
{
    self->should_check = TRUE;
    schedule(self);
}

static DpChangeSet *collect_changes(DpAutosave *self, gboolean whole)
{
    DpChangeSet *changes = dp_change_tracker_collect(self->tracker, whole);
    for (guint i = 0; i < changes->waiting->len; i++)
        dp_point_loader_load(self->loader, g_ptr_array_index(changes->waiting, i));
    return changes;
}

/* Takes the change set. `target` may be NULL. */
static void request_write(DpAutosave *self, const DpIoRequestKind *kind, DpChangeSet *changes,
                          const char *target)
{
    g_assert(!self->saving);
    WriteRequest *request = g_new(WriteRequest, 1);
    *request = (WriteRequest){self, self->connection, changes, g_strdup(target), g_ptr_array_new()};
    g_clear_handle_id(&self->timer, g_source_remove);
    self->dirty = self->should_check = FALSE;
    self->saving = TRUE;
    dp_io_queue_push(self->queue, kind, request, G_MAXINT);
}

static void end_saving(DpAutosave *self, const DpChangeSet *changes, const GError *error)
{
    g_assert(self->saving);
    if (!error)
        dp_change_tracker_mark_saved(self->tracker, changes);
    self->dirty |= error && !changes->is_empty;
    self->saving = FALSE;
}

static gboolean save(gpointer data, GError **error)
{
    WriteRequest *request = data;
    gboolean is_saved = dp_atlas_connection_write(request->connection, request->changes, error);
    request->is_stale = dp_atlas_connection_is_stale(request->connection);
    return is_saved;
}

static void load_catalog(DpAutosave *self);

static void on_saved(gpointer data, const GError *error)
{
    const WriteRequest *request = data;
    DpAutosave *self = request->autosave;
    end_saving(self, request->changes, error);
    if (request->is_stale && !self->has_followed) {
        load_catalog(self);
        return;
    }
    /* While another program keeps writing, the first cause says more than the latest. */
    if (!request->is_stale || !self->save_error)
        set_save_error(self, error);
    schedule(self);
}

static const DpIoRequestKind SAVE = {save, on_saved, request_free};

static void start_saving(DpAutosave *self, gboolean has_followed)
{
    g_autoptr(DpChangeSet) changes = collect_changes(self, FALSE);
    self->dirty = FALSE;
    self->has_followed = has_followed;
    if (!changes->is_empty || self->save_error || self->should_check || has_followed)
        request_write(self, &SAVE, g_steal_pointer(&changes), NULL);
}

void dp_autosave_retry(DpAutosave *self)
{
    if (self->tracker && !self->saving)
        start_saving(self, FALSE);
}

static void wait_for_saving(DpAutosave *self)
{
    while (self->saving) {
        if (self->catalog_loader)
            dp_catalog_loader_wait(self->catalog_loader);
        else
            dp_io_queue_wait(self->queue);
    }
}

static void save_and_wait(DpAutosave *self)
{
    self->should_check = TRUE;
    dp_autosave_retry(self);
    wait_for_saving(self);
}

gboolean dp_autosave_flush(DpAutosave *self)
{
    if (!self->tracker)
        return TRUE;
    wait_for_saving(self);
    save_and_wait(self); /* which may bring news of points that a change has to wait for */
    g_autoptr(DpChangeSet) first = collect_changes(self, FALSE);
    for (guint i = 0; i < first->waiting->len; i++)
        dp_point_loader_wait(self->loader, g_ptr_array_index(first->waiting, i));
    if (first->waiting->len > 0 || !first->is_empty)
        save_and_wait(self);

    if (self->is_lost && g_list_model_get_n_items(dp_document_get_maps(self->document)) > 0)
        return FALSE;
    g_autoptr(DpChangeSet) rest = self->save_error ? collect_changes(self, FALSE) : NULL;
    return !rest || !rest->has_work;
}

static gboolean copy(gpointer data, GError **error)
{
    WriteRequest *request = data;
    return save(request, error) &&
           dp_atlas_connection_copy(request->connection, request->target, error);
}

static void on_copied(gpointer data, const GError *error)
{
    const WriteRequest *request = data;
    DpAutosave *self = request->autosave;
    end_saving(self, request->changes, error);
    schedule(self);
    if (error) {
        g_autofree char *notice = g_strdup_printf(_("No copy was saved: %s"), error->message);
        dp_autosave_set_notice(self, notice);
        return;
    }
    g_autofree char *name = g_filename_display_basename(request->target);
    dp_notify(self->notifier, _("Saved as “%s”"), name);
}

static const DpIoRequestKind COPY = {copy, on_copied, request_free};

static gboolean move(gpointer data, GError **error)
{
    WriteRequest *request = data;
    return dp_atlas_connection_move(request->connection, request->changes, request->target,
                                    request->unread, error);
}

static void on_file_moved(gpointer data, const GError *error)
{
    const WriteRequest *request = data;
    DpAutosave *autosave = request->autosave;
    if (!error) {
        guint count = request->unread->len;
        g_autofree char *notice = g_strdup_printf(
            ngettext(
                "The points of %'u trajectory could not be read, so only its start was saved",
                "The points of %'u trajectories could not be read, so only their starts were saved",
                count),
            count);
        dp_autosave_set_notice(autosave, count > 0 ? notice : NULL);
        set_path(autosave, request->target);
        set_save_error(autosave, NULL);
        autosave->is_lost = FALSE;
    }
    on_copied(data, error);

    for (guint i = 0; !error && i < request->unread->len; i++) {
        DpTrajectory *trajectory = request->unread->pdata[i];
        if (!dp_trajectory_is_imported(trajectory) && dp_trajectory_is_loading(trajectory))
            dp_trajectory_restart(trajectory, dp_document_get_engine(autosave->document));
    }
}

static const DpIoRequestKind MOVE = {move, on_file_moved, request_free};

void dp_autosave_save_copy(DpAutosave *self, const char *path)
{
    g_autofree char *target = g_canonicalize_filename(path, NULL);
    dp_autosave_flush(self);
    gboolean moving = self->save_error != NULL;
    request_write(self, moving ? &MOVE : &COPY, collect_changes(self, moving), target);
}

/* Loading */

static void on_loaded(gpointer autosave, DpTrajectory *trajectory, const GError *error)
{
    mark_dirty(autosave); /* a removal may have waited for these points */
    if (error) {
        g_autofree char *notice =
            g_strdup_printf(_("Some points are missing from the map: %s"), error->message);
        set_notice(autosave, notice,
                   dp_autosave_offers_recomputing(autosave) ||
                       !dp_trajectory_is_imported(trajectory));
    }
}

/* Runs in a file that cannot be written may well be another program's. */
static void resume_runs(DpAutosave *self)
{
    GListModel *maps = dp_document_get_maps(self->document);
    for (guint i = 0; !self->save_error && i < g_list_model_get_n_items(maps); i++) {
        g_autoptr(DpMap) map = g_list_model_get_item(maps, i);
        for (guint j = 0; j < dp_map_get_size(map); j++) {
            DpTrajectory *trajectory = dp_map_get(map, j);
            PendulumOutcome outcome = dp_trajectory_get_outcome(trajectory);
            if (outcome != PENDULUM_NO_CROSSING && outcome != PENDULUM_DIVERGED)
                dp_trajectory_extend(trajectory, dp_document_get_engine(self->document),
                                     dp_trajectory_describe(trajectory).wanted, ENGINE_NORMAL);
        }
    }
}

static void on_catalog_loaded(gpointer autosave, const GError *error)
{
    DpAutosave *self = autosave;
    g_clear_pointer(&self->catalog_loader, dp_catalog_loader_free);
    self->saving = FALSE;
    self->is_lost = error != NULL;
    dp_document_set_incomplete(self->document, FALSE);
    if (error) {
        set_save_error(self, error);
        schedule(self);
        return;
    }
    dp_point_loader_load_map(self->loader, dp_selection_get_map(self->selection));
    if (self->is_opening)
        resume_runs(self);
    self->is_opening = FALSE;
    start_saving(self, TRUE);
}

static void load_catalog(DpAutosave *self)
{
    g_clear_handle_id(&self->timer, g_source_remove);
    self->saving = TRUE;
    self->catalog_loader = dp_catalog_loader_new(self->queue, self->connection, self->tracker,
                                                 self->document, on_catalog_loaded, self);
}

gboolean dp_autosave_is_reading(DpAutosave *self)
{
    return self->catalog_loader != NULL;
}

void dp_autosave_load_map(DpAutosave *self, DpMap *map)
{
    if (self->loader && dp_map_is_loading(map))
        dp_point_loader_load_map(self->loader, map);
}

void dp_autosave_sample(DpAutosave *self, DpMap *map, guint limit, GTask *task)
{
    dp_point_loader_sample(self->loader, map, limit, task);
}

/* Opening */

static void close_atlas(DpAutosave *self)
{
    g_clear_handle_id(&self->timer, g_source_remove);
    g_clear_pointer(&self->queue, dp_io_queue_free);
    g_clear_pointer(&self->catalog_loader, dp_catalog_loader_free);
    g_clear_pointer(&self->loader, dp_point_loader_free);
    g_clear_pointer(&self->connection, dp_atlas_connection_free);
    g_clear_pointer(&self->tracker, dp_change_tracker_free);
    self->saving = self->dirty = self->discarded = self->should_check = self->is_lost = FALSE;
}

/* Takes the connection. `contents` and `save_error` may be NULL. */
static void use_atlas(DpAutosave *self, const char *path, DpAtlasConnection *connection,
                      const DpAtlasContents *contents, const GError *save_error)
{
    close_atlas(self);
    self->connection = connection;
    self->queue = dp_io_queue_new();
    self->loader = dp_point_loader_new(self->queue, connection, on_loaded, self);
    self->tracker = dp_change_tracker_new(self->selection, contents);
    dp_point_loader_load_map(self->loader, dp_selection_get_map(self->selection));
    set_path(self, path);
    set_save_error(self, save_error);
    dp_autosave_set_notice(self, NULL);

    self->is_opening = contents && contents->is_partial;
    if (self->is_opening)
        load_catalog(self);
    else
        resume_runs(self);
    schedule(self);
}

static gboolean switch_to(DpAutosave *self, const char *path, gboolean may_create, GError **error)
{
    if (!dp_autosave_may_leave(self))
        return fail(error, FAILURE_FAILED,
                    _("The current work is not saved. Save it elsewhere first."));

    g_autoptr(GError) write_error = NULL;
    g_autoptr(DpAtlasConnection) connection = dp_atlas_connection_new(path, may_create);
    g_autoptr(DpAtlasContents) contents = dp_atlas_connection_open(connection, &write_error, error);
    if (contents)
        use_atlas(self, path, g_steal_pointer(&connection), contents, write_error);
    return contents != NULL;
}

gboolean dp_autosave_open(DpAutosave *self, const char *path, GError **error)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    if (output_is_same_file(self->path, absolute) && dp_autosave_flush(self) && !self->save_error)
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
        use_atlas(self, path, dp_atlas_connection_new(path, TRUE), NULL, error);
    if (last_error) {
        g_autofree char *notice =
            g_strdup_printf(_("This is the default atlas, because the last one did not open: %s"),
                            last_error->message);
        dp_autosave_set_notice(self, notice);
    }
}

gboolean dp_autosave_may_leave(DpAutosave *self)
{
    return self->discarded || dp_autosave_flush(self);
}

void dp_autosave_discard_unsaved(DpAutosave *self)
{
    self->discarded = TRUE;
}

/* The object */

static void finalize(GObject *object)
{
    DpAutosave *self = DP_AUTOSAVE(object);
    close_atlas(self);
    g_object_unref(self->selection);
    g_object_unref(self->settings);
    g_free(self->path);
    g_free(self->save_error);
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
}

static void on_map_selected(DpAutosave *self)
{
    if (self->tracker)
        dp_point_loader_load_map(self->loader, dp_selection_get_map(self->selection));
}

/* Watching must not keep the disk busy. */
static void on_moved(DpAutosave *self)
{
    if (!dp_player_get_playing(dp_selection_get_player(self->selection)))
        mark_dirty(self);
}

DpAutosave *dp_autosave_new(DpSelection *selection, GSettings *preferences, DpNotifier *notifier)
{
    DpAutosave *self = g_object_new(DP_TYPE_AUTOSAVE, NULL);
    self->selection = g_object_ref(selection);
    self->document = dp_selection_get_document(selection);
    self->notifier = notifier;
    self->settings = g_settings_get_child(preferences, "atlas");

    dp_observe(self->document, "changed", mark_dirty, self);
    dp_observe(selection, "notify::map", on_map_selected, self);
    dp_observe(selection, "notify", mark_dirty, self);
    dp_observe(dp_document_get_notes(self->document), "changed", mark_dirty, self);
    dp_observe(dp_selection_get_player(selection), "moved", on_moved, self);
    return self;
}
