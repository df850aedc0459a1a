/* A short loop that the caller waits for, such as one over the rows of a picture. Its threads are
 * not the engine's, whose long work it must not wait behind. They last as long as the program. */
#pragma once

#include <glib.h>

typedef void (*ParallelBody)(guint part, guint parts, gpointer data);

/* How many parts can run at once. */
guint parallel_for_width(void);
/* Calls the body for each part from 0 to parts − 1, and returns when all are done. The calling
 * thread, which may be any, takes part. A single part needs no other. */
void parallel_for(guint parts, ParallelBody body, gpointer data);
