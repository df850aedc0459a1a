#pragma once

#include "core/analysis/lyapunov.h"

/* Turns a set that has not begun into a map's samples from `first` on.
 */
void lyapunov_set_make_samples(LyapunovSet *set, size_t first);
