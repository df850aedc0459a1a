/* The keys of a plot's legend, set in centred rows. */
#pragma once

#include "plot/area.h"
#include "plot/theme.h"

typedef enum {
    KEY_LINE,
    KEY_DOT,
    KEY_RING,
    KEY_CROSS,
    KEY_DIAMOND,
    KEY_SWATCH,
    KEY_MIRROR,
} KeyMark;

typedef struct {
    const char *name; /* borrowed */
    Color color;
    KeyMark mark;
    PlotDash dash;     /* of a line */
    gboolean is_plain; /* the name is not set as a formula */
} PlotKey;

/* An array of PlotKey. */
GArray *keys_new(void);
/* Unless one of that name is there already. */
void keys_add(GArray *keys, PlotKey key);
/* Says that each point is drawn at −θ too. It stays the last key. */
void keys_add_mirror(GArray *keys, const PlotTheme *theme);

/* The height of the rows. */
double keys_measure(const GArray *keys, double width);
void keys_draw(cairo_t *cr, const GArray *keys, PlotPosition corner, double width,
               const PlotTheme *theme);
/* In one row, set smaller if it must be. */
void keys_draw_row(cairo_t *cr, const GArray *keys, PlotPosition corner, double width,
                   const PlotTheme *theme);
