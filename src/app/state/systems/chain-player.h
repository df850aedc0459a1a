/* What the simple and the spherical pendulum have in common: a motion that is stepped on the
 * engine's workers, and a set-up that is kept in the settings and can be undone.
 *
 * The signal "changed" follows any change of the set-up. */
#pragma once

#include "app/state/document/document.h"
#include "app/state/playback/playback.h"
#include "app/state/systems/chain-stride.h"

#define DP_TYPE_CHAIN_PLAYER (dp_chain_player_get_type())
G_DECLARE_DERIVABLE_TYPE(DpChainPlayer, dp_chain_player, DP, CHAIN_PLAYER, DpPlayer)

struct _DpChainPlayerClass {
    DpPlayerClass parent_class;
    const char *settings_key;
    /* The set-up, as a floating value of the key's type. */
    GVariant *(*save)(DpChainPlayer *self);
    /* Returns FALSE if the value is no set-up. */
    gboolean (*load)(DpChainPlayer *self, GVariant *setup);
    /* Comes before the motion starts; may be NULL. */
    void (*starting)(DpChainPlayer *self);
};

/* The pendulum as it is on show. */
const Chain *dp_chain_player_get_chain(DpChainPlayer *self);
/* The simulated time that a second shows at 1×. */
double dp_chain_player_get_pace(DpChainPlayer *self);
gboolean dp_chain_player_get_previewing(DpChainPlayer *self);
/* The recent motion, oldest first, close enough to join with lines. */
const DpChainSample *dp_chain_player_get_samples(DpChainPlayer *self, size_t *count);
GSettings *dp_chain_player_get_preferences(DpChainPlayer *self);
DpNotifier *dp_chain_player_get_notifier(DpChainPlayer *self);

void dp_chain_player_toggle(DpChainPlayer *self);

typedef enum {
    DP_UNDO,
    DP_REDO
} DpUndoDirection;

gboolean dp_chain_player_can_undo(DpChainPlayer *self, DpUndoDirection direction);
void dp_chain_player_undo(DpChainPlayer *self, DpUndoDirection direction);

/* The rest is for subclasses. */

/* Loads the set-up from `settings`, or else their default. */
void dp_chain_player_open(DpChainPlayer *self, DpDocument *document, GSettings *preferences,
                          DpNotifier *notifier, GSettings *settings);
/* Stops the motion and shows a new start. */
void dp_chain_player_set_start(DpChainPlayer *self, const Chain *start);
/* Holds the motion and shows `chain` in its place, until called with NULL. */
void dp_chain_player_preview(DpChainPlayer *self, const Chain *chain);
/* Call after changing the set-up. The later moves of one gesture are not new steps to undo. */
void dp_chain_player_commit(DpChainPlayer *self, gboolean new_step);
