#include "app/ui/tour/tour-window.h"
#include "app/state/signals.h"
#include "app/state/tour/tour.h"
#include "app/ui/analysis/orbit-figure.h"
#include "app/ui/analysis/orbits-view.h"
#include "app/ui/map/map-view.h"
#include "app/ui/pendulum/pendulum-view.h"
#include "app/ui/platform/platform.h"
#include "app/ui/plot/graph-pane.h"
#include "app/ui/plot/graph-view.h"
#include "app/ui/views/fractal-view.h"
#include "app/ui/widgets/label.h"
#include "app/ui/widgets/ticker.h"

#include <adwaita.h>
#include <glib/gi18n.h>
#include <math.h>

enum {
    CROSSINGS_TO_WATCH = 5,
    SEEDS_TO_START = 3
};

G_DECLARE_FINAL_TYPE(DpTourWindow, dp_tour_window, DP, TOUR_WINDOW, AdwWindow)

struct _DpTourWindow {
    AdwWindow parent_instance;
    DpWorkspace *workspace;
    DpPlayer *player;
    GSignalGroup *map_signals;
    GPtrArray *steps;
    const DpTourStep *step;
    gboolean achieved;

    GtkDropDown *contents;
    GtkLabel *title, *text, *task, *facts;
    GtkImage *task_icon;
    GtkWidget *task_box;
    GtkBox *examples;
    GtkButton *play;
    AdwBin *map, *tree, *fractal, *pendulum, *figure;
    DpGraphPane *pane;
    DpGraphView *phase_graph;
};

G_DEFINE_FINAL_TYPE(DpTourWindow, dp_tour_window, ADW_TYPE_WINDOW)

static gboolean goal_is_met(DpTourWindow *self)
{
    DpMap *map = dp_selection_get_map(self->workspace->selection);
    switch (self->step->goal) {
    case DP_GOAL_POSE:
        return dp_player_get_playing(self->player) && dp_map_get_energy(map) != self->step->energy;
    case DP_GOAL_CROSSINGS:
        return dp_player_get_frame(self->player)->crossings >= CROSSINGS_TO_WATCH;
    case DP_GOAL_SEEDS:
        return dp_map_get_size(map) >= SEEDS_TO_START;
    case DP_GOAL_ZOOM:
        return dp_map_is_zoomed(map);
    case DP_GOAL_NONE:
        break;
    }
    return FALSE;
}

static void show_task(DpTourWindow *self)
{
    gtk_widget_set_visible(self->task_box, self->step->task != NULL);
    if (!self->step->task)
        return;
    dp_label_printf(self->task, self->achieved ? _("Done: %s") : _("Try it: %s"),
                    _(self->step->task));
    gtk_image_set_from_icon_name(self->task_icon, self->achieved ? "object-select-symbolic"
                                                                 : "input-mouse-symbolic");
}

static void check_goal(DpTourWindow *self)
{
    if (!self->step || self->achieved || !goal_is_met(self))
        return;
    self->achieved = TRUE;
    show_task(self);
}

static void draw_phase_curve(DpTourWindow *self)
{
    size_t count;
    const MotionSample *samples = dp_player_get_samples(self->player, &count);
    g_autofree GraphPoint *points = g_new(GraphPoint, count);
    for (size_t i = 0; i < count; i++) {
        const PendulumState *state = &samples[i].state;
        gboolean wrapped = i > 0 && fabs(state->theta2 - samples[i - 1].state.theta2) > G_PI;
        points[i] = (GraphPoint){state->theta2, wrapped ? NAN : state->omega2};
    }

    /* No motion of this energy goes further. */
    const DpFrame *frame = dp_player_get_frame(self->player);
    double angle = acos(fmax(1 - frame->energy, -1));
    double omega = 2 * sqrt(frame->energy);
    Graph *graph = graph_new("θ2", "ω2");
    graph->limits = (Viewport){-angle, angle, -omega, omega};
    graph->cursor = 0;
    graph_add_curve(graph, NULL, color_from_palette(1), GRAPH_LINE, points, count);
    graph_add_curve(graph, NULL, color_from_palette(1), GRAPH_DOTS,
                    &(GraphPoint){frame->state.theta2, frame->state.omega2}, 1);
    dp_graph_view_set_graph(self->phase_graph, graph);
}

static void on_moved(DpTourWindow *self)
{
    if (gtk_widget_get_visible(GTK_WIDGET(self->phase_graph)))
        draw_phase_curve(self);
    check_goal(self);
}

static void on_selected(DpTourWindow *self)
{
    const Orbit *orbit =
        dp_trajectory_get_orbit(dp_selection_get_trajectory(self->workspace->selection));
    gboolean periodic = orbit != NULL;
    g_autofree char *facts = periodic ? dp_orbit_describe(orbit) : NULL;
    gtk_label_set_text(self->facts, facts ? facts : "");
    gtk_widget_set_visible(GTK_WIDGET(self->figure), periodic);
    gtk_widget_set_visible(GTK_WIDGET(self->phase_graph), !periodic);
    DpFollowedOrbit *followed = self->workspace->followed_orbit;
    if (periodic && self->step->tree_end > 0 && !dp_followed_orbit_get_chosen(followed, NULL))
        dp_followed_orbit_start(followed);
    on_moved(self);
}

