/* The simple pendulum, and the curves of its phase portrait.
 *
 * Curves are kept in units of √(g/l), so that they keep their place beside the separatrix when the
 * length or gravity changes. */
#pragma once

#include "app/state/systems/setup.h"
#include "plot/portrait.h"

#define DP_TYPE_SIMPLE (dp_simple_get_type())
G_DECLARE_FINAL_TYPE(DpSimple, dp_simple, DP, SIMPLE, DpSetup)

typedef struct {
    double theta; /* rad, from the downward vertical */
    double omega; /* rad / time */
} SimpleState;

typedef struct {
    double length, gravity;
    SimpleState state;
} DpSimpleSetup;

typedef struct {
    SimpleState start;
    Color color;
} DpCurve;

enum {
    DP_NO_CURVE = -1
};

DpSimple *dp_simple_new(Engine *engine, GSettings *settings, DpNotifier *notifier);

/* With the state of the current frame. */
DpSimpleSetup dp_simple_get_setup(DpSimple *self);
/* Stops the motion. It changes nothing if it fails. */
gboolean dp_simple_set_setup(DpSimple *self, const DpSimpleSetup *setup, gboolean new_step,
                             GError **error);
/* √(g/l), or 1 without gravity. */
double dp_simple_get_frequency(DpSimple *self);
/* Of its curves; free it with g_free(). */
Portrait *dp_simple_make_portrait(DpSimple *self);
/* A part of the (θ, ω) plane that holds the separatrix and every curve. */
Viewport dp_simple_get_whole_view(DpSimple *self);

/* Shows a start in the pendulum; NULL ends the preview. */
void dp_simple_preview(DpSimple *self, const SimpleState *start);
/* Adds the curve through `start` and plays it, or notifies the user of the reason not to. */
void dp_simple_seed(DpSimple *self, SimpleState start);

int dp_simple_count_curves(DpSimple *self);
DpCurve dp_simple_get_curve(DpSimple *self, int index);
/* The curve that the pendulum is on, or DP_NO_CURVE. */
int dp_simple_get_selected(DpSimple *self);
void dp_simple_select(DpSimple *self, int index);
/* An index out of range removes nothing. */
void dp_simple_remove(DpSimple *self, int index);
void dp_simple_clear(DpSimple *self);
