/* Several pendulums of one model, in one picture. */
#pragma once

#include "plot/pendulum-paint.h"

enum {
    FAN_MOST_DETAILED = 12 /* more that overlap are thin lines, without trails */
};

typedef struct {
    char *name; /* if they have names they stand side by side, and otherwise they overlap */
    Color color;
    PendulumState state;
    double energy_error;
    gboolean diverged; /* its method blew up */
    GArray *trail;     /* recent PendulumState, oldest first; may be NULL */
} FanMember;

/* With its dial. The painter's stage must fit the model's linkage_reach(). */
void fan_paint(const StagePainter *painter, const Model *model, const FanMember *members,
               size_t count);
/* The path of the last bob through these PendulumStates. */
void fan_paint_trail(const StagePainter *painter, const Model *model, const GArray *states,
                     Color color);
