#pragma once

/* Finds every s in (0, 1] at which the polynomial Σ c[k] sᵏ, k ≤ degree, passes from negative to
 * zero or positive, however briefly. Writes at most `capacity` in ascending order and returns how
 * many. `at_one` stands in for the value at 1: neighbouring steps must agree on its sign, or a root
 * at the joint would be lost or doubled. */
int roots_rising(const double *c, int degree, double at_one, double *roots, int capacity);