static void on_message(DpTourWindow *self, const char *message)
{
    gtk_label_set_text(self->facts, message);
}

static void follow_playing(DpTourWindow *self)
{
    gboolean playing = dp_player_get_playing(self->player);
    gtk_button_set_label(self->play, playing ? _("Stop") : _("Start"));
}

static void play_example(GtkWidget *widget, const char *action, GVariant *index)
{
    DpTourWindow *self = DP_TOUR_WINDOW(widget);
    const DpTourExample *example =
        &g_array_index(self->step->examples, DpTourExample, g_variant_get_uint32(index));
    dp_selection_set_energy(self->workspace->selection, example->energy, NULL);
    if (example->has_view)
        dp_named_views_zoom_to(self->workspace->named_views, &example->view, NULL);
    else if (example->period > 0)
        dp_orbit_finder_search(self->workspace->orbit_finder, example->point, example->period);
    else
        dp_selection_seed(self->workspace->selection, example->point);
}

static void show_examples(DpTourWindow *self)
{
    for (GtkWidget *old; (old = gtk_widget_get_first_child(GTK_WIDGET(self->examples)));)
        gtk_box_remove(self->examples, old);
    for (guint i = 0; i < self->step->examples->len; i++) {
        const DpTourExample *example = &g_array_index(self->step->examples, DpTourExample, i);
        const char *tooltip = example->has_view ? _("Zoom to This Island") : _("Play This Motion");
        gtk_box_append(self->examples,
                       g_object_new(GTK_TYPE_BUTTON, "label", _(example->label), "tooltip-text",
                                    tooltip, "action-target", g_variant_new_uint32(i),
                                    "action-name", "tour.play-example", NULL));
    }
}

/* Each step begins with a fresh map. */
static void reset_map(DpTourWindow *self)
{
    dp_filler_cancel(self->workspace->filler);
    dp_followed_orbit_forget(self->workspace->followed_orbit);
    dp_document_clear_map(self->workspace->document,
                          dp_selection_get_map(self->workspace->selection));
    dp_selection_set_energy(self->workspace->selection, self->step->energy, NULL);
    dp_document_clear_map(self->workspace->document,
                          dp_selection_get_map(self->workspace->selection));
    dp_history_clear(dp_document_get_history(self->workspace->document));
    dp_map_zoom_reset(dp_selection_get_map(self->workspace->selection));

    GSettings *settings = self->workspace->settings;
    g_settings_set_boolean(settings, "backdrop", self->step->fill || self->step->backdrop);
    g_settings_set_boolean(settings, "mirror", self->step->fill);
    if (self->step->fill)
        dp_filler_start(self->workspace->filler);
}

static void show_tree(DpTourWindow *self)
{
    gboolean shown = self->step->tree_end > 0;
    gtk_widget_set_visible(GTK_WIDGET(self->tree), shown);
    gtk_widget_set_visible(GTK_WIDGET(self->map), !shown && !self->step->fractal);
    if (!shown)
        return;
    dp_orbits_view_set_energies(DP_ORBITS_VIEW(adw_bin_get_child(self->tree)),
                                (ValueRange){self->step->energy, self->step->tree_end});
    gtk_widget_activate_action(GTK_WIDGET(self), "tour.play-example", "u", 0);
}

static void show_step(DpTourWindow *self)
{
    guint index = gtk_drop_down_get_selected(self->contents);
    self->step = g_ptr_array_index(self->steps, index);
    dp_graph_pane_close(self->pane);
    reset_map(self);
    self->achieved = FALSE;

    gtk_label_set_text(self->title, _(self->step->title));
    gtk_label_set_text(self->text, _(self->step->text));
    show_task(self);
    show_examples(self);
    on_selected(self);
    show_tree(self);
    gtk_widget_set_visible(GTK_WIDGET(self->fractal), self->step->fractal);
    dp_fractal_zoom_reset(self->workspace->fractal);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "tour.back", index > 0);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "tour.next", index + 1 < self->steps->len);
}

static void turn_page(GtkWidget *widget, const char *action, GVariant *parameter)
{
    GtkDropDown *contents = DP_TOUR_WINDOW(widget)->contents;
    guint index = gtk_drop_down_get_selected(contents);
    gtk_drop_down_set_selected(contents, g_str_equal(action, "tour.next") ? index + 1 : index - 1);
}

static void toggle(GtkWidget *widget, const char *action, GVariant *parameter)
{
    dp_selection_toggle(DP_TOUR_WINDOW(widget)->workspace->selection);
}

static void finalize(GObject *object)
{
    DpTourWindow *self = DP_TOUR_WINDOW(object);
    g_object_unref(self->map_signals);
    g_object_unref(self->workspace);
    g_ptr_array_unref(self->steps);
    G_OBJECT_CLASS(dp_tour_window_parent_class)->finalize(object);
}

