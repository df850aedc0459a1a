#include "app/state/analysis/heat-map.h"
#include "plot/heat.h"
#include "tasks/field/field.h"

#include <glib/gi18n.h>

/* The viewport; the top value; width, height and whether it is finished; and a byte for each cell,
 * in Base64: its share of the top value. The first release had finished squares of a fixed size. */
#define HEAT_TYPE "((dddd)d(uub)s)"
#define SQUARE_HEAT_TYPE "((dddd)ds)"

#define SWITCH "heat-map"

enum {
    SQUARE_SIDE = 128,
    UNKNOWN = 255,
    /* It is saved after so many samples, whenever they have quadrupled, and at the end. */
    FIRST_SAVE = 8192,
};

struct _DpHeatMap {
    DpAnalysis base;
    Field field;
    char *key; /* of its note */
    Viewport viewport;
    int width, height;
    gboolean is_loaded; /* finished, and not computed again for another size */
    guint64 next_save;
};

G_DEFINE_FINAL_TYPE(DpHeatMap, dp_heat_map, DP_TYPE_ANALYSIS)

static void save(DpHeatMap *self, gboolean finished)
{
    const Field *field = &self->field;
    guint width = field->grid.columns.count, height = field->grid.rows.count;
    size_t count = (size_t)width * height;
    double top = field_get_scale(field).high;
    g_autofree guchar *levels = g_malloc(count);
    for (size_t i = 0; i < count; i++)
        levels[i] = isnan(field->values[i])
                        ? UNKNOWN
                        : (guchar)lround(CLAMP(field->values[i] / top, 0, 1) * (UNKNOWN - 1));
    g_autofree char *text = g_base64_encode(levels, count);
    const Viewport *view = &self->viewport;
    self->next_save = 4 * field->sample_count;
    dp_notes_set_value(self->base.notes, self->key,
                       g_variant_new(HEAT_TYPE, view->x_min, view->x_max, view->y_min, view->y_max,
                                     top, width, height, finished, text));
}

/* Returns whether the note had this view finished. An unfinished one stands in. */
static gboolean load(DpHeatMap *self, const FieldPlane *plane)
{
    g_autoptr(GVariant) value = dp_notes_get_value(self->base.notes, self->key, HEAT_TYPE);
    guint width = SQUARE_SIDE, height = SQUARE_SIDE;
    gboolean finished = TRUE;
    if (value)
        g_variant_get_child(value, 2, "(uub)", &width, &height, &finished);
    else if (!(value = dp_notes_get_value(self->base.notes, self->key, SQUARE_HEAT_TYPE)))
        return FALSE;

    Viewport view;
    double top;
    const char *text;
    g_variant_get_child(value, 0, "(dddd)", &view.x_min, &view.x_max, &view.y_min, &view.y_max);
    g_variant_get_child(value, 1, "d", &top);
    g_variant_get_child(value, g_variant_n_children(value) - 1, "&s", &text);
    gsize size;
    g_autofree guchar *levels = g_base64_decode(text, &size);
    if (size == 0 || size != (guint64)width * height || MAX(width, height) > G_MAXINT16 ||
        !viewport_equal(&view, &self->viewport))
        return FALSE;

    float *values = g_new(float, size);
    for (gsize i = 0; i < size; i++)
        values[i] = levels[i] == UNKNOWN ? NAN : (float)(top * levels[i] / (UNKNOWN - 1));
    field_load(&self->field, plane, &view, (int)width, (int)height, values, finished);
    return finished;
}

static void clear(DpAnalysis *base)
{
    DpHeatMap *self = DP_HEAT_MAP(base);
    field_clear(&self->field);
    g_clear_pointer(&self->key, g_free);
}

static gboolean is_current(DpHeatMap *self, DpMap *map)
{
    const FieldGrid *grid = &self->field.grid;
    return viewport_equal(&self->viewport, dp_map_get_viewport(map)) &&
           (self->is_loaded ||
            (grid->columns.count == self->width && grid->rows.count == self->height));
}

static void update(DpAnalysis *base)
{
    DpHeatMap *self = DP_HEAT_MAP(base);
    DpMap *map = dp_analysis_get_map(base);
    gboolean wanted = dp_analysis_get_switch(base, SWITCH) && dp_map_get_energy(map) > 0;
    g_autofree char *key = wanted ? dp_map_make_note_key(map, SWITCH) : NULL;
    gboolean same_map = g_strcmp0(key, self->key) == 0;
    if (same_map && (!wanted || is_current(self, map)))
        return;

    gboolean same_view = same_map && viewport_equal(&self->viewport, dp_map_get_viewport(map));
    batch_stop(base->batch);
    if (!same_map) {
        clear(base);
        self->key = g_steal_pointer(&key);
    }
    if (wanted) {
        FieldPlane plane = {*dp_map_get_model(map), FIELD_LYAPUNOV, dp_map_get_energy(map)};
        self->viewport = *dp_map_get_viewport(map);
        self->is_loaded = !same_view && load(self, &plane);
        self->next_save = FIRST_SAVE;
        if (!self->is_loaded)
            field_show(&self->field, base->batch, &plane, &self->viewport, self->width,
                       self->height);
    }
    dp_analysis_changed(base, TRUE);
}

static void on_field_changed(gpointer data)
{
    DpHeatMap *self = data;
    gboolean finished = !batch_is_busy(self->base.batch);
    if (finished || self->field.sample_count >= self->next_save)
        save(self, finished);
    dp_analysis_changed(&self->base, TRUE);
}

static void draw(DpAnalysis *base, Scene *scene)
{
    const Field *field = &DP_HEAT_MAP(base)->field;
    if (!field->values ||
        !dp_map_matches(dp_analysis_get_map(base), &field->plane.model, field->plane.energy))
        return;
    FieldImage image = field_copy_image(field);
    image.beneath_points = TRUE;
    field_image_add_to_scene(&image, scene);
    heat_add_legend(scene, image.scale.high);
}

void dp_heat_map_set_size(DpHeatMap *self, int width, int height)
{
    if (width == self->width && height == self->height)
        return;
    self->width = width;
    self->height = height;
    dp_analysis_queue_update(&self->base);
}

double dp_heat_map_get_top(DpHeatMap *self)
{
    gboolean is_on = dp_analysis_get_switch(&self->base, SWITCH) && self->field.values;
    return is_on ? field_get_scale(&self->field).high : NAN;
}

static void dp_heat_map_class_init(DpHeatMapClass *klass)
{
    static const GActionEntry actions[] = {
        {SWITCH, .state = "false", .change_state = dp_analysis_change_switch},
    };
    DpAnalysisClass *base = &klass->parent_class;
    base->title = N_("Sharpening the heat map");
    base->batch = FIELD_BATCH;
    base->task_offset = offsetof(DpHeatMap, field);
    base->priority = ENGINE_BACKGROUND;
    base->actions = actions;
    base->action_count = G_N_ELEMENTS(actions);
    base->update = update;
    base->draw = draw;
    base->clear = clear;
}

static void dp_heat_map_init(DpHeatMap *self)
{
    self->field = (Field){.changed = on_field_changed, .user_data = self};
    self->width = self->height = SQUARE_SIDE;
}
