/* Saving what a 3D canvas shows. */
#pragma once

#include "app/ui/gl/gl-canvas.h"

/* Asks for a file, writes a PNG larger than the canvas, and shows the outcome in a toast. */
void picture_saving_ask(DpGlCanvas *canvas, const char *name);
