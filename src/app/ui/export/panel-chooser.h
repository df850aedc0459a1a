/* Chooses the panels of a figure: the current view, several energies, or a chain of zooms. The
 * signal "changed" follows each choice, and "zooms-chosen" that of a chain. */
#pragma once

#include "app/ui/export/subject.h"

#define DP_TYPE_PANEL_CHOOSER (dp_panel_chooser_get_type())
G_DECLARE_FINAL_TYPE(DpPanelChooser, dp_panel_chooser, DP, PANEL_CHOOSER, GtkBox)

/* Offers the atlas's energies, and the map's named views and the steps of its zoom. */
void dp_panel_chooser_offer_map(DpPanelChooser *self, DpWorkspace *workspace);
/* Or else the steps of the fractal's zoom. */
void dp_panel_chooser_offer_fractal(DpPanelChooser *self, DpFractal *fractal);
/* Sets the export's energies or views, unless the choice is one panel. */
gboolean dp_panel_chooser_read(DpPanelChooser *self, DpExport *export, GError **error);
