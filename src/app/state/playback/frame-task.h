/* A player's work between two frames, done on a worker: advance a copy of its motion towards a
 * time, for a few milliseconds at most, and note the states on the way. */
#pragma once

#include "core/methods/sampler.h"

#include <glib.h>

typedef struct {
    Motion *motion;
    Sampler sampler;  /* the task owns its crossings */
    GArray *samples;  /* MotionSample; the last one is where the motion stands */
    gboolean skipped; /* the first sample does not join the previous task's last */
} DpFrameTask;

DpFrameTask *dp_frame_task_new(const Motion *motion, double until, double interval);
/* Makes it keep the crossings, and end after so many at most. */
void dp_frame_task_keep_crossings(DpFrameTask *self, size_t limit);
void dp_frame_task_free(gpointer task);

/* An EngineTask's only slice. */
gboolean dp_frame_task_run(gpointer task);
