/* The butterfly's members in 3D, in a row along one axle. The widget is a DpGlCanvas. */
#pragma once

#include "butterfly.h"

#include <gtk/gtk.h>

GtkWidget *dp_flock_solid_new(DpButterfly *butterfly);
