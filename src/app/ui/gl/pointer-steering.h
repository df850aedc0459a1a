/* What mouse, touchpad and fingers do on a 3D canvas. */
#pragma once

#include "app/ui/gl/gl-canvas.h"

/* `area` is the child of the canvas that takes the input. */
void pointer_steering_attach(DpGlCanvas *canvas, GtkWidget *area);
