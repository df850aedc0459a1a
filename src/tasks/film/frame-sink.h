/* What a FilmWriter's thread hands its frames to. Nothing appears before `finish` succeeds. */
#pragma once

#include "engine/monitor.h"
#include "tasks/film/film-format.h"

#include <cairo.h>

typedef struct {
    const char *path;
    FilmOptions options;
    guint frame_count;
    GCancellable *cancellable; /* ends any wait */
} FilmTarget;

typedef struct {
    /* It is quick. The target outlives the sink. */
    gpointer (*open)(const FilmTarget *target, GError **error);
    gboolean (*add)(gpointer sink, cairo_surface_t *frame, GError **error);
    gboolean (*finish)(gpointer sink, const Monitor *monitor, GError **error);
    GDestroyNotify free;
} FrameSinkKind;

extern const FrameSinkKind FFMPEG_SINK, PNG_SINK;
