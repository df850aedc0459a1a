#include "app/state/systems/simple.h"
#include "app/state/signals.h"
#include "base/failure.h"

#include <glib/gi18n.h>
#include <math.h>

static const double SAME_START = 1e-14; /* what a change of units may round away */

struct _DpSimple {
    DpSetup parent_instance;
    DpSimpleSetup setup; /* with the start */
    GArray *curves;      /* DpCurve, with ω in units of √(g/l) */
    int selected;
};

G_DEFINE_FINAL_TYPE(DpSimple, dp_simple, DP_TYPE_SETUP)

static Motion *make_motion(const DpSimpleSetup *setup, GError **error)
{
    if (!(setup->length > 0)) {
        fail(error, FAILURE_BAD_INPUT, _("the length is %g, but must be more than 0"),
             setup->length);
        return NULL;
    }
    Model model = model_default();
    model.length1 = setup->length;
    model.gravity = setup->gravity;
    const double start[] = {setup->state.theta, setup->state.omega};
    PendulumError reason;
    Motion *motion =
        motion_new_of_kind(&MOTION_SIMPLE, &model, &(PendulumIntegrator){0}, start, &reason);
    if (!motion)
        fail_with_reason(error, &reason);
    return motion;
}

static gboolean take_setup(DpSimple *self, const DpSimpleSetup *setup, GError **error)
{
    Motion *motion = make_motion(setup, error);
    if (!motion)
        return FALSE;
    self->setup = *setup;
    self->setup.state.theta = pendulum_wrap_angle(setup->state.theta);
    self->selected = DP_NO_CURVE;
    dp_player_set_motion(dp_setup_get_player(self), motion);
    return TRUE;
}

static DpSimpleSetup starting_from(DpSimple *self, SimpleState start)
{
    return (DpSimpleSetup){self->setup.length, self->setup.gravity, start};
}

DpSimpleSetup dp_simple_get_setup(DpSimple *self)
{
    const PendulumState *state = &dp_player_get_frame(dp_setup_get_player(self))->state;
    return starting_from(self, (SimpleState){state->theta1, state->omega1});
}

gboolean dp_simple_set_setup(DpSimple *self, const DpSimpleSetup *setup, gboolean new_step,
                             GError **error)
{
    if (!take_setup(self, setup, error))
        return FALSE;
    dp_setup_commit(self, new_step);
    return TRUE;
}

double dp_simple_get_frequency(DpSimple *self)
{
    return self->setup.gravity > 0 ? sqrt(self->setup.gravity / self->setup.length) : 1;
}

int dp_simple_count_curves(DpSimple *self)
{
    return (int)self->curves->len;
}

DpCurve dp_simple_get_curve(DpSimple *self, int index)
{
    DpCurve curve = g_array_index(self->curves, DpCurve, index);
    curve.start.omega *= dp_simple_get_frequency(self);
    return curve;
}

Portrait *dp_simple_make_portrait(DpSimple *self)
{
    Portrait *portrait =
        portrait_new(self->setup.length, self->setup.gravity, dp_simple_count_curves(self));
    for (int i = 0; i < portrait->count; i++) {
        DpCurve curve = dp_simple_get_curve(self, i);
        portrait->curves[i] = (PortraitCurve){
            {curve.start.theta, curve.start.omega}, curve.color, i == self->selected};
    }
    return portrait;
}

Viewport dp_simple_get_whole_view(DpSimple *self)
{
    g_autofree Portrait *portrait = dp_simple_make_portrait(self);
    return portrait_whole_view(portrait,
                               (PendulumPoint){self->setup.state.theta, self->setup.state.omega});
}

static int find_curve(DpSimple *self, SimpleState start)
{
    for (int i = 0; i < dp_simple_count_curves(self); i++) {
        SimpleState known = dp_simple_get_curve(self, i).start;
        if (known.theta == start.theta &&
            fabs(known.omega - start.omega) <= SAME_START * fabs(start.omega))
            return i;
    }
    return DP_NO_CURVE;
}

/* The first of those that the portrait has least of. */
static Color next_color(DpSimple *self)
{
    Color rarest = 0;
    int fewest = G_MAXINT;
    for (guint n = 0; n < COLOR_PALETTE_SIZE; n++) {
        int uses = 0;
        for (int i = 0; i < dp_simple_count_curves(self); i++)
            uses += dp_simple_get_curve(self, i).color == color_from_palette(n);
        if (uses < fewest) {
            fewest = uses;
            rarest = color_from_palette(n);
        }
    }
    return rarest;
}

/* Every motion leaves its curve in the portrait, but only once. */
static void starting(DpSetup *base)
{
    DpSimple *self = DP_SIMPLE(base);
    SimpleState start = self->setup.state;
    self->selected = find_curve(self, start);
    gboolean is_new = self->selected == DP_NO_CURVE;
    if (is_new) {
        DpCurve curve = {{start.theta, start.omega / dp_simple_get_frequency(self)},
                         next_color(self)};
        self->selected = dp_simple_count_curves(self);
        g_array_append_val(self->curves, curve);
    }
    dp_setup_commit(self, is_new);
}

