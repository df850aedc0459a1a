/* A motion of any kind of pendulum, as `pendulum trace` follows it. */
#pragma once

#include "core/methods/chain.h"
#include "core/methods/motion.h"
#include "store/tables/table.h"

enum {
    TRACED_MAX_COLUMNS = 14
};

typedef struct {
    Motion *planar; /* NULL for the other kinds */
    Chain chain;
} Traced;

typedef struct {
    const char *name;
    const char *variables; /* what --state lists, as in "theta,omega" */
    guint angles;          /* how many of the first of those are angles */
    const char *derived;   /* the columns after the variables */

    gboolean (*start)(Traced *traced, const Model *model, const PendulumIntegrator *integrator,
                      const double *state, GError **error);
    /* The variables and the derived values. */
    void (*read)(const Traced *traced, Cell *cells);
    gboolean has_one_bob;
} TracedSystem;

/* The system that --system names; the planar one for NULL. */
const TracedSystem *traced_system_find(const char *name, GError **error);

void traced_clear(Traced *traced);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Traced, traced_clear)

/* Goes a short way towards the time, so that the caller can look at signals in between. */
PendulumOutcome traced_advance(Traced *traced, double time);
double traced_time(const Traced *traced);
double traced_energy_error(const Traced *traced);
