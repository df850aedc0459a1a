/* Keeps a backdrop of the visible part of the current map: coarse at once, and then ever finer. The
 * old layer stays until a new one is better, and those of recent views are remembered. The signal
 * "changed" follows each. */
#pragma once

#include "app/state/selection/selection.h"
#include "plot/backdrop-layer.h"

#define DP_TYPE_BACKDROP (dp_backdrop_get_type())
G_DECLARE_FINAL_TYPE(DpBackdrop, dp_backdrop, DP, BACKDROP, GObject)

DpBackdrop *dp_backdrop_new(DpSelection *selection, GSettings *settings);

/* It works only while it is visible and the preference is on. At first it is hidden. */
void dp_backdrop_set_visible(DpBackdrop *self, gboolean visible);
/* Borrowed; may be NULL. */
BackdropLayer *dp_backdrop_get_layer(DpBackdrop *self);
/* Of the whole current map, if that has been seen; borrowed. */
BackdropLayer *dp_backdrop_get_overview(DpBackdrop *self);
/* Whether the next layer is a few milliseconds away. */
gboolean dp_backdrop_is_sketching(DpBackdrop *self);
/* Blocks for up to a frame until the sketch is there, unless the last one took longer than that. */
void dp_backdrop_await_sketch(DpBackdrop *self);
/* Whether a better backdrop layer is to come. */
gboolean dp_backdrop_is_busy(DpBackdrop *self);
