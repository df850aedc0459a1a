/* The releases from rest that have one energy, on the plane of θ1 and θ2. */
#pragma once

#include "plot/scene.h"

void release_curve_add_to_scene(const Model *model, double energy, Scene *scene);
