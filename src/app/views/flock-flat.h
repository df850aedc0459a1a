/* The butterfly's members in 2D: copies on one pivot, and others side by side. */
#pragma once

#include "butterfly.h"

#include <gtk/gtk.h>

GtkWidget *dp_flock_flat_new(DpButterfly *butterfly);
