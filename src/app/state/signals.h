/* The two idioms that every object here would otherwise spell out. */
#pragma once

#include <glib-object.h>

#define DP_PARAM_READ (G_PARAM_READABLE | G_PARAM_STATIC_STRINGS)

/* Declares a signal that carries nothing. */
static inline guint dp_signal_new(gpointer klass, const char *name)
{
    return g_signal_new(name, G_TYPE_FROM_CLASS(klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                        G_TYPE_NONE, 0);
}

/* Calls callback(observer) on each emission, for as long as the observer lives. */
#define dp_observe(source, signal, callback, observer) \
    g_signal_connect_object(source, signal, G_CALLBACK(callback), observer, G_CONNECT_SWAPPED)
