/* The starts of a job, each checked as it is added, so that no work begins on bad input. */
#pragma once

#include "series.h"

typedef struct {
    gboolean on_section;
    union {
        struct {
            double energy;
            PendulumPoint point;
        };
        PendulumState state;
    };
} Start;

typedef struct Starts Starts;

Starts *starts_new(const PendulumModel *model, const PendulumIntegrator *integrator);
void starts_free(Starts *starts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Starts, starts_free)

gboolean starts_add(Starts *starts, const Start *start, GError **error);

const PendulumModel *starts_model(const Starts *starts);
guint starts_count(const Starts *starts);
/* A new trajectory, standing at the start with this index. */
PendulumData *starts_create_data(const Starts *starts, guint index);
