/* Chooses how finely to draw a picture that moves, from what its frames have cost. */
#pragma once

#include <glib.h>

typedef enum {
    QUALITY_FULL,  /* multisampled */
    QUALITY_PLAIN, /* one sample for each pixel; the shaders soften the edges */
} Quality;

/* Starts as zeros. */
typedef struct {
    Quality moving;
    int slow_frames; /* in a row */
} QualityGovernor;

/* Learns from a frame of so many pixels that took `cost` milliseconds. */
void quality_note_frame(QualityGovernor *self, Quality quality, int pixels, gint64 cost);
