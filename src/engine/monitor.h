/* How a call that blocks for long reports to its caller, and learns that it should stop. It is
 * used on the calling thread. A NULL monitor hears nothing and stops nothing. */
#pragma once

#include <gio/gio.h>

typedef struct {
    /* From 0 to 1. It is called often, and returns whether to go on. */
    gboolean (*progress)(double fraction, gpointer user_data);
    /* A remark for the user, which does not end the work. */
    void (*message)(const char *text, gpointer user_data);
    gpointer user_data;
} Monitor;

/* Fails with G_IO_ERROR_CANCELLED if the work is to stop. */
gboolean monitor_progress(const Monitor *monitor, double fraction, GError **error);
void monitor_message(const Monitor *monitor, const char *format, ...) G_GNUC_PRINTF(2, 3);
