/* A periodic orbit is played lap by lap, each from the start. Otherwise rounding errors would carry
 * an unstable one off within a few periods. */
#pragma once

#include "core/methods/motion.h"

/* All zero for a motion that is not periodic. */
typedef struct {
    uint64_t crossings;
    double duration;
} DpOrbitLoop;

/* Puts the cursor back on its start, but lets its time and its count of crossings run on. */
void dp_orbit_loop_close(Motion *cursor);
/* Moves the cursor to the start of the lap that holds `time`, unless it is past that already. */
void dp_orbit_loop_skip_to(const DpOrbitLoop *lap, Motion *cursor, double time);
