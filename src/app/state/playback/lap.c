#include "lap.h"

#include <math.h>

static void begin_lap(PendulumData *cursor, double time, uint64_t crossings)
{
    pendulum_data_rewind(cursor);
    PendulumCheckpoint start = *pendulum_data_now(cursor);
    start.time = start.step_start_time = start.last_crossing_time = time;
    start.crossings = crossings;
    pendulum_data_restore(cursor, &start);
}

void dp_lap_close(PendulumData *cursor)
{
    begin_lap(cursor, pendulum_data_now(cursor)->time, pendulum_data_now(cursor)->crossings);
}

void dp_lap_skip_to(const DpLap *lap, PendulumData *cursor, double time)
{
    double laps = lap->duration > 0 ? floor(time / lap->duration) : 0;
    if (laps * lap->duration > pendulum_data_now(cursor)->time)
        begin_lap(cursor, fmin(laps * lap->duration, time), (uint64_t)laps * lap->crossings);
}
