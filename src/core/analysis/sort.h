#pragma once

#include <stdlib.h>

static inline int sort_compare(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static inline void sort_ascending(double *values, size_t count)
{
    qsort(values, count, sizeof *values, sort_compare);
}
