#include "app/state/views/fractal.h"
#include "app/state/signals.h"
#include "app/state/views/butterfly.h"
#include "app/state/zoom-steps.h"
#include "plot/release-curve.h"

#include <glib/gi18n.h>

struct _DpFractal {
    GObject parent_instance;
    DpSelection *selection;
    GSettings *settings;
    gboolean active;
    int width, height;

    Viewport viewport, whole;
    GArray *zoom_steps;
    Field field;
    Batch *batch;
    GError *error; /* why the field is empty */
};

G_DEFINE_FINAL_TYPE(DpFractal, dp_fractal, G_TYPE_OBJECT)

static guint changed_signal, zoomed_signal;

static void emit_changed(gpointer self)
{
    g_signal_emit(self, changed_signal, 0);
}

/* With friction every motion ends at rest, so exponents are those of the model without it. */
FieldPlane dp_fractal_get_plane(DpFractal *self)
{
    const Model *model = dp_selection_get_model(self->selection);
    if (g_settings_get_uint(self->settings, "fractal-quantity") == FIELD_LYAPUNOV)
        return (FieldPlane){model_without_friction(model), FIELD_LYAPUNOV};
    return (FieldPlane){*model, FIELD_FLIP_TIME,
                        .time = g_settings_get_double(self->settings, "flip-limit")};
}

static void update(DpFractal *self)
{
    if (!self->active || self->width == 0) {
        batch_stop(self->batch);
        return;
    }
    FieldPlane plane = dp_fractal_get_plane(self);
    g_clear_error(&self->error);
    if (field_plane_check(&plane, &self->error)) {
        field_show(&self->field, self->batch, &plane, &self->viewport, self->width, self->height);
    } else {
        batch_stop(self->batch);
        field_clear(&self->field);
    }
    emit_changed(self);
}

void dp_fractal_set_active(DpFractal *self, gboolean active)
{
    self->active = active;
    update(self);
}

gboolean dp_fractal_get_active(DpFractal *self)
{
    return self->active;
}

void dp_fractal_set_size(DpFractal *self, int width, int height)
{
    if (width == self->width && height == self->height)
        return;
    self->width = width;
    self->height = height;
    update(self);
}

const Viewport *dp_fractal_get_viewport(DpFractal *self)
{
    return &self->viewport;
}

const Viewport *dp_fractal_get_whole_view(DpFractal *self)
{
    return &self->whole;
}

const GArray *dp_fractal_get_zoom_steps(DpFractal *self)
{
    return self->zoom_steps;
}

static void follow_zoom_steps(DpFractal *self)
{
    Viewport before = self->viewport;
    self->viewport = dp_zoom_steps_get_view(self->zoom_steps, &self->whole);
    if (viewport_equal(&before, &self->viewport))
        return;
    update(self);
    g_signal_emit(self, zoomed_signal, 0);
}

void dp_fractal_zoom_to(DpFractal *self, const Viewport *viewport, gboolean new_step)
{
    if (!viewport_equal(viewport, &self->viewport))
        dp_zoom_steps_add(self->zoom_steps, *viewport, new_step);
    follow_zoom_steps(self);
}

void dp_fractal_zoom_back(DpFractal *self)
{
    dp_zoom_steps_go_back(self->zoom_steps);
    follow_zoom_steps(self);
}

void dp_fractal_zoom_reset(DpFractal *self)
{
    g_array_set_size(self->zoom_steps, 0);
    follow_zoom_steps(self);
}

const Field *dp_fractal_get_field(DpFractal *self)
{
    return &self->field;
}

Batch *dp_fractal_get_batch(DpFractal *self)
{
    return self->batch;
}

const char *dp_fractal_get_remark(DpFractal *self)
{
    const Model *model = dp_selection_get_model(self->selection);
    if (self->error)
        return self->error->message;
    if (viewport_zoom_left(&self->viewport, &self->whole) < 1.01)
        return _("Double precision ends here");
    if (model->gravity == 0)
        return _("Without gravity no release moves");
    if (model_has_friction(model) && dp_fractal_get_plane(self).quantity == FIELD_LYAPUNOV)
        return _("The exponents are without friction");
    return NULL;
}

char *dp_fractal_describe(DpFractal *self, PendulumPoint point)
{
    float value = field_get_value(&self->field, point);
    if (isnan(value))
        return NULL;
    if (self->field.plane.quantity == FIELD_LYAPUNOV)
        return g_strdup_printf(_("Exponent about %.2g"), value);
    if (value == FIELD_NOT_FLIPPED)
        return g_strdup_printf(_("No flip by t = %g"), self->field.plane.time);
    return field_is_number(value) ? g_strdup_printf(_("Flips at t = %.4g"), value)
                                  : g_strdup(_("Cannot flip"));
}

Scene *dp_fractal_make_scene(DpFractal *self)
{
    const Model *model = dp_selection_get_model(self->selection);
    Scene *scene = scene_new_for_releases(model);
    scene->viewport = self->viewport;
    if (self->field.values) {
        FieldImage image = field_copy_image(&self->field);
        field_image_add_to_scene(&image, scene);
    }
    release_curve_add_to_scene(model, dp_map_get_energy(dp_selection_get_map(self->selection)),
                               scene);
    return scene;
}

gboolean dp_fractal_prepare_butterfly(DpFractal *self, GError **error)
{
    const Viewport *view = &self->viewport;
    PendulumState middle = {(view->x_min + view->x_max) / 2, (view->y_min + view->y_max) / 2};
    if (!dp_selection_set_pose(self->selection, &middle, error))
        return FALSE;
    g_settings_set_uint(self->settings, "butterfly-mode", DP_BUTTERFLY_COPIES);
    g_settings_set(self->settings, "rectangle", "(dddd)", view->x_min, view->x_max, view->y_min,
                   view->y_max);
    return TRUE;
}

/* Others may hold the batch for longer than the engine lasts. */
static void finalize(GObject *object)
{
    DpFractal *self = DP_FRACTAL(object);
    batch_stop(self->batch);
    g_object_unref(self->batch);
    field_clear(&self->field);
    g_clear_error(&self->error);
    g_array_unref(self->zoom_steps);
    g_object_unref(self->settings);
    g_object_unref(self->selection);
    G_OBJECT_CLASS(dp_fractal_parent_class)->finalize(object);
}

static void dp_fractal_class_init(DpFractalClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    changed_signal = dp_signal_new(klass, "changed");
    zoomed_signal = dp_signal_new(klass, "zoomed");
}

static void dp_fractal_init(DpFractal *self)
{
    self->viewport = self->whole = field_plane_whole(&(FieldPlane){0});
    self->zoom_steps = dp_zoom_steps_new();
    self->field = (Field){.smooths = TRUE, .changed = emit_changed, .user_data = self};
}

DpFractal *dp_fractal_new(DpSelection *selection, GSettings *preferences)
{
    DpFractal *self = g_object_new(DP_TYPE_FRACTAL, NULL);
    self->selection = g_object_ref(selection);
    self->settings = g_settings_get_child(preferences, "views");
    self->batch = batch_new(dp_document_get_engine(dp_selection_get_document(selection)),
                            &FIELD_BATCH, &self->field, ENGINE_NORMAL);
    dp_observe(selection, "notify::model", update, self);
    dp_observe(selection, "notify::map", emit_changed, self);
    dp_observe(self->settings, "changed::fractal-quantity", update, self);
    dp_observe(self->settings, "changed::flip-limit", update, self);
    return self;
}
