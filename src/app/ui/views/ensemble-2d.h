/* The butterfly's members in 2D: copies on one pivot, and others side by side. */
#pragma once

#include "app/state/views/butterfly.h"

#include <gtk/gtk.h>

GtkWidget *dp_ensemble_2d_new(DpButterfly *butterfly);
