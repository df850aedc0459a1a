#include "app/ui/measurement/replay-stage.h"
#include "app/state/signals.h"
#include "app/ui/pendulum/pendulum-view.h"

#include <glib/gi18n.h>

enum {
    CAPTION_HEIGHT = 22,
    NARROWEST_STAGE = 160, /* with less for each, the two pendulums share one */
};

static void paint_pendulum(const StagePainter *painter, const Model *model,
                           const PendulumState *state, gboolean is_model)
{
    static const Color MODELLED[] = {COLOR_MODEL, COLOR_MODEL};
    Linkage linkage = linkage_place(&painter->stage, model, state);
    stage_paint_linkage(painter, &linkage, is_model ? MODELLED : BOB_COLORS);
}

static void paint_caption(const StagePainter *painter, const char *text)
{
    const Stage *stage = &painter->stage;
    stage_paint_hint(painter, stage->width / 2 + (stage->height - CAPTION_HEIGHT / 2.0) * I, text);
}

/* Angles do not tell how the arms look, so both pendulums are drawn as bobs on rods. */
static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer measurement)
{
    DpReplay *replay = dp_measurement_get_replay(measurement);
    const Measurement *samples = dp_replay_get_measurement(replay);
    if (!samples)
        return;
    Model model = {1, 1, 1, samples->length_ratio > 0 ? samples->length_ratio : 1, 1};
    gboolean fitted = dp_measurement_get_info(measurement)->result != NULL;
    gboolean apart = fitted && width >= 2 * NARROWEST_STAGE;
    double own_width = apart ? fmin(width / 2.0, height) : width;
    double own_height = fmin(height, own_width + CAPTION_HEIGHT);
    Stage stage = stage_fit(own_width, own_height - CAPTION_HEIGHT, linkage_reach(&model));
    stage.height = own_height;
    stage.bob_radius = fmin(stage.bob_radius, stage.reach / 8);
    StagePainter painter = dp_stage_painter_for(GTK_WIDGET(area), cr, stage);
    PendulumState measured = dp_replay_get_measured(replay), modelled;
    gboolean has_model = dp_replay_get_modelled(replay, &modelled);

    cairo_translate(cr, apart ? width / 2.0 - own_width : 0, (height - own_height) / 2);
    stage_paint_dial(&painter);
    if (has_model && !apart)
        paint_pendulum(&painter, &model, &modelled, TRUE);
    paint_pendulum(&painter, &model, &measured, FALSE);
    paint_caption(&painter, fitted && !apart ? _("Model in grey") : _("Measured"));
    if (!apart)
        return;
    cairo_translate(cr, own_width, 0);
    stage_paint_dial(&painter);
    if (has_model)
        paint_pendulum(&painter, &model, &modelled, TRUE);
    paint_caption(&painter, _("Model"));
}

GtkWidget *dp_replay_stage_new(DpMeasurement *measurement)
{
    GtkDrawingArea *area =
        g_object_new(GTK_TYPE_DRAWING_AREA, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, "hexpand",
                     TRUE, "content-width", NARROWEST_STAGE, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(area), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Measured pendulum and model"), -1);
    gtk_drawing_area_set_draw_func(area, draw, measurement, NULL);
    dp_observe(dp_measurement_get_replay(measurement), "moved", gtk_widget_queue_draw, area);
    return GTK_WIDGET(area);
}
