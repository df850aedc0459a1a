/* The options that say where crossings go, and how a picture of them looks. */
#pragma once

#include "sink.h"

typedef struct {
    char *output, *size;
    gboolean dark, no_mirror;
} SinkOptions;

void sink_options_add(SinkOptions *options, GOptionContext *context);
void sink_options_clear(SinkOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SinkOptions, sink_options_clear)

/* Creates a temporary file, so check all other input first. */
Sink *sink_options_open(const SinkOptions *options, const Starts *starts, GError **error);
