/* A thread that runs requests which wait for the disk, one at a time, and sleeps otherwise. */
#pragma once

#include <glib.h>

typedef struct DpIoQueue DpIoQueue;

typedef struct {
    gboolean (*run)(gpointer data, GError **error); /* on the I/O queue's thread */
    /* On the main loop. `error` is NULL after a success. */
    void (*done)(gpointer owner, gpointer data, const GError *error);
    GDestroyNotify free_data; /* on the main loop */
} DpIoRequest;

DpIoQueue *dp_io_queue_new(gpointer owner);
/* Waits for the request under way, drops the others, and reports on none. */
void dp_io_queue_free(DpIoQueue *io_queue);

/* The highest urgency goes first, and equal ones go in turn. */
void dp_io_queue_send(DpIoQueue *io_queue, const DpIoRequest *request, gpointer data, int urgency);
/* Waits for one request and reports on it. Returns FALSE if none was left. */
gboolean dp_io_queue_wait(DpIoQueue *io_queue);
