/* What the simple and the spherical pendulum have in common: a player, and a set-up that is kept in
 * the settings and can be undone.
 *
 * The signal "changed" follows any change of the set-up. */
#pragma once

#include "app/state/history.h"
#include "app/state/notifier.h"
#include "app/state/playback/player.h"

#include <gio/gio.h>

#define DP_TYPE_SETUP (dp_setup_get_type())
G_DECLARE_DERIVABLE_TYPE(DpSetup, dp_setup, DP, SETUP, GObject)

struct _DpSetupClass {
    GObjectClass parent_class;
    const char *settings_key;
    /* The set-up, as a floating value of the key's type. */
    GVariant *(*save)(DpSetup *self);
    /* Returns FALSE if the value is no set-up. */
    gboolean (*load)(DpSetup *self, GVariant *value);
    /* Comes before the motion starts; may be NULL. */
    void (*starting)(DpSetup *self);
};

/* Makes one of a subclass, from `settings` or else their default. */
gpointer dp_setup_new(GType type, Engine *engine, GSettings *settings, DpNotifier *notifier);

DpPlayer *dp_setup_get_player(gpointer self);
DpHistory *dp_setup_get_history(gpointer self);
/* Makes one step to undo of the latest two. */
void dp_setup_merge_steps(gpointer self);

/* The rest is for subclasses. */

DpNotifier *dp_setup_get_notifier(gpointer self);
/* Call after changing the set-up. The later moves of one gesture are not new steps to undo. */
void dp_setup_commit(gpointer self, gboolean new_step);
