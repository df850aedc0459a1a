/* Exports the current map off the main thread, with the options that the user chose last. The
 * program does not end before an export has. */
#pragma once

#include "app/state/workspace/workspace.h"
#include "plot/figure.h"

#include <gtk/gtk.h>

GSettings *dp_export_open_settings(DpWorkspace *workspace);
FigureOptions dp_export_get_figure_options(DpWorkspace *workspace);
/* Such as map-E0.8.png. */
char *dp_export_suggest_name(DpWorkspace *workspace, const char *extension);
/* Returns whether the map has all its points, and otherwise notifies the user. */
gboolean dp_export_is_ready(DpWorkspace *workspace);

/* These return at once, and notify the user of the outcome. The name's extension decides the
 * format. */
void dp_export_figure(DpWorkspace *workspace, const char *path);
/* The trajectories that are shown, as the table that `pendulum section` writes. */
void dp_export_points(DpWorkspace *workspace, const char *path);
void dp_export_to_clipboard(DpWorkspace *workspace);

typedef void DpPreviewReady(gpointer owner, GdkTexture *preview);
/* `side` is the longer one, in pixels. The preview is NULL if it cannot be drawn. It keeps the
 * object `owner` alive. */
void dp_export_preview(DpWorkspace *workspace, int side, gpointer owner, DpPreviewReady *ready);
