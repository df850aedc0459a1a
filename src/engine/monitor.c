#include "engine/monitor.h"

gboolean monitor_progress(const Monitor *monitor, double fraction, GError **error)
{
    if (!monitor || monitor->progress(fraction, monitor->user_data))
        return TRUE;
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_CANCELLED,
                        "interrupted; the output was not written");
    return FALSE;
}

void monitor_message(const Monitor *monitor, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (monitor)
        monitor->message(text, monitor->user_data);
}
