/* Saving: continuously, at once, and elsewhere. */
#include "keeper-private.h"

#include <glib/gi18n.h>

/* Milliseconds. A change waits for at most one delay and two writes. */
enum {
    SAVE_DELAY = 500,
    RETRY_DELAY = 2000
};

typedef struct {
    DpVolume *volume;
    DpDraft *draft;
    char *target; /* of a copy or a move */
    guint unread;
} Writing;

static void writing_free(gpointer data)
{
    Writing *writing = data;
    dp_draft_free(writing->draft);
    g_free(writing->target);
    g_free(writing);
}

static gboolean on_timer(gpointer keeper)
{
    DP_KEEPER(keeper)->timer = 0;
    dp_keeper_retry(keeper);
    return G_SOURCE_REMOVE;
}

static void schedule(DpKeeper *self)
{
    if (self->stale && !self->timer && !self->saving)
        self->timer = g_timeout_add(self->trouble ? RETRY_DELAY : SAVE_DELAY, on_timer, self);
}

void dp_keeper_note_change(DpKeeper *self)
{
    if (!self->ledger)
        return;
    self->stale = TRUE;
    self->given_up = FALSE;
    schedule(self);
}

static DpDraft *make_draft(DpKeeper *self, gboolean whole)
{
    DpDraft *draft = dp_ledger_draft(self->ledger, whole);
    for (guint i = 0; i < draft->waiting->len; i++)
        dp_keeper_load(self, g_ptr_array_index(draft->waiting, i));
    return draft;
}

/* Takes the draft. `target` may be NULL. */
static void send_draft(DpKeeper *self, const DpErrand *errand, DpDraft *draft, const char *target)
{
    Writing *writing = g_new(Writing, 1);
    *writing = (Writing){self->volume, draft, .target = g_strdup(target)};
    g_clear_handle_id(&self->timer, g_source_remove);
    self->stale = FALSE;
    self->saving = TRUE;
    dp_clerk_send(self->clerk, errand, writing, G_MAXINT);
}

static void end_saving(DpKeeper *self, const DpDraft *draft, const GError *error)
{
    if (!error)
        dp_ledger_settle(self->ledger, draft);
    self->stale |= error && !draft->is_empty;
    self->saving = FALSE;
}

static gboolean save(gpointer data, GError **error)
{
    Writing *writing = data;
    return dp_volume_write(writing->volume, writing->draft, error);
}

static void on_saved(gpointer keeper, gpointer data, const GError *error)
{
    end_saving(keeper, ((Writing *)data)->draft, error);
    dp_keeper_set_trouble(keeper, error);
    schedule(keeper);
}

static const DpErrand SAVE = {save, on_saved, writing_free};

void dp_keeper_retry(DpKeeper *self)
{
    if (!self->ledger || self->saving)
        return;
    g_autoptr(DpDraft) draft = make_draft(self, FALSE);
    self->stale = FALSE;
    if (!draft->is_empty || self->trouble)
        send_draft(self, &SAVE, g_steal_pointer(&draft), NULL);
}

static void wait_for_saving(DpKeeper *self)
{
    while (self->saving)
        dp_clerk_wait(self->clerk);
}

gboolean dp_keeper_flush(DpKeeper *self)
{
    if (!self->ledger)
        return TRUE;
    wait_for_saving(self);
    g_autoptr(DpDraft) first = make_draft(self, FALSE);
    for (guint i = 0; i < first->waiting->len; i++) {
        while (g_hash_table_contains(self->loading, g_ptr_array_index(first->waiting, i)))
            dp_clerk_wait(self->clerk);
    }
    dp_keeper_retry(self);
    wait_for_saving(self);

    g_autoptr(DpDraft) rest = self->trouble ? make_draft(self, FALSE) : NULL;
    return !rest || !rest->has_work;
}

static gboolean copy(gpointer data, GError **error)
{
    Writing *writing = data;
    return save(writing, error) && dp_volume_copy(writing->volume, writing->target, error);
}

static void on_copied(gpointer keeper, gpointer data, const GError *error)
{
    DpKeeper *self = keeper;
    end_saving(self, ((Writing *)data)->draft, error);
    schedule(self);
    if (error) {
        g_autofree char *notice = g_strdup_printf(_("No copy was saved: %s"), error->message);
        dp_keeper_set_notice(self, notice);
        return;
    }
    g_autofree char *name = g_filename_display_basename(((Writing *)data)->target);
    dp_session_tell(self->session, _("Saved as “%s”"), name);
}

static const DpErrand COPY = {copy, on_copied, writing_free};

static gboolean move(gpointer data, GError **error)
{
    Writing *writing = data;
    return dp_volume_move(writing->volume, writing->draft, writing->target, &writing->unread,
                          error);
}

static void on_moved(gpointer keeper, gpointer data, const GError *error)
{
    const Writing *writing = data;
    if (!error) {
        g_autofree char *notice = g_strdup_printf(
            ngettext(
                "The points of %'u trajectory could not be read, so only its start was saved",
                "The points of %'u trajectories could not be read, so only their starts were saved",
                writing->unread),
            writing->unread);
        dp_keeper_set_notice(keeper, writing->unread > 0 ? notice : NULL);
        dp_keeper_set_path(keeper, writing->target);
        dp_keeper_set_trouble(keeper, NULL);
    }
    on_copied(keeper, data, error);
}

static const DpErrand MOVE = {move, on_moved, writing_free};

void dp_keeper_save_copy(DpKeeper *self, const char *path)
{
    g_autofree char *target = g_canonicalize_filename(path, NULL);
    dp_keeper_flush(self);
    gboolean moving = self->trouble != NULL;
    send_draft(self, moving ? &MOVE : &COPY, make_draft(self, moving), target);
}
