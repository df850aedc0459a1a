/* The parts of a flat pendulum, in Cairo. Nothing here knows of a document or a gesture. */
#pragma once

#include "base/color.h"
#include "plot/pendulum-geometry.h"

#include <pango/pangocairo.h>

enum {
    COLOR_UPPER_BOB = 0x1F7FC4,
    COLOR_LOWER_BOB = 0xE69F00,
    COLOR_CROSSING = 0xE01B24,
};

static const Color BOB_COLORS[] = {COLOR_UPPER_BOB, COLOR_LOWER_BOB};

typedef struct {
    cairo_t *cr;
    PangoContext *text;
    Stage stage;
    Color ink, paper; /* the style's text and background */
} StagePainter;

/* Borrows `cr` and `text`. */
StagePainter stage_painter_new(cairo_t *cr, PangoContext *text, Stage stage, Color ink,
                               Color paper);

/* The swept disc with a scale of angles. */
void stage_paint_dial(const StagePainter *painter);
/* With a colour for each bob. */
void stage_paint_linkage(const StagePainter *painter, const Linkage *linkage, const Color *colors);
/* A line through the points that fades towards the first. */
void stage_paint_trail(const StagePainter *painter, const StageVector *points, size_t count,
                       Color color);
/* From a bob's rim, if it is long enough to see. `symbol` stands at its tip. */
void stage_paint_arrow(const StagePainter *painter, const StageLink *link, StageVector arrow,
                       Color color, const char *symbol);

/* A glow behind a bob. */
void stage_paint_halo(const StagePainter *painter, const StageLink *link, Color color);
void stage_paint_focus_ring(const StagePainter *painter, const StageLink *link);
/* The sector from the downward vertical to a rod. */
void stage_paint_angle(const StagePainter *painter, const StageLink *link, Color color);
/* A knob that is tied to a bob. */
void stage_paint_handle(const StagePainter *painter, const StageLink *link, StageVector knob,
                        Color color, gboolean lit);

/* These two take plain text, centre it on a place, and keep it inside the stage. */
void stage_paint_hint(const StagePainter *painter, StageVector place, const char *text);
void stage_paint_badge(const StagePainter *painter, StageVector place, const char *text);
