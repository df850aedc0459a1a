/* Lyapunov exponents as colours on a map: their scale and its legend. */
#pragma once

#include "plot/scene.h"

/* No scale ends lower, or a section without chaos would look hot. */
double heat_least_top(const Model *model, double energy);
/* From 0, regular, to 1. */
Color heat_color(double share);
void heat_add_legend(Scene *scene, double top);
