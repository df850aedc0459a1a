/* The playback's work between two frames, done on a worker: advance a copy of the cursor towards a
 * time, for a few milliseconds at most, and note the states on the way. */
#pragma once

#include "engine/engine.h"

typedef struct {
    double time;
    PendulumState state;
} DpSample;

typedef struct {
    MotionRun run;
    uint64_t lap; /* the crossings of a periodic orbit, which are only counted; or 0 */
    double until;
    double interval; /* between samples, time */
    GArray *samples; /* DpSample */
    gboolean leapt;  /* the first sample does not join the previous stride's last */
} DpFrameTask;

/* It finds at most `max_crossings`, and gives up `patience` after the last one. */
DpFrameTask *dp_frame_task_new(const Motion *cursor, double until, double interval,
                               size_t max_crossings, double patience);
/* Makes it go round a periodic orbit of so many crossings. */
void dp_frame_task_loop(DpFrameTask *stride, uint64_t lap);
void dp_frame_task_free(gpointer stride);

/* An EngineTask's only slice. */
gboolean dp_frame_task_take(gpointer stride);
EngineBatch dp_frame_task_get_batch(const DpFrameTask *stride);
