/* A probe: one quick trajectory, its crossings in a part of the map, and the verdict on it. */
#pragma once

#include "core/analysis/return-table.h"
#include "core/analysis/verdict.h"
#include "tasks/fill/coverage.h"

/* What the probes of one part share. */
typedef struct {
    MapPart part; /* trimmed, and mirrored only if it is large and reaches across θ = 0 */
    Chart chart;
    Box view;
    gboolean is_magnified; /* so much that most crossings are out of view */
    double size;           /* of the view's shorter side, as a share of the map's */
    double tolerance;      /* of a crossing on a regular curve, in the same unit */
} ProbeSetup;

/* The part must be inside the box around the region, and not empty. */
ProbeSetup probe_setup(const MapPart *part);

typedef struct {
    PendulumPoint point;
    guint64 crossing; /* 0 is the start */
} Hit;

typedef enum {
    GRADE_ACCURATE,
    GRADE_ROUGH, /* good for some hundred crossings, or for the sea */
} ProbeGrade;

typedef struct {
    PendulumPoint start;
    Verdict verdict;
    GArray *hits;      /* Hit: those that its owner has kept */
    guint64 returns;   /* to the part, kept or not */
    guint64 crossings; /* anywhere */
    double work;       /* as in return_table_work() */
    ProbeGrade grade;
    struct Follower *follower; /* NULL once it can go no further */
} Probe;

Probe *probe_new(const ProbeSetup *setup, PendulumPoint start, ProbeGrade grade);
void probe_free(Probe *probe);
/* Frees all that it would need to go further. */
void probe_end(Probe *probe);
/* Whether following it further is likely to settle its verdict. If `thorough`, one that is regular
 * so far is followed for as long as `pendulum lyapunov` would. */
gboolean probe_awaits_verdict(const Probe *probe, gboolean thorough);

/* One round: advance the orbit, unless it is NULL, and then take the hits. Returns their number. */
TableOrbit *probe_get_orbit(Probe *probe);
int probe_take_hits(Probe *probe, const ProbeSetup *setup, Hit hits[TABLE_MOST_HITS]);

static inline const Hit *probe_hit(const Probe *probe, guint index)
{
    return &g_array_index(probe->hits, Hit, index);
}

/* Adds up to `most` of its hits. */
void probe_cover(const Probe *probe, Coverage *coverage, guint most);
