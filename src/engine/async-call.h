/* Runs a short function that the user is waiting for, such as a drawing, on another thread. Unlike
 * the engine's threads, these keep their full priority and are never busy for long.
 *
 * Call everything from one thread. Its thread-default main context runs `done` and `free_data`. */
#pragma once

#include <glib.h>

typedef struct AsyncCall AsyncCall;

typedef struct {
    void (*work)(gpointer data);                     /* on the other thread */
    void (*done)(gpointer data, gpointer user_data); /* ends and frees the call */
    gpointer data;
    GDestroyNotify free_data; /* after `done`, or in its place; may be NULL */
    gpointer user_data;
} AsyncWork;

AsyncCall *async_call_start(const AsyncWork *work);
/* Blocks for at most `timeout` µs. If the work has ended by then, calls `done` at once. */
gboolean async_call_wait(AsyncCall *call, gint64 timeout);
/* Frees the call without waiting. `done` is never called. */
void async_call_cancel(AsyncCall *call);
