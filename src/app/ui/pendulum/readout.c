#include "app/ui/pendulum/readout.h"
#include "app/state/signals.h"
#include "app/ui/widgets/label.h"
#include "app/ui/widgets/throttle.h"

#include <glib/gi18n.h>
#include <math.h>

/* The double pendulum has little room: three columns of two cells, each with its symbol. */
enum {
    ENERGY,
    ENERGY_ERROR,
    TIME,
    STEP,
    CROSSINGS,
    RATE,
    CELL_COUNT
};

static const struct {
    const char *tooltip; /* untranslated */
    guint width;         /* characters, where it sets that of the column */
} CELLS[CELL_COUNT] = {
    [ENERGY] = {N_("Energy at the start, or what friction has left of it"), 10},
    [ENERGY_ERROR] = {N_("dE: how far the energy has drifted, as a share of itself. An exact "
                         "computation would keep it at 0")},
    [TIME] = {N_("Simulated time"), 11},
    [STEP] = {N_("dT: the latest time step of the computation. taylor chooses each step itself")},
    [CROSSINGS] = {N_("Crossings of the section so far"), 13},
    [RATE] = {N_("Simulated time, or crossings, in a second")},
};

/* The others have a table of names and values. */
typedef struct {
    const char *name, *tooltip; /* untranslated */
    double (*read)(const Motion *motion);
    int digits;             /* significant ones; 0 for a clock */
    const MotionKind *kind; /* the only one that has it, or NULL */
    const char *unit;       /* in SI, or NULL */
} Row;

static double read_time(const Motion *motion)
{
    return motion_now(motion)->time;
}

static double read_energy_error(const Motion *motion)
{
    return motion_now(motion)->energy_error;
}

static double read_period_error(const Motion *motion)
{
    return motion_measured_period(motion) / motion_exact_period(motion) - 1;
}

static const Row ROWS[] = {
    {N_("Measured period"),
     N_("Between the latest two passages through the bottom in one direction"),
     motion_measured_period, 15, &MOTION_SIMPLE, "s"},
    {N_("Exact period"), N_("From the elliptic integral"), motion_exact_period, 15, &MOTION_SIMPLE,
     "s"},
    {N_("Period error"), N_("Relative difference of the two periods"), read_period_error, 1,
     &MOTION_SIMPLE},
    {N_("Time"), N_("Simulated time"), read_time, 0, .unit = "s"},
    {N_("Energy"), N_("Energy at the start; 0 when hanging at rest"), motion_energy, 6,
     .unit = "J"},
    {N_("Energy error"), N_("Relative error of the energy"), read_energy_error, 1},
    {N_("Momentum error"),
     N_("Change in angular momentum about the vertical, relative to the most that the energy "
        "allows"),
     motion_momentum_error, 1, &MOTION_SPHERICAL},
};

G_DECLARE_FINAL_TYPE(DpReadout, dp_readout, DP, READOUT, GtkGrid)

struct _DpReadout {
    GtkGrid parent_instance;
    DpPlayer *player;
    GSettings *settings;
    DpThrottle throttle;
    GtkWidget *cells[CELL_COUNT];
    GtkLabel *values[G_N_ELEMENTS(ROWS)]; /* NULL for a row that this pendulum lacks */
};

G_DEFINE_FINAL_TYPE(DpReadout, dp_readout, GTK_TYPE_GRID)

static void refresh_cells(GtkWidget *const *cells, const DpFrame *frame, gboolean playing,
                          gboolean si)
{
    const char *seconds = si ? " s" : "";
    dp_label_printf(cells[ENERGY], si ? "E = %.4g J" : "E = %.5g",
                    frame->heat > 0 ? model_energy(&frame->model, &frame->state) : frame->energy);
    dp_label_printf(cells[ENERGY_ERROR], "dE = %.1g", frame->energy_error);
    dp_label_printf(cells[TIME],
                    frame->time < 0.1 || frame->time > 1e6 ? "t = %.3g%s" : "t = %.2f%s",
                    frame->time, seconds);
    if (frame->step > 0)
        dp_label_printf(cells[STEP], si ? "dT = %.1g s" : "dT = %.2g", frame->step);
    else
        dp_label_printf(cells[STEP], "dT = –");
    dp_label_printf(cells[CROSSINGS], ngettext("%'zu crossing", "%'zu crossings", frame->crossings),
                    (size_t)frame->crossings);
    if (!playing || frame->rate == 0)
        dp_label_printf(cells[RATE], "%s", "");
    else if (frame->crossing_rate >= 20)
        dp_label_printf(cells[RATE], _("%'.0f points/s"), frame->crossing_rate);
    else
        dp_label_printf(cells[RATE], si ? _("Speed = %.2g×") : _("Speed = %.3g t/s"), frame->rate);

    if (fabs(frame->energy_error) > UNRELIABLE_ENERGY_ERROR)
        gtk_widget_add_css_class(cells[ENERGY_ERROR], "error");
    else
        gtk_widget_remove_css_class(cells[ENERGY_ERROR], "error");
}

