/* A batch's title, progress and Cancel button, shown while it takes a noticeable time. */
#pragma once

#include "engine/batch.h"

#include <gtk/gtk.h>

GtkWidget *dp_progress_row_new(Batch *batch, const char *title);
