#include "app/ui/pendulum/pendulum-view.h"

#include "app/state/signals.h"
#include "app/ui/pendulum/pendulum-input.h"
#include "app/ui/widgets/rgba.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    VELOCITY_COLOR = 0x009E73,
    ACCELERATION_COLOR = 0xCC6FA7,
    MIN_SIZE = 120,
    SIMPLE_TRAIL = 40, /* samples; a longer one would only lie on itself */
    BADGE_DIGITS = 4,
    DESCRIPTION_DIGITS = 6,
};

/* An arrow shows how far the velocity, or the acceleration, would carry a bob in this many seconds
 * on the screen. */
static const double VELOCITY_SECONDS = 0.15, ACCELERATION_SECONDS = 0.3;
static const double LONGEST_ARROW = 0.7; /* reaches */

#define DP_TYPE_PENDULUM_VIEW (dp_pendulum_view_get_type())
G_DECLARE_FINAL_TYPE(DpPendulumView, dp_pendulum_view, DP, PENDULUM_VIEW, GtkDrawingArea)

struct _DpPendulumView {
    GtkDrawingArea parent;
    DpPlayer *player;
    GSettings *settings;
    DpPendulumInput *input;
    gboolean show_velocity, show_acceleration, show_trail, degrees;
    const char *cursor;
    char *description;
};

G_DEFINE_FINAL_TYPE(DpPendulumView, dp_pendulum_view, GTK_TYPE_DRAWING_AREA)

StagePainter dp_stage_painter_for(GtkWidget *widget, cairo_t *cr, Stage stage)
{
    GtkStyleContext *style = gtk_widget_get_style_context(widget);
    GdkRGBA ink, paper = {1, 1, 1, 1};
    gtk_style_context_get_color(style, &ink);
    gtk_style_context_lookup_color(style, "view_bg_color", &paper);
    return stage_painter_new(cr, gtk_widget_get_pango_context(widget), stage,
                             dp_color_from_rgba(&ink), dp_color_from_rgba(&paper));
}

static const DpFrame *get_frame(DpPendulumView *self)
{
    return dp_player_get_frame(self->player);
}

static gboolean is_simple(DpPendulumView *self)
{
    return get_frame(self)->kind->rods == 1;
}

/* The number that a grip sets, such as "θ1 = 30°". */
static char *format_value(DpPendulumView *self, DpGrip grip, int digits)
{
    PendulumState state = get_frame(self)->state;
    double factor = self->degrees ? 180 / G_PI : 1;
    const char *unit = self->degrees ? "°" : _(" rad");
    const char *number = is_simple(self) ? "" : grip.rod == ROD_UPPER ? "1" : "2";
    if (grip.kind == DP_GRIP_BOB)
        return g_strdup_printf("θ%s = %.*g%s", number, digits,
                               factor * pendulum_wrap_angle(*state_angle(&state, grip.rod)), unit);
    return g_strdup_printf(_("ω%s = %.*g%s/s"), number, digits,
                           factor * *state_velocity(&state, grip.rod), unit);
}

static char *format_length(DpPendulumView *self, int digits)
{
    return g_strdup_printf("l = %.*g", digits, get_frame(self)->model.length1);
}

static void draw_trail(DpPendulumView *self, const StagePainter *painter, const Linkage *linkage)
{
    size_t count;
    const MotionSample *samples = dp_player_get_samples(self->player, &count);
    if (is_simple(self) && count > SIMPLE_TRAIL) {
        samples += count - SIMPLE_TRAIL;
        count = SIMPLE_TRAIL;
    }
    g_autofree StageVector *points = g_new(StageVector, count);
    for (size_t i = 0; i < count; i++) {
        const double *bob = samples[i].bobs.position[ROD_LOWER];
        points[i] = painter->stage.pivot + painter->stage.scale * (bob[0] - bob[2] * I);
    }
    stage_paint_trail(painter, points, count, BOB_COLORS[linkage->count - 1]);
}

/* In pixels. A whip of the lower bob would leave the view, so long arrows level off. */
static StageVector fit_arrow(const Stage *stage, StageVector distance)
{
    double share = cabs(distance) * stage->scale / (LONGEST_ARROW * stage->reach);
    return share > 0 ? distance * stage->scale * tanh(share) / share : 0;
}

