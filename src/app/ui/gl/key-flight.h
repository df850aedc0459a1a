/* Flying through a 3D canvas: W and S go forward and back, A and D sideways, Q and E down and up,
 * and the arrows circle the target. */
#pragma once

#include "app/ui/gl/gl-canvas.h"

typedef struct KeyFlight KeyFlight;

/* `area` is the child of the canvas that takes the focus. Free it with g_free(), after `area`. */
KeyFlight *key_flight_new(DpGlCanvas *canvas, GtkWidget *area);
