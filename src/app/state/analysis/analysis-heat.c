/* Rough exponents on a grid over the visible part of the section, coarse cells first. */
#include "app/state/analysis/analysis-private.h"
#include "base/number.h"

#include <glib/gi18n.h>
#include <math.h>

/* The viewport, and a byte for each cell, in Base64: its share of the top value. */
#define HEAT_TYPE "((dddd)ds)"

enum {
    BATCH = 32,
    UNKNOWN = 255
};

static const double INSIDE = 0.999;

static PendulumPoint cell_centre(const Heat *heat, guint cell)
{
    const Viewport *view = &heat->viewport;
    guint column = cell % HEAT_SIDE;
    guint row = cell / HEAT_SIDE;
    return (PendulumPoint){view->x_min + (column + 0.5) / HEAT_SIDE * (view->x_max - view->x_min),
                           view->y_max - (row + 0.5) / HEAT_SIDE * (view->y_max - view->y_min)};
}

static PendulumPoint nearest_inside(const PendulumRegion *region, PendulumPoint point)
{
    double reach = INSIDE * pendulum_region_max_angle(region);
    point.angle = CLAMP(point.angle, -reach, reach);
    reach = INSIDE * pendulum_region_max_momentum(region, point.angle);
    point.momentum = CLAMP(point.momentum, -reach, reach);
    return point;
}

/* A cell just outside the region still colours the edge. */
static gboolean touches_region(const Heat *heat, guint cell, guint stride)
{
    const Viewport *view = &heat->viewport;
    PendulumPoint centre = cell_centre(heat, cell);
    PendulumPoint inside = nearest_inside(&heat->region, centre);
    double slack = 2.0 * stride / HEAT_SIDE;
    return fabs(inside.angle - centre.angle) <= slack * (view->x_max - view->x_min) &&
           fabs(inside.momentum - centre.momentum) <= slack * (view->y_max - view->y_min);
}

static void plan(DpAnalysis *self)
{
    g_array_set_size(self->heat_order, 0);
    for (guint stride = HEAT_COARSEST; stride > 0; stride /= 2) {
        for (guint cell = 0; cell < HEAT_CELLS; cell++) {
            guint place = (cell % HEAT_SIDE) | (cell / HEAT_SIDE) | HEAT_COARSEST;
            if ((place & -place) == stride && touches_region(self->heat, cell, stride))
                g_array_append_val(self->heat_order, cell);
        }
    }
}

static void save(DpAnalysis *self)
{
    const Heat *heat = self->heat;
    double top = heat_top(heat);
    guchar levels[HEAT_CELLS];
    for (guint i = 0; i < HEAT_CELLS; i++)
        levels[i] = isnan(heat->exponents[i])
                        ? UNKNOWN
                        : (guchar)lround(CLAMP(heat->exponents[i] / top, 0, 1) * (UNKNOWN - 1));
    g_autofree char *text = g_base64_encode(levels, sizeof levels);
    const Viewport *view = &heat->viewport;
    dp_notes_set_value(
        dp_analysis_notes(self), self->heat_key,
        g_variant_new(HEAT_TYPE, view->x_min, view->x_max, view->y_min, view->y_max, top, text));
}

static gboolean load(DpAnalysis *self)
{
    g_autoptr(GVariant) value =
        dp_notes_get_value(dp_analysis_notes(self), self->heat_key, HEAT_TYPE);
    if (!value)
        return FALSE;
    Viewport view;
    double top;
    const char *text;
    g_variant_get(value, "((dddd)d&s)", &view.x_min, &view.x_max, &view.y_min, &view.y_max, &top,
                  &text);
    gsize size;
    g_autofree guchar *levels = g_base64_decode(text, &size);
    if (size != HEAT_CELLS || !viewport_equal(&view, &self->heat->viewport))
        return FALSE;
    for (guint i = 0; i < HEAT_CELLS; i++)
        self->heat->exponents[i] =
            levels[i] == UNKNOWN ? NAN : (float)(top * levels[i] / (UNKNOWN - 1));
    return TRUE;
}

static char *note_key(DpMap *map)
{
    char energy[NUMBER_TEXT_SIZE];
    number_format(dp_map_get_energy(map), energy);
    g_autofree char *prefix = g_strconcat(DP_HEAT_MAP " ", energy, NULL);
    return dp_analysis_model_key(prefix, dp_map_get_model(map));
}

static void update(DpAnalysis *self)
{
    DpMap *map = dp_analysis_map(self);
    gboolean wanted = dp_analysis_get_switch(self, DP_HEAT_MAP) && dp_map_get_energy(map) > 0;
    g_autofree char *key = wanted ? note_key(map) : NULL;
    if (g_strcmp0(key, self->heat_key) == 0 &&
        (!wanted || viewport_equal(&self->heat->viewport, dp_map_get_viewport(map))))
        return;

    dp_chore_stop(self->chores[DP_CHORE_HEAT]);
    g_clear_pointer(&self->heat, g_free);
    g_free(self->heat_key);
    self->heat_key = g_steal_pointer(&key);
    if (wanted) {
        self->heat =
            heat_new(dp_map_get_model(map), dp_map_get_energy(map), dp_map_get_viewport(map));
        if (!load(self)) {
            plan(self);
            dp_chore_start(self->chores[DP_CHORE_HEAT],
                           (self->heat_order->len + BATCH - 1) / BATCH);
        }
    }
    dp_analysis_announce(self, TRUE);
}

static gpointer begin(gpointer owner, guint part)
{
    DpAnalysis *self = owner;
    const Heat *heat = self->heat;
    PendulumState starts[BATCH] = {0};
    guint count = 0;
    for (guint i = part * BATCH; i < self->heat_order->len && count < BATCH; i++) {
        PendulumPoint centre = cell_centre(heat, g_array_index(self->heat_order, guint, i));
        model_section_state(&heat->model, heat->region.energy,
                            nearest_inside(&heat->region, centre), &starts[count++], NULL);
    }
    return lyapunov_batch_new(&heat->model, starts, count, &(LyapunovSettings){.rough = TRUE},
                              NULL);
}

static void report(gpointer owner, guint part, gpointer batch, gboolean finished)
{
    DpAnalysis *self = owner;
    if (!finished)
        return;
    for (guint i = 0; i < lyapunov_batch_count(batch); i++)
        self->heat->exponents[g_array_index(self->heat_order, guint, part * BATCH + i)] =
            (float)lyapunov_batch_results(batch)[i].exponent;

    self->heat->measured += lyapunov_batch_count(batch);
    gboolean complete = self->heat->measured == self->heat_order->len;
    if (complete)
        save(self);
    /* Redrawing costs as much as a few batches. */
    dp_analysis_announce(self, complete || part < 16 || part % 8 == 0);
}

static void decorate(DpAnalysis *self, Scene *scene)
{
    if (self->heat &&
        dp_map_matches(dp_analysis_map(self), &self->heat->model, self->heat->region.energy))
        heat_add_to_scene(self->heat, scene);
}

static const DpChoreKind CHORE = {
    N_("Sharpening the heat map"), ENGINE_BACKGROUND,       begin,
    work_lyapunov_batch,           progress_lyapunov_batch, report,
    free_lyapunov_batch,
};

const AnalysisPart PART_HEAT = {&CHORE, update, decorate};
