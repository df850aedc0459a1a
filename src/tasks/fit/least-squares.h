/* The small pieces of linear algebra and statistics that the stages of a fit share. */
#pragma once

#include <glib.h>

enum {
    NORMAL_MAX_SIZE = 14
};

/* The normal equations, matrix · x = vector, of a linear least-squares problem. Start with the size
 * and zeros. Only the lower triangle of the matrix is used. */
typedef struct {
    int size;
    double matrix[NORMAL_MAX_SIZE][NORMAL_MAX_SIZE], vector[NORMAL_MAX_SIZE];
} NormalEquations;

/* Adds the equation row · x = value. */
void normal_add(NormalEquations *normal, const double *row, double value, double weight);
/* Replaces the leading `size` rows by their Cholesky factor. Fails if they are singular. */
gboolean normal_factor(NormalEquations *normal, int size);
/* Replaces a right-hand side by its solution, for rows that have been factored. */
void normal_substitute(const NormalEquations *factored, int size, double *x);
/* Both, for the whole system. */
gboolean normal_solve(const NormalEquations *normal, double *x);

/* The median of the magnitudes, which it reorders; 0 for none. */
double median_size(double *values, guint count);
/* A normal distribution's standard deviation, over the median of its magnitudes. */
#define SIGMA_PER_MEDIAN 1.4826
