#pragma once

#include "core/analysis/lyapunov.h"

/* Turns a batch that has not begun into part of a census, whose sample `first` is its first start.
 */
void lyapunov_batch_make_census(LyapunovBatch *batch, size_t first);
