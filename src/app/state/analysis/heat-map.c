#include "app/state/analysis/heat-map.h"
#include "base/number.h"
#include "tasks/chaos.h"

#include <glib/gi18n.h>
#include <math.h>

/* The viewport, and a byte for each cell, in Base64: its share of the top value. */
#define HEAT_TYPE "((dddd)ds)"

#define SWITCH "heat-map"

enum {
    /* Redrawing costs as much as measuring a hundred cells or so. */
    COARSE_CELLS = 512,
    COARSE_REDRAW = 32,
    FINE_REDRAW = 256,
    UNKNOWN = 255
};

static const double INSIDE = 0.999;

struct _DpHeatMap {
    DpAnalysis base;
    ExponentTask task;
    Heat *heat;
    char *key;     /* of its note */
    GArray *order; /* guint: the cells to measure */
};

G_DEFINE_FINAL_TYPE(DpHeatMap, dp_heat_map, DP_TYPE_ANALYSIS)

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

static void order_cells(DpHeatMap *self)
{
    self->order = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint stride = HEAT_COARSEST; stride > 0; stride /= 2) {
        for (guint cell = 0; cell < HEAT_CELLS; cell++) {
            guint place = (cell % HEAT_SIDE) | (cell / HEAT_SIDE) | HEAT_COARSEST;
            if ((place & -place) == stride && touches_region(self->heat, cell, stride))
                g_array_append_val(self->order, cell);
        }
    }
}

static void save(DpHeatMap *self)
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
        self->base.notes, self->key,
        g_variant_new(HEAT_TYPE, view->x_min, view->x_max, view->y_min, view->y_max, top, text));
}

static gboolean load(DpHeatMap *self)
{
    g_autoptr(GVariant) value = dp_notes_get_value(self->base.notes, self->key, HEAT_TYPE);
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
    g_autofree char *prefix = g_strconcat(SWITCH " ", energy, NULL);
    return dp_analysis_model_key(prefix, dp_map_get_model(map));
}

static void clear(DpAnalysis *base)
{
    DpHeatMap *self = DP_HEAT_MAP(base);
    g_clear_pointer(&self->heat, g_free);
    g_clear_pointer(&self->key, g_free);
    g_clear_pointer(&self->order, g_array_unref);
}

static void update(DpAnalysis *base)
{
    DpHeatMap *self = DP_HEAT_MAP(base);
    DpMap *map = dp_analysis_get_map(base);
    gboolean wanted = dp_analysis_get_switch(base, SWITCH) && dp_map_get_energy(map) > 0;
    g_autofree char *key = wanted ? note_key(map) : NULL;
    if (g_strcmp0(key, self->key) == 0 &&
        (!wanted || viewport_equal(&self->heat->viewport, dp_map_get_viewport(map))))
        return;

    batch_stop(base->batch);
    clear(base);
    self->key = g_steal_pointer(&key);
    if (wanted) {
        self->heat =
            heat_new(dp_map_get_model(map), dp_map_get_energy(map), dp_map_get_viewport(map));
        if (!load(self)) {
            order_cells(self);
            self->task.model = self->heat->model;
            self->task.count = self->order->len;
            batch_start(base->batch, exponent_task_count_parts(&self->task));
        }
    }
    dp_analysis_changed(base, TRUE);
}

static PendulumState get_start(gpointer data, guint index)
{
    DpHeatMap *self = data;
    const Heat *heat = self->heat;
    PendulumPoint centre = cell_centre(heat, g_array_index(self->order, guint, index));
    PendulumState start = {0};
    model_section_state(&heat->model, heat->region.energy, nearest_inside(&heat->region, centre),
                        &start, NULL);
    return start;
}

static gboolean collect(gpointer data, guint index, const LyapunovResult *result,
                        const LyapunovRecord *record, GError **error)
{
    DpHeatMap *self = data;
    self->heat->exponents[g_array_index(self->order, guint, index)] =
        (float)result->excess_exponent;
    size_t measured = ++self->heat->measured;
    gboolean complete = measured == self->order->len;
    if (complete)
        save(self);
    if (complete || measured % (measured <= COARSE_CELLS ? COARSE_REDRAW : FINE_REDRAW) == 0)
        dp_analysis_changed(&self->base, TRUE);
    return TRUE;
}

static void draw(DpAnalysis *base, Scene *scene)
{
    DpHeatMap *self = DP_HEAT_MAP(base);
    if (self->heat &&
        dp_map_matches(dp_analysis_get_map(base), &self->heat->model, self->heat->region.energy))
        heat_add_to_scene(self->heat, scene);
}

const Heat *dp_heat_map_get_heat(DpHeatMap *self)
{
    return dp_analysis_get_switch(&self->base, SWITCH) ? self->heat : NULL;
}

static void update_actions(DpAnalysis *base)
{
    dp_action_set_checked(base->actions, SWITCH, dp_analysis_get_switch(base, SWITCH));
}

static void dp_heat_map_class_init(DpHeatMapClass *klass)
{
    static const GActionEntry actions[] = {
        {SWITCH, .state = "false", .change_state = dp_analysis_change_switch},
    };
    DpAnalysisClass *base = &klass->parent_class;
    base->title = N_("Sharpening the heat map");
    base->batch = EXPONENT_BATCH;
    base->task_offset = offsetof(DpHeatMap, task);
    base->priority = ENGINE_BACKGROUND;
    base->actions = actions;
    base->action_count = G_N_ELEMENTS(actions);
    base->update = update;
    base->update_actions = update_actions;
    base->draw = draw;
    base->clear = clear;
}

static void dp_heat_map_init(DpHeatMap *self)
{
    self->task = (ExponentTask){
        .settings.rough = TRUE, .get_start = get_start, .collect = collect, .user_data = self};
}
