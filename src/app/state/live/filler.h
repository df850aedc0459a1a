/* Fill: chooses starts where the visible part of the map is empty, adds them as one step of the
 * history, and computes them. The signal "changed" follows its progress. */
#pragma once

#include "app/state/selection/selection.h"

#define DP_TYPE_FILLER (dp_filler_get_type())
G_DECLARE_FINAL_TYPE(DpFiller, dp_filler, DP, FILLER, GObject)

DpFiller *dp_filler_new(DpSelection *selection, GSettings *settings, DpNotifier *notifier);
/* "fill" and "cancel-fill". */
void dp_filler_add_actions(DpFiller *self, GActionMap *map);

void dp_filler_start(DpFiller *self);
/* Trajectories that are on the map by now stay there, with the points that they have. */
void dp_filler_cancel(DpFiller *self);
gboolean dp_filler_is_busy(DpFiller *self);
/* From 0 to 1. */
double dp_filler_get_progress(DpFiller *self);
