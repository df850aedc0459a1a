#pragma once

#include "lyapunov.h"

/* Turns a batch that has not begun into part of a survey, whose sample `first` is its first start.
 */
void lyapunov_batch_make_survey(LyapunovBatch *batch, size_t first);
