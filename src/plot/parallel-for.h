/* Plots start no threads. A caller that has some lends them as a crew. */
#pragma once

#include <glib.h>

typedef void (*ParallelBody)(guint part, guint parts, gpointer data);

typedef struct {
    guint size;
    /* Calls the task for each part from 0 to parts − 1, and returns when all are done. */
    void (*run)(ParallelBody task, guint parts, gpointer data);
} ParallelFor;

/* Without a crew, the calling thread does it all. */
static inline void parallel_for(const ParallelFor *crew, ParallelBody task, gpointer data)
{
    if (crew && crew->size > 1)
        crew->run(task, crew->size, data);
    else
        task(0, 1, data);
}
