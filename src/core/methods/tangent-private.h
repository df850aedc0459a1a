/* The side of a TangentRun that the kernel sees. */
#pragma once

#include "core/methods/tangent.h"
#include "core/methods/taylor.h"

/* Tangents take part in choosing the step, since they can swing faster than the motion does. Held
 * at 2 to this power times its amplitude, they shorten the step only then. */
enum {
    TANGENT_LOG_SIZE = -4
};

/* Fills in the results from the tangents where the trajectory stands, in the scale of the seeds. */
void tangent_run_report(TangentRun *run, const TaylorState *tangents);
