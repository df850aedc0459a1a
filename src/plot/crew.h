/* Plots start no threads. A caller that has some lends them as a crew. */
#pragma once

#include <glib.h>

typedef void (*CrewTask)(guint part, guint parts, gpointer data);

typedef struct {
    guint size;
    /* Calls the task for each part from 0 to parts − 1, and returns when all are done. */
    void (*run)(CrewTask task, guint parts, gpointer data);
} Crew;

/* Without a crew, the calling thread does it all. */
static inline void crew_run(const Crew *crew, CrewTask task, gpointer data)
{
    if (crew && crew->size > 1)
        crew->run(task, crew->size, data);
    else
        task(0, 1, data);
}
