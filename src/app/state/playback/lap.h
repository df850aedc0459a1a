/* A periodic orbit is played lap by lap, each from the start. Otherwise rounding errors would carry
 * an unstable one off within a few periods. */
#pragma once

#include <pendulum/data.h>

/* All zero for a motion that is not periodic. */
typedef struct {
    uint64_t crossings;
    double duration;
} DpLap;

/* Puts the cursor back on its start, but lets its time and its count of crossings run on. */
void dp_lap_close(PendulumData *cursor);
/* Moves the cursor to the start of the lap that holds `time`, unless it is past that already. */
void dp_lap_skip_to(const DpLap *lap, PendulumData *cursor, double time);
