#include "app/state/playback/orbit-loop.h"

#include <math.h>

static void begin_lap(Motion *cursor, double time, uint64_t crossings)
{
    motion_rewind(cursor);
    PendulumCheckpoint start = *motion_now(cursor);
    start.time = start.step_start_time = start.last_crossing_time = time;
    start.crossings = crossings;
    motion_restore(cursor, &start);
}

void dp_orbit_loop_close(Motion *cursor)
{
    begin_lap(cursor, motion_now(cursor)->time, motion_now(cursor)->crossings);
}

void dp_orbit_loop_skip_to(const DpOrbitLoop *lap, Motion *cursor, double time)
{
    double laps = lap->duration > 0 ? floor(time / lap->duration) : 0;
    if (laps * lap->duration > motion_now(cursor)->time)
        begin_lap(cursor, fmin(laps * lap->duration, time), (uint64_t)laps * lap->crossings);
}
