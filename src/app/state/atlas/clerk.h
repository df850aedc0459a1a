/* A thread that runs errands which wait for the disk, one at a time, and sleeps otherwise. */
#pragma once

#include <glib.h>

typedef struct DpClerk DpClerk;

typedef struct {
    gboolean (*run)(gpointer data, GError **error); /* on the clerk's thread */
    /* On the main loop. `error` is NULL after a success. */
    void (*done)(gpointer owner, gpointer data, const GError *error);
    GDestroyNotify free_data; /* on the main loop */
} DpErrand;

DpClerk *dp_clerk_new(gpointer owner);
/* Waits for the errand under way, drops the others, and reports on none. */
void dp_clerk_free(DpClerk *clerk);

/* The highest urgency goes first, and equal ones go in turn. */
void dp_clerk_send(DpClerk *clerk, const DpErrand *errand, gpointer data, int urgency);
/* Waits for one errand and reports on it. Returns FALSE if none was left. */
gboolean dp_clerk_wait(DpClerk *clerk);
