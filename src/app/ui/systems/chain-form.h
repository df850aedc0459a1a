/* Typed values for the simple and for the spherical pendulum. */
#pragma once

#include "app/state/systems/simple.h"
#include "app/state/systems/spherical.h"

#include <gtk/gtk.h>

GtkWidget *dp_chain_form_new_simple(DpSimple *simple);
GtkWidget *dp_chain_form_new_spherical(DpSpherical *spherical);