static void draw_arrows(DpPendulumView *self, const StagePainter *painter, const DpFrame *frame,
                        const Linkage *linkage)
{
    BobMotion motions[ROD_COUNT];
    bob_motions(&frame->model, &frame->state, motions);
    for (int rod = 0; rod < linkage->count; rod++) {
        StageVector coast = motions[rod].velocity * VELOCITY_SECONDS * frame->pace;
        StageVector fall =
            motions[rod].acceleration * pow(ACCELERATION_SECONDS * frame->pace, 2) / 2;
        if (self->show_velocity)
            stage_paint_arrow(painter, &linkage->links[rod], fit_arrow(&painter->stage, coast),
                              VELOCITY_COLOR, "v");
        if (self->show_acceleration)
            stage_paint_arrow(painter, &linkage->links[rod], fit_arrow(&painter->stage, fall),
                              ACCELERATION_COLOR, "a");
    }
}

/* All that lies behind the bobs and invites a gesture. */
static void draw_grips(const StagePainter *painter, const DpRig *rig, const DpPendulumCues *cues)
{
    DpGrip grip = cues->grip;
    if (grip.kind == DP_GRIP_BOB) {
        if (cues->dragging)
            stage_paint_angle(painter, &rig->linkage.links[grip.rod], BOB_COLORS[grip.rod]);
        stage_paint_halo(painter, &rig->linkage.links[grip.rod], BOB_COLORS[grip.rod]);
    }
    int handles = rig->has_handles ? MIN(rig->linkage.count, ROD_COUNT) : 0;
    for (RodIndex rod = 0; (int)rod < handles; rod++)
        stage_paint_handle(painter, &rig->linkage.links[rod], dp_rig_handle(rig, rod),
                           BOB_COLORS[rod], grip.kind == DP_GRIP_HANDLE && grip.rod == rod);
}

/* At the top or the bottom, whichever the pendulum leaves free. */
static StageVector free_place(const DpRig *rig, double reaches)
{
    StageVector middle =
        (rig->linkage.links[ROD_UPPER].bob + rig->linkage.links[rig->linkage.count - 1].bob) / 2;
    gboolean raised = cimag(middle - rig->stage.pivot) < -0.1 * rig->stage.reach;
    return rig->stage.pivot + (raised ? I : -I) * reaches * rig->stage.reach;
}

static void draw_words(DpPendulumView *self, const StagePainter *painter, const DpRig *rig,
                       const DpPendulumCues *cues)
{
    if (cues->dragging) {
        g_autofree char *value = format_value(self, cues->grip, BADGE_DIGITS);
        g_autofree char *length = is_simple(self) && cues->grip.kind == DP_GRIP_BOB
                                      ? format_length(self, BADGE_DIGITS)
                                      : NULL;
        g_autofree char *text = g_strjoin("    ", value, length, NULL);
        stage_paint_badge(painter, free_place(rig, 0.9), text);
    } else if (!cues->has_posed && rig->has_handles) {
        stage_paint_hint(painter, free_place(rig, 0.5),
                         is_simple(self) ? _("Drag the bob") : _("Drag the bobs"));
    }
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer unused)
{
    DpPendulumView *self = DP_PENDULUM_VIEW(area);
    DpFrame frame = *get_frame(self);
    DpRig rig = dp_pendulum_input_get_rig(self->input);
    DpPendulumCues cues = dp_pendulum_input_get_cues(self->input);
    StagePainter painter = dp_stage_painter_for(GTK_WIDGET(self), cr, rig.stage);

    stage_paint_dial(&painter);
    if (self->show_trail)
        draw_trail(self, &painter, &rig.linkage);
    draw_grips(&painter, &rig, &cues);
    Color colors[] = {COLOR_UPPER_BOB, frame.flashing ? COLOR_CROSSING : COLOR_LOWER_BOB};
    if (frame.flashing)
        stage_paint_halo(&painter, &rig.linkage.links[ROD_LOWER], COLOR_CROSSING);
    stage_paint_linkage(&painter, &rig.linkage, colors);
    draw_arrows(self, &painter, &frame, &rig.linkage);
    if (cues.by_keyboard)
        stage_paint_focus_ring(&painter, &rig.linkage.links[cues.keyboard_rod]);
    draw_words(self, &painter, &rig, &cues);
}