void dp_simple_preview(DpSimple *self, const SimpleState *start)
{
    DpSimpleSetup setup = start ? starting_from(self, *start) : self->setup;
    dp_player_preview_motion(dp_setup_get_player(self), start ? make_motion(&setup, NULL) : NULL);
}

void dp_simple_seed(DpSimple *self, SimpleState start)
{
    DpSimpleSetup setup = starting_from(self, start);
    g_autoptr(GError) error = NULL;
    dp_simple_preview(self, NULL);
    if (!take_setup(self, &setup, &error)) {
        dp_notify(dp_setup_get_notifier(self), _("Nothing started: %s"), error->message);
        return;
    }
    dp_player_toggle(dp_setup_get_player(self));
    /* For a start at rest, which leaves no curve. */
    dp_setup_commit(self, TRUE);
}

int dp_simple_get_selected(DpSimple *self)
{
    return self->selected;
}

void dp_simple_select(DpSimple *self, int index)
{
    if (index == self->selected)
        return;
    if (index == DP_NO_CURVE) {
        dp_player_stop(dp_setup_get_player(self));
    } else {
        DpSimpleSetup setup = starting_from(self, dp_simple_get_curve(self, index).start);
        if (!take_setup(self, &setup, NULL))
            return;
    }
    self->selected = index;
    dp_setup_commit(self, FALSE);
}

static void remove_range(DpSimple *self, int first, int count, const char *message)
{
    if (self->selected >= first + count) {
        self->selected -= count;
    } else if (self->selected >= first) {
        self->selected = DP_NO_CURVE;
        dp_player_stop(dp_setup_get_player(self));
    }
    g_array_remove_range(self->curves, first, count);
    dp_setup_commit(self, TRUE);
    dp_notify_undoable(dp_setup_get_notifier(self), message);
}

void dp_simple_remove(DpSimple *self, int index)
{
    if (index >= 0 && index < dp_simple_count_curves(self))
        remove_range(self, index, 1, _("Curve removed"));
}

void dp_simple_clear(DpSimple *self)
{
    if (dp_simple_count_curves(self) > 0)
        remove_range(self, 0, dp_simple_count_curves(self), _("Portrait cleared"));
}

static GVariant *save(DpSetup *base)
{
    DpSimple *self = DP_SIMPLE(base);
    GVariantBuilder curves = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(ddu)"));
    for (guint i = 0; i < self->curves->len; i++) {
        const DpCurve *curve = &g_array_index(self->curves, DpCurve, i);
        g_variant_builder_add(&curves, "(ddu)", curve->start.theta, curve->start.omega,
                              curve->color);
    }
    return g_variant_new("(ddddia(ddu))", self->setup.length, self->setup.gravity,
                         self->setup.state.theta, self->setup.state.omega, self->selected, &curves);
}

static gboolean load(DpSetup *base, GVariant *value)
{
    DpSimple *self = DP_SIMPLE(base);
    DpSimpleSetup setup;
    int selected;
    g_autoptr(GVariantIter) curves = NULL;
    g_variant_get(value, "(ddddia(ddu))", &setup.length, &setup.gravity, &setup.state.theta,
                  &setup.state.omega, &selected, &curves);
    if (!take_setup(self, &setup, NULL))
        return FALSE;

    g_array_set_size(self->curves, 0);
    DpCurve curve;
    while (g_variant_iter_next(curves, "(ddu)", &curve.start.theta, &curve.start.omega,
                               &curve.color)) {
        if (fabs(curve.start.theta) <= G_PI && fabs(curve.start.omega) < G_MAXFLOAT)
            g_array_append_val(self->curves, curve);
    }
    self->selected = selected == DP_NO_CURVE ? DP_NO_CURVE : find_curve(self, self->setup.state);
    return TRUE;
}

static void finalize(GObject *object)
{
    g_array_unref(DP_SIMPLE(object)->curves);
    G_OBJECT_CLASS(dp_simple_parent_class)->finalize(object);
}

static void dp_simple_class_init(DpSimpleClass *klass)
{
    DpSetupClass *setup_class = DP_SETUP_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = finalize;
    setup_class->settings_key = "simple";
    setup_class->save = save;
    setup_class->load = load;
    setup_class->starting = starting;
}

static void dp_simple_init(DpSimple *self)
{
    self->curves = g_array_new(FALSE, FALSE, sizeof(DpCurve));
}

static void on_pose_requested(DpSimple *self, const DpPoseRequest *request)
{
    DpSimpleSetup setup = {
        request->length, self->setup.gravity, {request->state.theta1, request->state.omega1}};
    dp_simple_set_setup(self, &setup, request->new_step, NULL);
}

DpSimple *dp_simple_new(Engine *engine, GSettings *settings, DpNotifier *notifier)
{
    DpSimple *self = dp_setup_new(DP_TYPE_SIMPLE, engine, settings, notifier);
    dp_observe(dp_setup_get_player(self), "pose-requested", on_pose_requested, self);
    return self;
}
