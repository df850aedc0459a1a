/* The energies at which the slider stops: those with two digits, and those of the user's maps.
 * `marks` lists the latter, as doubles. */
#pragma once

#include <glib.h>

/* The stop for a slider held at `energy`. Within `reach`, in decades, a mark attracts it; within
 * half of that, so do 1, 2 and 5 times a power of ten. */
double dp_energy_snap(double energy, const GArray *marks, double reach);
/* The next stop above or below, as `direction` is 1 or −1. A leap passes over all but the marks and
 * 1, 2 and 5 times a power of ten. */
double dp_energy_step(double energy, const GArray *marks, int direction, gboolean leap);
