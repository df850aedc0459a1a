/* The real window, driven and watched from inside. Times are milliseconds. */
#pragma once

#include "app/state/workspace/workspace.h"
#include "app/ui/plot/plot-canvas.h"

typedef struct {
    DpWorkspace *workspace;
    GtkWidget *window, *slider, *plot;
    DpPlotCanvas *canvas;
} Probe;

/* On a busy machine, only the second means much. */
typedef struct {
    double clock, cpu;
} Span;

typedef gboolean SceneTest(const Scene *scene, gconstpointer data);

/* Starts the application, calls `measure` once its window is up, and quits. */
int probe_run(void (*measure)(Probe *probe));

/* The first widget of this type that is on show, level by level below `root`. */
GtkWidget *probe_find(GtkWidget *root, const char *type);

/* With the CPU time of all threads. */
Span probe_now(void);
Span probe_since(Span start);
/* Runs the main loop. */
void probe_pause(double duration);
/* Runs it until the X server has a frame whose map passes the test. */
void probe_wait_for_frame(Probe *probe, SceneTest *test, gconstpointer data);
/* The longest that the main loop has gone without polling since the last call. */
Span probe_take_stall(void);
