/* What the view shares with its pointer gestures and its keys. */
#pragma once

#include "app/ui/plot/plot-view.h"

typedef enum {
    DP_CURSOR_NONE,
    DP_CURSOR_POINTER,
    DP_CURSOR_CROSSHAIR, /* moved by the keys */
} DpCursorKind;

/* What letting go of the button would do. */
typedef enum {
    DP_DRAG_NONE,
    DP_DRAG_PICK,
    DP_DRAG_HOLD, /* a long press: it seeds, unless the pointer moves away */
    DP_DRAG_SEED,
    DP_DRAG_PAN,
    DP_DRAG_BAND,
    DP_DRAG_BACK,
    DP_DRAG_RESET,
} DpDragKind;

struct _DpPlotView {
    GtkWidget parent_instance;

    DpPlotCanvas *canvas;
    GtkLabel *readout, *placeholder, *hint;
    GtkWidget *hint_box, *reset_button;

    Viewport whole;
    char *x_label, *y_label;
    gboolean step_begins; /* the next zoom is a new step */
    GCancellable *picking;

    DpCursorKind cursor_kind;
    PlotPosition cursor;

    DpDragKind drag;
    PlotPosition pointer, drag_start, drag_end;
    gint64 scroll_time;
    double pinch_scale;
};

/* plot-view.c */
void dp_plot_view_move_cursor(DpPlotView *self, DpCursorKind kind, PlotPosition position);
/* Emits "preview" or "seed". */
void dp_plot_view_emit_at(DpPlotView *self, const char *signal, PlotPosition position);
void dp_plot_view_zoom_to(DpPlotView *self, const Viewport *viewport);
void dp_plot_view_zoom_at(DpPlotView *self, PlotPosition anchor, double factor);
/* Brings what is at `from` to `to`. */
void dp_plot_view_pan(DpPlotView *self, PlotPosition from, PlotPosition to);
/* Returns whether the owner took the point through "pointed". */
gboolean dp_plot_view_offer(DpPlotView *self, PlotPosition position);
void dp_plot_view_pick(DpPlotView *self, PlotPosition position);

/* plot-pointer.c */
void dp_plot_view_add_gestures(DpPlotView *self);
void dp_plot_view_cancel_drag(DpPlotView *self);

/* plot-keys.c */
void dp_plot_view_add_keys(DpPlotView *self);

/* plot-cues.c */
void dp_plot_view_snapshot_cues(DpPlotView *self, GtkSnapshot *snapshot, const PlotArea *area);
