#include "app/ui/gl/quality.h"

enum {
    /* Milliseconds. Each step down saves less than their ratio, so that it does not flicker. */
    SLOW = 30,
    FAST = 7,
    /* One slow frame may be the fault of another program. */
    PATIENCE = 2,
    /* A smaller picture is not slow on account of its pixels. */
    LARGE_PICTURE = 120000,
    HUGE_PICTURE = 600000,
};

void quality_note_frame(QualityGovernor *self, Quality quality, int pixels, gint64 cost)
{
    self->slow_frames = cost > SLOW ? self->slow_frames + 1 : 0;
    if (quality == self->moving && self->slow_frames >= PATIENCE) {
        self->moving++;
        self->slow_frames = 0;
    } else if (cost < FAST && quality > QUALITY_FULL) {
        self->moving = quality - 1;
    } else if (cost <= SLOW) {
        self->moving = MIN(self->moving, quality);
    }
    Quality lowest = pixels > HUGE_PICTURE    ? QUALITY_COARSE
                     : pixels > LARGE_PICTURE ? QUALITY_PLAIN
                                              : QUALITY_FULL;
    self->moving = MIN(self->moving, lowest);
}

int quality_scale(Quality quality, int pixels)
{
    return quality == QUALITY_COARSE ? (pixels + 1) / 2 : pixels;
}
