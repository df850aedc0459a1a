/* The butterfly's members in 3D, in a row along one axle. The widget is a DpGlCanvas. */
#pragma once

#include "app/state/views/butterfly.h"

#include <gtk/gtk.h>

GtkWidget *dp_ensemble_3d_new(DpButterfly *butterfly);
