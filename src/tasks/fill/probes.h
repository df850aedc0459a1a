/* Explores a part of a map with probes. Each starts in the middle of a hole in the picture so far,
 * and runs for as long as it lands in empty cells. So a curve is drawn until it closes, the sea
 * until it is evenly dotted, and the islands are the holes that remain. This is done in passes over
 * ever finer grids.
 *
 * The outcome depends on the arguments alone. One thread uses a Probes at a time. */
#pragma once

#include "tasks/fill/probe.h"

enum {
    PROBES_FINEST_GRID = 512,
};

typedef enum {
    PASS_COARSE,
    PASS_FINE,
    PASS_THOROUGH, /* the same grid, with far more work in the sea */
} ProbePass;

typedef struct Probes Probes;

/* The part must be inside the box around the region, and not empty. The finest passes leave no hole
 * with a radius of `min_hole` cells, unless their work runs out. The sea keeps one point in each
 * cell of a grid that is `sea_grid` across. */
Probes *probes_new(const MapPart *part, double min_hole, int sea_grid);
void probes_free(Probes *probes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Probes, probes_free)

/* For a caller that only picks starts: makes all probes rough, unless the part is magnified. */
void probes_allow_rough(Probes *probes);

/* Each of these begins a piece of work, once the one before has ended. */
void probes_begin_pass(Probes *probes, ProbePass pass);
/* Lengthens the curves by so many points in all. It gives up after about `effort`
 * integrated crossings, or their like. */
void probes_begin_lengthening(Probes *probes, size_t points, double effort);

/* Works for about a millisecond. Returns whether there is more of the piece to do. */
gboolean probes_advance(Probes *probes);
/* Whether the latest pass ran out of work before it had tried every hole. */
gboolean probes_left_holes(const Probes *probes);
/* All so far, in integrated crossings or their like. */
double probes_work(const Probes *probes);
/* Of the piece, from 0 to 1. */
double probes_progress(const Probes *probes);

/* Between pieces of work: follows starts in the part until each has its verdict, and keeps nothing
 * of them. */
void probes_judge(Probes *probes, const PendulumPoint *starts, size_t count, Verdict *verdicts);

const MapPart *probes_get_part(const Probes *probes);
/* Whether most crossings are out of view. */
gboolean probes_are_magnified(const Probes *probes);
guint probes_count(const Probes *probes);
/* Valid until the next advance. */
const Probe *probes_get(const Probes *probes, guint index);
size_t probes_count_points(const Probes *probes, Verdict verdict);
