/* The side panel: what analysis has found, and how far it has come. */
#pragma once

#include "app/state/analysis/analysis.h"

#include <gtk/gtk.h>

GtkWidget *dp_analysis_panel_new(DpAnalysis *analysis, DpSelection *selection);
