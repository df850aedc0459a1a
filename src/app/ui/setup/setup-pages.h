/* Each pendulum's Set-up: its model, its exact pose and, for the double one, the method. */
#pragma once

#include "app/state/systems/systems.h"
#include "app/state/workspace/workspace.h"

#include <gtk/gtk.h>

#define DP_SETUP_PAGE_INFO                                                                     \
    {                                                                                          \
        "setup", N_("Set-_up"), N_("Masses, Lengths, Gravity, Exact Pose and Method (Alt+U)"), \
            "dp-setup-symbolic"                                                                \
    }

GtkWidget *dp_double_setup_new(DpWorkspace *workspace);
GtkWidget *dp_simple_setup_new(DpSimple *simple, GSettings *settings, DpNotifier *notifier);
GtkWidget *dp_spherical_setup_new(DpSpherical *spherical, GSettings *settings,
                                  DpNotifier *notifier);
