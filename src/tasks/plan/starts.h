/* The starts of a job, each checked as it is added, so that no work begins on bad input. */
#pragma once

#include "base/color.h"
#include "base/series.h"

typedef struct {
    gboolean on_section;
    union {
        struct {
            double energy;
            PendulumPoint point;
        };
        PendulumState state;
    };
    guint64 crossings; /* or 0 for as many as the job's other starts */
    Color color;       /* or 0 for the palette's */
} Start;

/* `number` counts the trajectories of its map, from 1. */
static inline Color start_color(const Start *start, guint number)
{
    return start->color ? start->color : color_from_palette(number - 1);
}

enum {
    MAX_STARTS = 1000000
};

typedef struct Starts Starts;

Starts *starts_new(const Model *model, const PendulumIntegrator *integrator);
void starts_free(Starts *starts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Starts, starts_free)

gboolean starts_add(Starts *starts, const Start *start, GError **error);

const Model *starts_model(const Starts *starts);
guint starts_count(const Starts *starts);
const Start *starts_get(const Starts *starts, guint index);
/* Names the job, the same on every machine. It ignores the numbers of crossings, and is never 0. */
gint64 starts_fingerprint(const Starts *starts);
/* A new trajectory, standing at the start with this index. */
Motion *starts_create_motion(const Starts *starts, guint index);
