#include "app/ui/systems/chain-readout.h"
#include "app/state/signals.h"
#include "app/ui/widgets/label.h"
#include "app/ui/widgets/throttle.h"

#include <glib/gi18n.h>
#include <math.h>

typedef struct {
    const char *name, *tooltip; /* untranslated */
    double (*read)(const Chain *chain);
    int digits;     /* significant ones; 0 for a clock */
    unsigned kinds; /* the pendulums that have it */
} Row;

enum {
    SIMPLE = 1 << CHAIN_SIMPLE,
    SPHERICAL = 1 << CHAIN_SPHERICAL,
};

static double read_time(const Chain *chain)
{
    return chain->time;
}

static double read_energy(const Chain *chain)
{
    return chain->energy;
}

static double read_period_error(const Chain *chain)
{
    return chain_measured_period(chain) / chain_exact_period(chain) - 1;
}

static const Row ROWS[] = {
    {N_("Measured period"),
     N_("Between the latest two passages through the bottom in one direction"),
     chain_measured_period, 15, SIMPLE},
    {N_("Exact period"), N_("From the elliptic integral"), chain_exact_period, 15, SIMPLE},
    {N_("Period error"), N_("Relative difference of the two periods"), read_period_error, 1,
     SIMPLE},
    {N_("Time"), N_("Simulated time"), read_time, 0, SIMPLE | SPHERICAL},
    {N_("Energy"), N_("Energy at the start; 0 when hanging at rest"), read_energy, 6,
     SIMPLE | SPHERICAL},
    {N_("Energy error"), N_("Relative error of the energy"), chain_energy_error, 1,
     SIMPLE | SPHERICAL},
    {N_("Momentum error"),
     N_("Change in angular momentum about the vertical, relative to the most that the energy "
        "allows"),
     chain_momentum_error, 1, SPHERICAL},
};

G_DECLARE_FINAL_TYPE(DpChainReadout, dp_chain_readout, DP, CHAIN_READOUT, GtkGrid)

struct _DpChainReadout {
    GtkGrid parent_instance;
    DpChainPlayer *player;
    DpThrottle throttle;
    GtkLabel *values[G_N_ELEMENTS(ROWS)]; /* NULL for a row that this pendulum lacks */
};

G_DEFINE_FINAL_TYPE(DpChainReadout, dp_chain_readout, GTK_TYPE_GRID)

static void show_value(GtkLabel *label, double value, int digits)
{
    if (!isfinite(value))
        dp_label_printf(label, "%s", isnan(value) ? "–" : "∞");
    else if (digits == 0)
        dp_label_printf(label, value < 0.1 ? "%.3g" : "%.2f", value);
    else /* long numbers keep their zeros, so that they can be compared digit by digit */
        dp_label_printf(label, digits > 6 ? "%#.*g" : "%.*g", digits, value + 0.0);
}

static void refresh(gpointer widget)
{
    DpChainReadout *self = widget;
    const Chain *chain = dp_chain_player_get_chain(self->player);
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        if (self->values[i])
            show_value(self->values[i], ROWS[i].read(chain), ROWS[i].digits);
    }
}

static void on_moved(DpChainReadout *self)
{
    if (dp_player_get_playing(DP_PLAYER(self->player)))
        dp_throttle_request(&self->throttle);
    else
        refresh(self);
}

static void add_row(DpChainReadout *self, int index)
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

static void dispose(GObject *object)
{
    dp_throttle_stop(&DP_CHAIN_READOUT(object)->throttle);
    G_OBJECT_CLASS(dp_chain_readout_parent_class)->dispose(object);
}

static void dp_chain_readout_class_init(DpChainReadoutClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = dispose;
}

static void dp_chain_readout_init(DpChainReadout *self)
{
    self->throttle = (DpThrottle){GTK_WIDGET(self), refresh};
}

GtkWidget *dp_chain_readout_new(DpChainPlayer *player)
{
    DpChainReadout *self = g_object_new(dp_chain_readout_get_type(), "row-spacing", 6,
                                        "column-spacing", 12, "hexpand", FALSE, NULL);
    self->player = player;
    for (int i = 0; i < (int)G_N_ELEMENTS(ROWS); i++) {
        if (ROWS[i].kinds & 1U << dp_chain_player_get_chain(player)->kind)
            add_row(self, i);
    }
    dp_observe(player, "moved", on_moved, self);
    refresh(self);
    return GTK_WIDGET(self);
}