static void dp_tour_window_class_init(DpTourWindowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = finalize;
    gtk_widget_class_install_action(widget_class, "tour.back", NULL, turn_page);
    gtk_widget_class_install_action(widget_class, "tour.next", NULL, turn_page);
    gtk_widget_class_install_action(widget_class, "tour.play", NULL, toggle);
    gtk_widget_class_install_action(widget_class, "tour.play-example", "u", play_example);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Page_Up, 0, "tour.back", NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Page_Down, 0, "tour.next", NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_F5, 0, "tour.play", NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);

    g_type_ensure(DP_TYPE_GRAPH_PANE);
    g_type_ensure(DP_TYPE_GRAPH_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/tour-window.ui");
    gtk_widget_class_bind_template_child(widget_class, DpTourWindow, contents);
    gtk_widget_class_bind_template_child(widget_class, DpTourWindow, title);
    gtk_widget_class_bind_template_child(widget_class, DpTourWindow, text);
    gtk_widget_class_bind_template_child(widget_class, DpTourWindow, task);
    gtk_widget_class_bind_template_child(widget_class, DpTourWindow, facts);
    gtk_widget_class_bind_template_child(widget_class, DpTourWindow, task_icon);
    gtk_widget_class_bind_template_child(widget_class, DpTourWindow, task_box);
    gtk_widget_class_bind_template_child(widget_class, DpTourWindow, examples);
    gtk_widget_class_bind_template_child(widget_class, DpTourWindow, play);
    gtk_widget_class_bind_template_child(widget_class, DpTourWindow, pane);
    gtk_widget_class_bind_template_child(widget_class, DpTourWindow, map);
    gtk_widget_class_bind_template_child(widget_class, DpTourWindow, tree);
    gtk_widget_class_bind_template_child(widget_class, DpTourWindow, fractal);
    gtk_widget_class_bind_template_child(widget_class, DpTourWindow, pendulum);
    gtk_widget_class_bind_template_child(widget_class, DpTourWindow, figure);
    gtk_widget_class_bind_template_child(widget_class, DpTourWindow, phase_graph);
}

static void list_steps(DpTourWindow *self)
{
    g_autoptr(GtkStringList) names = gtk_string_list_new(NULL);
    for (guint i = 0; i < self->steps->len; i++) {
        const DpTourStep *step = g_ptr_array_index(self->steps, i);
        gtk_string_list_take(
            names, step->fill ? g_strdup_printf("E = %g: %s", step->energy, _(step->title))
                              : g_strdup_printf("%u. %s", i + 1, _(step->title)));
    }
    gtk_drop_down_set_model(self->contents, G_LIST_MODEL(names));
}

static void dp_tour_window_init(DpTourWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    g_autoptr(GBytes) file = g_resources_lookup_data(RESOURCE_PATH "/tour/tour.ini", 0, NULL);
    g_autoptr(GError) error = NULL;
    self->steps = dp_tour_parse(file, &error);
    g_assert_no_error(error);
    list_steps(self);

    g_autoptr(GSettings) settings = dp_platform_open_scratch_settings();
    self->workspace = dp_workspace_new(settings);
    self->player = dp_selection_get_player(self->workspace->selection);
    adw_bin_set_child(self->map, dp_map_view_new(self->workspace));
    adw_bin_set_child(self->pendulum,
                      dp_pendulum_view_new(dp_selection_get_player(self->workspace->selection),
                                           self->workspace->settings));
    adw_bin_set_child(self->fractal, dp_fractal_view_new_plain(self->workspace));
    adw_bin_set_child(self->tree, dp_orbits_view_new(self->workspace));
    adw_bin_set_child(self->figure, dp_orbit_figure_new(self->workspace->selection));

    dp_ticker_attach(GTK_WIDGET(self), self->player);
    dp_observe(self->contents, "notify::selected", show_step, self);
    dp_observe(self->workspace->selection, "notify::trajectory", on_selected, self);
    dp_observe(self->workspace->notifier, "message", on_message, self);
    dp_observe(self->player, "moved", on_moved, self);
    dp_observe(self->player, "notify::playing", follow_playing, self);
    self->map_signals = g_signal_group_new(DP_TYPE_MAP);
    g_signal_group_connect_swapped(self->map_signals, "changed", G_CALLBACK(check_goal), self);
    g_object_bind_property(self->workspace->selection, "map", self->map_signals, "target",
                           G_BINDING_SYNC_CREATE);
    show_step(self);
}

GtkWindow *dp_tour_window_new(GtkWindow *parent)
{
    GtkWindow *self = g_object_new(dp_tour_window_get_type(), "transient-for", parent, NULL);
    gtk_window_set_default_size(self, gtk_widget_get_width(GTK_WIDGET(parent)),
                                gtk_widget_get_height(GTK_WIDGET(parent)));
    return self;
}
