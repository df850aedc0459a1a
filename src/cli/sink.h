/* Where the crossings of a job go. */
#pragma once

#include "engine.h"
#include "figure.h"
#include "starts.h"

typedef struct Sink Sink;
struct Sink {
    /* The batches of one start come in order, mixed with those of others. The last has an outcome
     * other than PENDULUM_RUNNING. */
    gboolean (*add)(Sink *sink, guint index, const PendulumData *start, const EngineBatch *batch,
                    GError **error);
    /* Makes the output final, once every trajectory has ended. */
    gboolean (*commit)(Sink *sink, GError **error);
    void (*free)(Sink *sink);
};

static inline void sink_free(Sink *sink)
{
    sink->free(sink);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sink, sink_free)

typedef struct {
    FigureOptions figure;
    gboolean dark, mirror;
} PictureStyle;

/* A NULL path is standard output. */
Sink *table_sink_new(const char *path, const Starts *starts, GError **error);
Sink *picture_sink_new(const char *path, const Starts *starts, const PictureStyle *style,
                       GError **error);
