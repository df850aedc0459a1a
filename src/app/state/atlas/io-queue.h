/* A thread that runs requests which wait for the disk, one at a time, and sleeps otherwise. */
#pragma once

#include <glib.h>

typedef struct DpIoQueue DpIoQueue;

typedef struct {
    gboolean (*run)(gpointer data, GError **error); /* on the queue's thread */
    /* These two on the main loop. `error` is NULL after a success. */
    void (*done)(gpointer data, const GError *error);
    GDestroyNotify free_data; /* may be NULL */
} DpIoRequestKind;

DpIoQueue *dp_io_queue_new(void);
/* Waits for the request under way, drops the others, and calls `done` for none. */
void dp_io_queue_free(DpIoQueue *queue);

/* The highest priority goes first, and equal ones go in turn. */
void dp_io_queue_push(DpIoQueue *queue, const DpIoRequestKind *kind, gpointer data, int priority);
/* Waits until one request has run, and calls its `done`. There must be one. */
void dp_io_queue_wait(DpIoQueue *queue);