static void show_value(GtkLabel *label, double value, int digits, const char *unit)
{
    g_autofree char *suffix = g_strconcat(unit ? " " : "", unit, NULL);
    if (!isfinite(value))
        dp_label_printf(label, "%s", isnan(value) ? "–" : "∞");
    else if (digits == 0)
        dp_label_printf(label, value < 0.1 ? "%.3g%s" : "%.2f%s", value, suffix);
    else /* long numbers keep their zeros, so that they can be compared digit by digit */
        dp_label_printf(label, digits > 6 ? "%#.*g%s" : "%.*g%s", digits, value + 0.0, suffix);
}

static void refresh(gpointer widget)
{
    DpReadout *self = widget;
    const DpFrame *frame = dp_player_get_frame(self->player);
    gboolean si = g_settings_get_boolean(self->settings, "si-units");
    if (frame->kind == &MOTION_PLANAR)
        refresh_cells(self->cells, frame, dp_player_get_playing(self->player), si);
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        if (self->values[i])
            show_value(self->values[i], ROWS[i].read(frame->motion), ROWS[i].digits,
                       si ? ROWS[i].unit : NULL);
    }
}

static void on_moved(DpReadout *self)
{
    if (dp_player_get_playing(self->player))
        dp_throttle_request(&self->throttle);
    else
        refresh(self);
}

static void add_row(DpReadout *self, int index)
{
    GtkWidget *name = g_object_new(GTK_TYPE_LABEL, "label", _(ROWS[index].name), "xalign", 0.0,
                                   "tooltip-text", _(ROWS[index].tooltip), NULL);
    GtkWidget *value = g_object_new(GTK_TYPE_LABEL, "xalign", 1.0, "hexpand", TRUE, "ellipsize",
                                    PANGO_ELLIPSIZE_END, "max-width-chars", 1, "tooltip-text",
                                    _(ROWS[index].tooltip), NULL);
    gtk_widget_add_css_class(name, "dim-label");
    gtk_widget_add_css_class(value, "numeric");
    gtk_grid_attach(GTK_GRID(self), name, 0, index, 1, 1);
    gtk_grid_attach(GTK_GRID(self), value, 1, index, 1, 1);
    self->values[index] = GTK_LABEL(value);
}

static void add_rows(DpReadout *self, const MotionKind *kind)
{
    g_object_set(self, "row-spacing", 6, "column-spacing", 12, "hexpand", FALSE, NULL);
    for (int i = 0; i < (int)G_N_ELEMENTS(ROWS); i++) {
        if (!ROWS[i].kind || ROWS[i].kind == kind)
            add_row(self, i);
    }
}

static void add_cells(DpReadout *self)
{
    gtk_grid_set_column_spacing(GTK_GRID(self), 4);
    gtk_widget_add_css_class(GTK_WIDGET(self), "readout");
    gtk_widget_add_css_class(GTK_WIDGET(self), "numeric");
    for (int i = 0; i < CELL_COUNT; i++) {
        self->cells[i] = g_object_new(GTK_TYPE_INSCRIPTION, "nat-chars", CELLS[i].width,
                                      "text-overflow", GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END,
                                      "hexpand", TRUE, "tooltip-text", _(CELLS[i].tooltip), NULL);
        gtk_grid_attach(GTK_GRID(self), self->cells[i], i / 2, i % 2, 1, 1);
    }
}

static void dispose(GObject *object)
{
    dp_throttle_stop(&DP_READOUT(object)->throttle);
    G_OBJECT_CLASS(dp_readout_parent_class)->dispose(object);
}

static void dp_readout_class_init(DpReadoutClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = dispose;
}

static void dp_readout_init(DpReadout *self)
{
    self->throttle = (DpThrottle){GTK_WIDGET(self), refresh};
}

GtkWidget *dp_readout_new(DpPlayer *player, GSettings *settings)
{
    DpReadout *self = g_object_new(dp_readout_get_type(), NULL);
    self->player = player;
    self->settings = settings;
    const MotionKind *kind = dp_player_get_frame(player)->kind;
    if (kind == &MOTION_PLANAR)
        add_cells(self);
    else
        add_rows(self, kind);
    dp_observe(player, "moved", on_moved, self);
    dp_observe(player, "notify::playing", refresh, self);
    dp_observe(settings, "changed::si-units", refresh, self);
    refresh(self);
    return GTK_WIDGET(self);
}
