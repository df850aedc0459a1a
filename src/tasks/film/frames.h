/* What every kind of film shares: the layout of a frame, and the batch that paints the frames. */
#pragma once

#include "engine/batch.h"
#include "tasks/film/film-spec.h"

/* The making of some frames of a film. */
typedef struct {
    const FilmSpec *spec;
    guint first, end; /* the frames that are wanted */
    Engine *engine;
    const Monitor *monitor; /* it ignores the fractions that it is given */
    /* Takes the next frame, and may wait. */
    gboolean (*deliver)(cairo_surface_t *frame, gpointer user_data, GError **error);
    gpointer user_data;
} FilmRun;

/* A frame's data is its own, since it may outlive a run that is cancelled. */
typedef struct {
    /* In order, on the run's thread. It may block. */
    gpointer (*begin)(gpointer owner, guint frame, GError **error);
    /* Optional. On a worker, as in BatchKind. */
    gboolean (*work)(gpointer data);
    /* On a worker, in logical pixels, over blank paper. */
    void (*paint)(gpointer data, cairo_t *cr, const PlotTheme *theme);
    GDestroyNotify free;
} FrameKind;

/* Delivers the frames from `first` up to `end`. */
gboolean frames_render(const FilmRun *run, const FrameKind *kind, gpointer owner, guint first,
                       guint end, GError **error);

/* A rectangle of a frame. Its corner lies between device pixels. */
typedef struct {
    PlotPosition corner;
    PlotCanvas canvas;
} FramePanel;

/* The line at the top: a title, and a reading such as the time. Either may be empty. */
typedef struct {
    char *title;
    char reading[48];
    double width;
    gboolean is_formula; /* a user's title is plain text */
} FrameHeader;

/* All of the frame, or all below the header. The shorter side is the same number of logical pixels
 * at all but the smallest sizes, so text keeps its share of the screen. */
FramePanel frame_get_panel(const FilmSpec *spec, gboolean below_header);
/* A part of a panel, with its lengths rounded to device pixels. */
FramePanel frame_panel_cut(const FramePanel *panel, double x, double y, double width,
                           double height);
/* With the spec's title if it has one. Free the title with g_free(). */
FrameHeader frame_header_new(const FilmSpec *spec, const char *own_title);
void frame_header_paint(const FrameHeader *header, cairo_t *cr, const PlotTheme *theme);

/* Gives a scene the film's look, and takes its title away. */
void frame_adopt_scene(const FilmSpec *spec, Scene *scene);
void frame_paint_scene(cairo_t *cr, const Scene *scene, const PlotCanvas *canvas);
/* It covers the whole frame with paper first. */
void frame_paint_panel(cairo_t *cr, const Scene *scene, const FramePanel *panel);
/* For one thread's use: it only reads the pixels of `image`, which is RGB24. */
cairo_surface_t *frame_copy_image(cairo_surface_t *image);

/* The kinds of film. */
gboolean motion_film_render(const FilmRun *run, GError **error);
gboolean sweep_film_render(const FilmRun *run, GError **error);
gboolean dive_film_render(const FilmRun *run, GError **error);
