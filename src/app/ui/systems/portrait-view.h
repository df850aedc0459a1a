/* The simple pendulum's phase portrait, with the gestures of the Poincaré map. */
#pragma once

#include "app/state/systems/simple.h"

#include <adwaita.h>

#define DP_TYPE_PORTRAIT_VIEW (dp_portrait_view_get_type())
G_DECLARE_FINAL_TYPE(DpPortraitView, dp_portrait_view, DP, PORTRAIT_VIEW, AdwBin)

GtkWidget *dp_portrait_view_new(DpSimple *simple, GSettings *settings, DpNotifier *notifier);
/* Whether it is zoomed, and to what. */
gboolean dp_portrait_view_get_zoom(DpPortraitView *self, Viewport *zoom);
