/* The butterfly effect: pendulums released together, and how they drift apart. */
#pragma once

#include "app/state/views/butterfly.h"
#include "app/state/workspace/workspace.h"

#include <gtk/gtk.h>

#define DP_TYPE_BUTTERFLY_VIEW (dp_butterfly_view_get_type())
G_DECLARE_FINAL_TYPE(DpButterflyView, dp_butterfly_view, DP, BUTTERFLY_VIEW, GtkBox)

GtkWidget *dp_butterfly_view_new(DpWorkspace *workspace);
DpButterfly *dp_butterfly_view_get_butterfly(DpButterflyView *self);
