/* What mouse, touchpad and fingers do on a 3D canvas. */
#pragma once

#include "app/ui/gl/gl-canvas.h"

typedef struct PointerSteering PointerSteering;

/* `area` is the child of the canvas that takes the input. Free it with g_free(), after `area`. */
PointerSteering *pointer_steering_new(DpGlCanvas *canvas, GtkWidget *area);
