/* Saving: continuously, at once, and elsewhere. */
#include "app/state/atlas/autosave-private.h"

#include <glib/gi18n.h>

/* Milliseconds. A change waits for at most one delay and two writes. */
enum {
    SAVE_DELAY = 500,
    RETRY_DELAY = 2000
};

typedef struct {
    DpAtlasConnection *volume;
    DpChangeSet *draft;
    char *target; /* of a copy or a move */
    guint unread;
} Writing;

static void writing_free(gpointer data)
{
    Writing *writing = data;
    dp_change_set_free(writing->draft);
    g_free(writing->target);
    g_free(writing);
}

static gboolean on_timer(gpointer autosave)
{
    DP_AUTOSAVE(autosave)->timer = 0;
    dp_autosave_retry(autosave);
    return G_SOURCE_REMOVE;
}

static void schedule(DpAutosave *self)
{
    if (self->stale && !self->timer && !self->saving)
        self->timer = g_timeout_add(self->trouble ? RETRY_DELAY : SAVE_DELAY, on_timer, self);
}

void dp_autosave_note_change(DpAutosave *self)
{
    if (!self->change_tracker)
        return;
    self->stale = TRUE;
    self->given_up = FALSE;
    schedule(self);
}

static DpChangeSet *make_draft(DpAutosave *self, gboolean whole)
{
    DpChangeSet *draft = dp_change_tracker_draft(self->change_tracker, whole);
    for (guint i = 0; i < draft->waiting->len; i++)
        dp_autosave_load(self, g_ptr_array_index(draft->waiting, i));
    return draft;
}

/* Takes the draft. `target` may be NULL. */
static void send_draft(DpAutosave *self, const DpIoRequest *request, DpChangeSet *draft,
                       const char *target)
{
    Writing *writing = g_new(Writing, 1);
    *writing = (Writing){self->volume, draft, .target = g_strdup(target)};
    g_clear_handle_id(&self->timer, g_source_remove);
    self->stale = FALSE;
    self->saving = TRUE;
    dp_io_queue_send(self->io_queue, request, writing, G_MAXINT);
}

static void end_saving(DpAutosave *self, const DpChangeSet *draft, const GError *error)
{
    if (!error)
        dp_change_tracker_settle(self->change_tracker, draft);
    self->stale |= error && !draft->is_empty;
    self->saving = FALSE;
}

static gboolean save(gpointer data, GError **error)
{
    Writing *writing = data;
    return dp_atlas_connection_write(writing->volume, writing->draft, error);
}

static void on_saved(gpointer autosave, gpointer data, const GError *error)
{
    end_saving(autosave, ((Writing *)data)->draft, error);
    dp_autosave_set_trouble(autosave, error);
    schedule(autosave);
}

static const DpIoRequest SAVE = {save, on_saved, writing_free};

void dp_autosave_retry(DpAutosave *self)
{
    if (!self->change_tracker || self->saving)
        return;
    g_autoptr(DpChangeSet) draft = make_draft(self, FALSE);
    self->stale = FALSE;
    if (!draft->is_empty || self->trouble)
        send_draft(self, &SAVE, g_steal_pointer(&draft), NULL);
}

static void wait_for_saving(DpAutosave *self)
{
    while (self->saving)
        dp_io_queue_wait(self->io_queue);
}

gboolean dp_autosave_flush(DpAutosave *self)
{
    if (!self->change_tracker)
        return TRUE;
    wait_for_saving(self);
    g_autoptr(DpChangeSet) first = make_draft(self, FALSE);
    for (guint i = 0; i < first->waiting->len; i++) {
        while (g_hash_table_contains(self->loading, g_ptr_array_index(first->waiting, i)))
            dp_io_queue_wait(self->io_queue);
    }
    dp_autosave_retry(self);
    wait_for_saving(self);

    g_autoptr(DpChangeSet) rest = self->trouble ? make_draft(self, FALSE) : NULL;
    return !rest || !rest->has_work;
}

static gboolean copy(gpointer data, GError **error)
{
    Writing *writing = data;
    return save(writing, error) &&
           dp_atlas_connection_copy(writing->volume, writing->target, error);
}

static void on_copied(gpointer autosave, gpointer data, const GError *error)
{
    DpAutosave *self = autosave;
    end_saving(self, ((Writing *)data)->draft, error);
    schedule(self);
    if (error) {
        g_autofree char *notice = g_strdup_printf(_("No copy was saved: %s"), error->message);
        dp_autosave_set_notice(self, notice);
        return;
    }
    g_autofree char *name = g_filename_display_basename(((Writing *)data)->target);
    dp_notify(self->notifier, _("Saved as “%s”"), name);
}

static const DpIoRequest COPY = {copy, on_copied, writing_free};

static gboolean move(gpointer data, GError **error)
{
    Writing *writing = data;
    return dp_atlas_connection_move(writing->volume, writing->draft, writing->target,
                                    &writing->unread, error);
}

static void on_moved(gpointer autosave, gpointer data, const GError *error)
{
    const Writing *writing = data;
    if (!error) {
        g_autofree char *notice = g_strdup_printf(
            ngettext(
                "The points of %'u trajectory could not be read, so only its start was saved",
                "The points of %'u trajectories could not be read, so only their starts were saved",
                writing->unread),
            writing->unread);
        dp_autosave_set_notice(autosave, writing->unread > 0 ? notice : NULL);
        dp_autosave_set_path(autosave, writing->target);
        dp_autosave_set_trouble(autosave, NULL);
    }
    on_copied(autosave, data, error);
}

static const DpIoRequest MOVE = {move, on_moved, writing_free};

void dp_autosave_save_copy(DpAutosave *self, const char *path)
{
    g_autofree char *target = g_canonicalize_filename(path, NULL);
    dp_autosave_flush(self);
    gboolean moving = self->trouble != NULL;
    send_draft(self, moving ? &MOVE : &COPY, make_draft(self, moving), target);
}
