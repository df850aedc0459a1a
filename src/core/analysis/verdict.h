/* The one rule that calls a motion regular, chaotic or undecided.
 *
 * Its evidence is the growth of a small displacement that is carried along: a tangent vector of the
 * flow, or an offset multiplied by the return map's Jacobians. Regular motion stretches it in
 * proportion to the time, and chaos exponentially. docs/chaos.md has the rule's error rates. */
#pragma once

#include "core/model/model.h"

typedef enum {
    VERDICT_UNDECIDED,
    VERDICT_REGULAR,
    VERDICT_CHAOTIC,
} Verdict;

/* Why a motion is undecided. */
typedef enum {
    DOUBT_NONE,
    DOUBT_TOO_SHORT,  /* linear so far, as chaos is while it clings to an island */
    DOUBT_UNSTEADY,   /* faster than linear, not yet exponential: weak chaos, or a separatrix */
    DOUBT_INACCURATE, /* the errors could explain the growth: start again, more accurately */
} Doubt;

/* Ages are times multiplied by verdict_rate(), so a slow swing or turn takes about 2π. */
#define VERDICT_REGULAR_AGE 1500.0 /* no motion is called regular sooner */
#define VERDICT_FULL_AGE 6000.0    /* few are undecided by now */

enum {
    GROWTH_SPANS = 16,
    GROWTH_SWINGS = 3,
};

/* What the rule keeps of one motion. It is a plain value, and its members are private. */
typedef struct {
    double age, drift;
    double swings[GROWTH_SWINGS]; /* the least shear of each, newest first */
    int span;                     /* the newest one's number */
    bool integrable, chaotic;
    struct {
        double sum, count;
    } spans[GROWTH_SPANS]; /* of shears, newest first */
} Growth;

/* "undecided", "regular" or "chaotic". */
const char *verdict_name(Verdict verdict);
/* An untranslated clause, such as "the run is too short to tell"; not for DOUBT_NONE. */
const char *doubt_text(Doubt doubt);

/* Of the slowest motion at this energy, 1 / time. */
double verdict_rate(const Model *model, double energy);

Growth growth_new(const Model *model, double energy);
/* Adds an observation. They should come about every 10 of age, or every crossing or return.
 *
 * `age` never falls. In an island of a long period, count 2π for each return to it.
 * `log_growth` is ln(length now / length at the start), in a norm that is fair to both coordinates.
 * `drift` is the relative error gathered so far: |dE| of an integrator, or for a table of the map
 * the sum of its errors as shares of the view. */
void growth_add(Growth *growth, double age, double log_growth, double drift);
/* `doubt` may be NULL. "Chaotic" is final; "regular" describes the time followed so far. */
Verdict growth_verdict(const Growth *growth, Doubt *doubt);
/* Whether no further observation can change the verdict. */
bool growth_is_final(const Growth *growth);
/* ln of how far it has lately outgrown linear growth; 0 or more. */
double growth_excess(const Growth *growth);
