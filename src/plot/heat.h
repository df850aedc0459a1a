/* Lyapunov exponents as colours: their scale, its legend, and a grid of them under the points. */
#pragma once

#include "plot/scene.h"

enum {
    HEAT_SIDE = 128,
    HEAT_CELLS = HEAT_SIDE * HEAT_SIDE,
    HEAT_COARSEST = 16
};

/* Rows run from the top. A cell that is not yet known takes the colour of the nearest one whose row
 * and column are multiples of 2, or else of 4, and so on up to HEAT_COARSEST. */
typedef struct {
    Model model;
    PendulumRegion region;
    Viewport viewport;
    size_t measured;             /* cells */
    float exponents[HEAT_CELLS]; /* 1 / time, or NaN */
} Heat;

/* Free it with g_free(). */
Heat *heat_new(const Model *model, double energy, const Viewport *viewport);
/* The exponent at the hot end of its scale. */
double heat_top(const Heat *heat);
/* Adds a copy, with its legend. */
void heat_add_to_scene(const Heat *heat, Scene *scene);

/* No scale ends lower, or a section without chaos would look hot. */
double heat_least_top(const Model *model, double energy);
/* From 0, regular, to 1. */
Color heat_color(double share);
void heat_add_legend(Scene *scene, double top);
