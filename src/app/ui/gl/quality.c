#include "app/ui/gl/quality.h"

enum {
    /* Milliseconds. The step down saves less than their ratio, so that it does not flicker. */
    SLOW = 30,
    FAST = 7,
    /* One slow frame may be the fault of another program. */
    PATIENCE = 2,
    /* A smaller picture is not slow on account of its pixels. */
    LARGE_PICTURE = 120000,
};

void quality_note_frame(QualityGovernor *self, Quality quality, int pixels, gint64 cost)
{
    self->slow_frames = cost > SLOW ? self->slow_frames + 1 : 0;
    if (pixels <= LARGE_PICTURE || cost < FAST || (quality == QUALITY_FULL && cost <= SLOW))
        self->moving = QUALITY_FULL;
    else if (self->slow_frames >= PATIENCE)
        self->moving = QUALITY_PLAIN;
}
