/* The bifurcation tree: every followed orbit and its daughters, drawn against energy. */
#pragma once

#include "app/state/workspace/workspace.h"

#include <gtk/gtk.h>

#define DP_TYPE_ORBITS_VIEW (dp_orbits_view_get_type())
G_DECLARE_FINAL_TYPE(DpOrbitsView, dp_orbits_view, DP, ORBITS_VIEW, GtkBox)

GtkWidget *dp_orbits_view_new(DpWorkspace *workspace);
/* Shows only these energies. */
void dp_orbits_view_set_energies(DpOrbitsView *self, ValueRange energies);
