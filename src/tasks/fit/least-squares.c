#include "tasks/fit/least-squares.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A pivot that has lost this much of itself is rounding error. */
static const double SINGULAR = 1e-14;

void normal_add(NormalEquations *normal, const double *row, double value, double weight)
{
    for (int i = 0; i < normal->size; i++) {
        double weighted = weight * row[i];
        normal->vector[i] += weighted * value;
        for (int j = 0; j <= i; j++)
            normal->matrix[i][j] += weighted * row[j];
    }
}

gboolean normal_factor(NormalEquations *normal, int size)
{
    double(*a)[NORMAL_MAX_SIZE] = normal->matrix;
    for (int i = 0; i < size; i++) {
        for (int j = 0; j <= i; j++) {
            double rest = a[i][j];
            for (int k = 0; k < j; k++)
                rest -= a[i][k] * a[j][k];
            if (j == i && !(rest > SINGULAR * a[i][i]))
                return FALSE;
            a[i][j] = j == i ? sqrt(rest) : rest / a[j][j];
        }
    }
    return TRUE;
}

void normal_substitute(const NormalEquations *factored, int size, double *x)
{
    for (int i = 0; i < size; i++) {
        for (int k = 0; k < i; k++)
            x[i] -= factored->matrix[i][k] * x[k];
        x[i] /= factored->matrix[i][i];
    }
    for (int i = size - 1; i >= 0; i--) {
        for (int k = i + 1; k < size; k++)
            x[i] -= factored->matrix[k][i] * x[k];
        x[i] /= factored->matrix[i][i];
    }
}

gboolean normal_solve(const NormalEquations *normal, double *x)
{
    NormalEquations factored = *normal;
    if (!normal_factor(&factored, normal->size))
        return FALSE;
    memcpy(x, normal->vector, normal->size * sizeof *x);
    normal_substitute(&factored, normal->size, x);
    return TRUE;
}

static int compare_sizes(const void *a, const void *b)
{
    double left = fabs(*(const double *)a), right = fabs(*(const double *)b);
    return (left > right) - (left < right);
}

double median_size(double *values, guint count)
{
    if (count == 0)
        return 0;
    qsort(values, count, sizeof *values, compare_sizes);
    return fabs(values[count / 2]);
}