static char *describe(DpPendulumView *self, RodIndex keyboard_rod)
{
    if (dp_player_get_playing(self->player) && !get_frame(self)->previewing)
        return g_strdup(_("In motion."));

    GString *text = g_string_new(NULL);
    for (DpGripKind kind = DP_GRIP_BOB; kind <= DP_GRIP_HANDLE; kind++) {
        for (RodIndex rod = 0; (int)rod < get_frame(self)->kind->rods; rod++) {
            g_autofree char *value = format_value(self, (DpGrip){kind, rod}, DESCRIPTION_DIGITS);
            g_string_append_printf(text, "%s; ", value);
        }
    }
    if (is_simple(self)) {
        g_autofree char *length = format_length(self, DESCRIPTION_DIGITS);
        g_string_append_printf(
            text, _("%s; Left and Right turn the bob, Up and Down set the length."), length);
        return g_string_free(text, FALSE);
    }
    g_string_append(text, keyboard_rod == ROD_UPPER
                              ? _("Left and Right turn the upper bob, Down chooses the lower.")
                              : _("Left and Right turn the lower bob, Up chooses the upper."));
    return g_string_free(text, FALSE);
}

static void update_description(DpPendulumView *self, const DpPendulumCues *cues)
{
    g_autofree char *description = describe(self, cues->keyboard_rod);
    if (g_strcmp0(description, self->description) == 0)
        return;
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   description, -1);
    g_free(self->description);
    self->description = g_steal_pointer(&description);
}

static void update_cursor(DpPendulumView *self, const DpPendulumCues *cues)
{
    const char *cursor = NULL;
    if (cues->grip.kind != DP_GRIP_NONE)
        cursor = cues->dragging ? "grabbing" : "grab";
    if (g_strcmp0(cursor, self->cursor) != 0)
        gtk_widget_set_cursor_from_name(GTK_WIDGET(self), cursor);
    self->cursor = cursor;
}

static void refresh(GtkWidget *widget)
{
    DpPendulumView *self = DP_PENDULUM_VIEW(widget);
    DpPendulumCues cues = dp_pendulum_input_get_cues(self->input);
    update_description(self, &cues);
    update_cursor(self, &cues);
    gtk_widget_queue_draw(widget);
}

static void read_settings(DpPendulumView *self)
{
    self->show_velocity = g_settings_get_boolean(self->settings, "show-velocity");
    self->show_acceleration = g_settings_get_boolean(self->settings, "show-acceleration");
    self->show_trail = g_settings_get_boolean(self->settings, "show-trail");
    self->degrees = g_settings_get_boolean(self->settings, "degrees");
    refresh(GTK_WIDGET(self));
}

static gboolean query_tooltip(GtkWidget *widget, int x, int y, gboolean keyboard,
                              GtkTooltip *tooltip)
{
    DpPendulumView *self = DP_PENDULUM_VIEW(widget);
    DpPendulumCues cues = dp_pendulum_input_get_cues(self->input);
    const char *for_bob = is_simple(self)
                              ? _("Drag to set the angle and the length, finely with Shift")
                              : _("Drag to set the angle, finely with Shift");
    gtk_tooltip_set_text(tooltip, cues.grip.kind == DP_GRIP_BOB
                                      ? for_bob
                                      : _("Drag to set the angular velocity, finely with Shift"));
    return cues.grip.kind != DP_GRIP_NONE && !cues.dragging;
}

static void finalize(GObject *object)
{
    DpPendulumView *self = DP_PENDULUM_VIEW(object);
    dp_pendulum_input_free(self->input);
    g_object_unref(self->player);
    g_free(self->description);
    G_OBJECT_CLASS(dp_pendulum_view_parent_class)->finalize(object);
}

static void dp_pendulum_view_class_init(DpPendulumViewClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    GTK_WIDGET_CLASS(class)->query_tooltip = query_tooltip;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_IMG);
}

static void dp_pendulum_view_init(DpPendulumView *self)
{
    gtk_widget_add_css_class(GTK_WIDGET(self), "view");
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw, NULL, NULL);
    /* The ring around a bob comes and goes with the focus. */
    g_signal_connect(self, "state-flags-changed", G_CALLBACK(gtk_widget_queue_draw), NULL);
}

GtkWidget *dp_pendulum_view_new(DpPlayer *player, GSettings *settings)
{
    DpPendulumView *self =
        g_object_new(DP_TYPE_PENDULUM_VIEW, "focusable", TRUE, "has-tooltip", TRUE, "hexpand", TRUE,
                     "vexpand", TRUE, "content-width", MIN_SIZE, "content-height", MIN_SIZE, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Pendulum"), -1);
    self->player = g_object_ref(player);
    self->input = dp_pendulum_input_new(GTK_WIDGET(self), player, refresh);
    self->settings = settings;

    dp_observe(player, "moved", refresh, self);
    dp_observe(settings, "changed", read_settings, self);
    read_settings(self);
    return GTK_WIDGET(self);
}
