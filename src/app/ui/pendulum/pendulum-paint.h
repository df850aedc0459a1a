/* The parts of a flat pendulum, in Cairo. Nothing here knows of a document or a gesture. */
#pragma once

#include "app/ui/pendulum/pendulum-geometry.h"
#include "base/color.h"

#include <gtk/gtk.h>

enum {
    DP_COLOR_UPPER_BOB = 0x1F7FC4,
    DP_COLOR_LOWER_BOB = 0xE69F00,
    DP_COLOR_CROSSING = 0xE01B24,
};

typedef struct {
    cairo_t *cr;
    PangoContext *text;
    DpStage stage;
    Color ink, paper; /* the style's text and background */
} DpPainter;

/* Borrows from `widget` and `cr`. */
DpPainter dp_painter_for(GtkWidget *widget, cairo_t *cr, DpStage stage);

/* The swept disc with a scale of angles. */
void dp_paint_dial(const DpPainter *painter);
/* With a colour for each bob. */
void dp_paint_chain(const DpPainter *painter, const DpChain *chain, const Color *colors);
/* A line through the points that fades towards the first. */
void dp_paint_trail(const DpPainter *painter, const DpVector *points, size_t count, Color color);
/* From a bob's rim, if it is long enough to see. `symbol` stands at its tip. */
void dp_paint_arrow(const DpPainter *painter, const DpLink *link, DpVector arrow, Color color,
                    const char *symbol);

/* A glow behind a bob. */
void dp_paint_halo(const DpPainter *painter, const DpLink *link, Color color);
void dp_paint_focus_ring(const DpPainter *painter, const DpLink *link);
/* The sector from the downward vertical to a rod. */
void dp_paint_angle(const DpPainter *painter, const DpLink *link, Color color);
/* A knob that is tied to a bob. */
void dp_paint_handle(const DpPainter *painter, const DpLink *link, DpVector knob, Color color,
                     gboolean lit);

/* These two take plain text, centre it on a place, and keep it inside the widget. */
void dp_paint_hint(const DpPainter *painter, DpVector place, const char *text);
void dp_paint_badge(const DpPainter *painter, DpVector place, const char *text);
