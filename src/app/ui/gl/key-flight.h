/* Flying through a 3D canvas: W and S go forward and back, A and D sideways, Q and E down and up,
 * and the arrows circle the target. */
#pragma once

#include "app/ui/gl/gl-canvas.h"

/* `area` is the child of the canvas that takes the focus. */
void key_flight_attach(DpGlCanvas *canvas, GtkWidget *area);
