/* The map on show as a figure, with the options that the user chose last. */
#pragma once

#include "app/state/workspace/workspace.h"
#include "plot/figure.h"

#include <gtk/gtk.h>

FigureOptions dp_figure_get_options(DpWorkspace *workspace);

/* These return at once. The name's extension decides the format. */
void dp_figure_save(DpWorkspace *workspace, const char *path);
void dp_figure_copy(DpWorkspace *workspace);

typedef void DpPreviewReady(gpointer owner, GdkTexture *preview);
/* `side` is the longer one, in pixels. The preview is NULL if it cannot be drawn. */
void dp_figure_preview(DpWorkspace *workspace, int side, gpointer owner, DpPreviewReady *ready);
