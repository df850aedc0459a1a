/* Gauss-Newton's method over the pieces of one measurement. The caller compares every piece, takes
 * a step, and repeats that until the solver has finished. */
#pragma once

#include "tasks/fit/least-squares.h"
#include "tasks/fit/pieces.h"

typedef struct {
    Estimate estimate;
    GArray *pieces;
    guint stage, pass;
    gboolean finished;
    gboolean converged; /* the latest stage */
    double left_out;    /* the share of the pieces' samples that it could not follow */
} Solver;

/* It writes to the two arrays, which have an element for each sample. Clear it also if it fails. */
gboolean solver_init(Solver *solver, const Measurement *measurement, PendulumState *states,
                     double (*residuals)[2], GError **error);
void solver_clear(Solver *solver);

Piece *solver_piece(const Solver *solver, guint index);
/* It finishes without a step, so that the pieces and residuals are those of the result. */
gboolean solver_step(Solver *solver, GError **error);

/* Of the shared unknowns, from the latest comparison. */
NormalEquations solver_sum_pieces(const Solver *solver);
/* Half the 95% interval of gradient · the unknowns, given those equations factored. */
double solver_uncertainty(const Solver *solver, const NormalEquations *factored,
                          const double gradient[SHARED_COUNT]);

/* The error for angles that the model cannot follow. */
gboolean solver_fail_unexplained(GError **error);
