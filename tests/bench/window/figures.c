/* The window's figures. Each latency runs from the signal that a gesture sends to the frame that
 * shows its result, and is the median of several trials. */
#include "plot/backdrop-layer.h"
#include "probe.h"
#include "tasks/fill/fill.h"

#include <malloc.h>
#include <math.h>

enum {
    TRIALS = 9,
    FEW_TRIALS = 5,
    BACKDROP_POINTS = 10000, /* as drawn, mirror images included */
    ISLAND_POINTS = 1000,
    CURVE_POINTS = 2000,
    CLICK_DURATION = 80, /* ms */
    CROWD = 3000,        /* trajectories */
    LONG_LIST = 100000,
    MILLION = 1000000,
};

static void report(const char *figure, double value, const char *unit)
{
    g_print("%-62s %7.1f %s\n", figure, value, unit);
}

static void report_span(const char *figure, Span span)
{
    g_autofree char *unit = g_strdup_printf("ms (%.1f ms of CPU)", span.cpu);
    report(figure, span.clock, unit);
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

typedef void Trial(Probe *probe, int number);

/* `prepare` may be NULL, and is not timed. */
static void report_median(Probe *probe, const char *figure, int trials, Trial *prepare,
                          Trial *trial)
{
    double times[TRIALS], cpu[TRIALS];
    for (int i = 0; i < trials; i++) {
        probe_pause(1000);
        if (prepare)
            prepare(probe, i);
        Span start = probe_now();
        trial(probe, i);
        Span span = probe_since(start);
        times[i] = span.clock;
        cpu[i] = span.cpu;
        dp_player_stop(dp_selection_get_player(probe->workspace->selection));
    }
    qsort(times, trials, sizeof *times, compare_doubles);
    qsort(cpu, trials, sizeof *cpu, compare_doubles);
    report_span(figure, (Span){times[trials / 2], cpu[trials / 2]});
}

static DpMap *get_map(Probe *probe)
{
    return dp_selection_get_map(probe->workspace->selection);
}

static gboolean has_backdrop(const Scene *scene, gconstpointer energy)
{
    const BackdropLayer *backdrop_layer = backdrop_layer_find_beneath(scene);
    return backdrop_layer &&
           backdrop_layer_get_region(backdrop_layer)->energy == *(const double *)energy &&
           backdrop_layer_count_points(backdrop_layer) >= BACKDROP_POINTS;
}

static void move_slider(Probe *probe, int trial)
{
    static const double ENERGIES[TRIALS] = {0.01, 0.3, 0.8, 1.2, 2.3, 4.5, 13, 20, 4000};
    gboolean handled;
    g_signal_emit_by_name(probe->slider, "change-value", GTK_SCROLL_JUMP, log10(ENERGIES[trial]),
                          &handled);
    double energy = dp_map_get_energy(get_map(probe));
    probe_wait_for_frame(probe, has_backdrop, &energy);
}

/* The first of Set-up's sliders is that of the upper mass. */
static void move_model_slider(Probe *probe, int trial)
{
    static const double MASSES[TRIALS] = {0.1, 0.2, 0.4, 0.7, 1.3, 2, 3.5, 6, 10};
    GtkWidget *slider = probe_find(probe_find(probe->window, "DpSetupForm"), "DpLogSlider");
    gboolean handled;
    g_signal_emit_by_name(slider, "change-value", GTK_SCROLL_JUMP, log10(MASSES[trial]), &handled);
    g_assert(dp_map_get_model(get_map(probe))->mass1 == MASSES[trial]);
    double energy = dp_map_get_energy(get_map(probe));
    probe_wait_for_frame(probe, has_backdrop, &energy);
}

/* With a sample of its own for every 16 × 16 pixels. */
static gboolean has_new_fractal(const Scene *scene, gconstpointer fractal)
{
    const Field *wanted = dp_fractal_get_field((DpFractal *)fractal);
    const FieldImage *image = field_image_find(scene);
    const Field *drawn = image ? image->source : NULL;
    return drawn && model_equal(&drawn->plane.model, &wanted->plane.model) &&
           drawn->grid.columns.step == wanted->grid.columns.step &&
           drawn->sample_count >= (guint64)image->width * image->height / 256;
}

static void zoom_fractal(Probe *probe, int trial)
{
    double left = 0.5 + 0.15 * trial, side = 1 + 0.02 * trial;
    g_signal_emit_by_name(probe->plot, "zoom", &(Viewport){left, left + side, 1.5, 1.5 + side},
                          TRUE);
    probe_wait_for_frame(probe, has_new_fractal, probe->workspace->fractal);
}

static void change_fractal_model(Probe *probe, int trial)
{
    Model model = model_default();
    model.mass2 = trial + 1 < TRIALS ? 1.1 + 0.1 * trial : 1;
    dp_selection_adjust_model(probe->workspace->selection, &model, NULL);
    probe_wait_for_frame(probe, has_new_fractal, probe->workspace->fractal);
}

static void measure_fractal(Probe *probe)
{
    g_autoptr(GSettings) views = g_settings_get_child(probe->workspace->settings, "views");
    g_settings_set_string(views, "view", "fractal");
    probe_pause(1000);
    Probe fractal = *probe;
    fractal.plot = probe_find(probe->window, "DpPlotView");
    fractal.canvas = DP_PLOT_CANVAS(probe_find(fractal.plot, "DpPlotCanvas"));
    report_median(&fractal, "Fractal zoomed, to its first picture", TRIALS, NULL, zoom_fractal);
    report_median(&fractal, "A mass changed, to the fractal's first picture", TRIALS, NULL,
                  change_fractal_model);
    g_settings_reset(views, "view");
}

static void measure_model(Probe *probe)
{
    g_settings_set_string(probe->workspace->settings, "side-panel", "setup");
    report_median(probe, "A mass's slider moved, to the same", TRIALS, NULL, move_model_slider);
    g_settings_reset(probe->workspace->settings, "side-panel");
}

static gboolean has_curve(const Scene *scene, gconstpointer index)
{
    guint layer = *(const int *)index;
    return scene->layers->len > layer && scene_layer(scene, layer)->count >= CURVE_POINTS;
}

static void emit_at_start(Probe *probe, const char *signal, int trial)
{
    g_signal_emit_by_name(probe->plot, signal, &(PendulumPoint){0.05, -1.2 + 0.3 * trial});
}

static void hold_button(Probe *probe, int trial)
{
    emit_at_start(probe, "preview", trial);
    probe_pause(CLICK_DURATION);
}

static void release_button(Probe *probe, int trial)
{
    emit_at_start(probe, "seed", trial);
    probe_wait_for_frame(probe, has_curve, &trial);
}

static gboolean has_viewport(const Scene *scene, gconstpointer viewport)
{
    return viewport_equal(&scene->viewport, viewport);
}

/* Only a little, so that nearly all points stay in view. */
static void zoom(Probe *probe, int trial)
{
    Viewport view = viewport_zoom(dp_map_get_viewport(get_map(probe)), (PendulumPoint){0}, 1.01);
    g_signal_emit_by_name(probe->plot, "zoom", &view, TRUE);
    probe_wait_for_frame(probe, has_viewport, &view);
}

/* Shows the map of this energy, and sets trajectories going there. */
static void add_trajectories(Probe *probe, double energy, guint count, size_t points)
{
    dp_selection_set_energy(probe->workspace->selection, energy, NULL);
    const Model *model = dp_map_get_model(get_map(probe));
    g_autofree FillStart *starts = g_new(FillStart, count);
    MapPart whole = map_part_whole(model, energy);
    if (count <= CROWD)
        fill_choose_starts(&whole, starts, count);
    /* Judging so many would take minutes. These lie on a spiral. */
    for (guint i = 0; count > CROWD && i < count; i++) {
        double radius = 0.4 * sqrt((i + 0.5) / count), angle = 2.39996 * i;
        starts[i].point =
            map_part_point(&whole, 0.5 + radius * cos(angle), 0.5 + radius * sin(angle));
    }

    g_autoptr(GPtrArray) trajectories = g_ptr_array_new_with_free_func(g_object_unref);
    for (guint i = 0; i < count; i++) {
        Motion *motion =
            motion_new_on_section(model, &(PendulumIntegrator){0}, energy, starts[i].point, NULL);
        DpTrajectory *trajectory = dp_trajectory_new(motion, "Trial", color_from_palette(i));
        dp_trajectory_extend(trajectory, dp_document_get_engine(probe->workspace->document), points,
                             ENGINE_NORMAL);
        g_ptr_array_add(trajectories, trajectory);
    }
    dp_document_add(probe->workspace->document, dp_selection_get_map(probe->workspace->selection),
                    (DpTrajectory **)trajectories->pdata, count);
}

static void wait_for_points(Probe *probe, size_t points)
{
    while (dp_map_count_points(get_map(probe)) < points)
        probe_pause(20);
}

static double bytes_in_use(void)
{
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd);
}

static void report_stall(Probe *probe, const char *figure, size_t points)
{
    wait_for_points(probe, points - MILLION / 2);
    probe_take_stall();
    wait_for_points(probe, points);
    report_span(figure, probe_take_stall());
}

static void measure_many_points(Probe *probe)
{
    probe_pause(1000);
    double empty = bytes_in_use();
    add_trajectories(probe, 0.01, 100, DP_POINTS_PER_RUN);
    report_stall(probe, "Longest main-loop stall while computing, 1 million points", MILLION);
    report_stall(probe, "Longest main-loop stall while computing, 10 million points",
                 (size_t)10 * MILLION);
    probe_pause(3000);
    report("Memory per stored point", (bytes_in_use() - empty) / (10 * MILLION), "bytes");
    report_median(probe, "Full redraw after a zoom, 10 million points", FEW_TRIALS, NULL, zoom);
}

static void measure_idling(Probe *probe)
{
    probe_pause(8000);
    Span start = probe_now();
    probe_pause(3000);
    Span span = probe_since(start);
    report("CPU when nothing moves", 100 * span.cpu / span.clock, "%");
}

static void count_move(guint *moves)
{
    ++*moves;
}

static gboolean has_crowd(const Scene *scene, gconstpointer data)
{
    return scene->layers->len >= CROWD;
}

static void measure_crowd(Probe *probe)
{
    add_trajectories(probe, 1.3, CROWD, DP_POINTS_PER_RUN);
    dp_selection_set_trajectory(probe->workspace->selection, dp_map_get(get_map(probe), 0));
    DpPlayer *player = dp_selection_get_player(probe->workspace->selection);
    dp_player_play(player);
    /* That frame builds the list's rows, which is no part of computing. */
    probe_wait_for_frame(probe, has_crowd, NULL);
    probe_pause(1000);

    guint moves = 0;
    gulong handler = g_signal_connect_swapped(player, "moved", G_CALLBACK(count_move), &moves);
    probe_take_stall();
    probe_pause(4000);
    report_span("Longest main-loop stall while 3,000 trajectories compute", probe_take_stall());
    report("Poses of the watched one among them", moves / 4.0, "a second");
    g_signal_handler_disconnect(player, handler);
}

static void scroll_list(Probe *probe, int trial)
{
    GtkWidget *list = probe_find(probe_find(probe->window, "DpTrajectoryList"), "GtkListView");
    GtkAdjustment *scrolling = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(list));
    gtk_adjustment_set_value(scrolling, gtk_adjustment_get_upper(scrolling) * (trial + 1) / 10);
    probe_wait_for_frame(probe, has_crowd, NULL);
}

static void select_row(Probe *probe, int trial)
{
    dp_selection_set_trajectory(probe->workspace->selection, dp_map_get(get_map(probe), trial));
    probe_wait_for_frame(probe, has_crowd, NULL);
}

/* Each has one crossing. */
static void measure_list(Probe *probe)
{
    add_trajectories(probe, 1.3, LONG_LIST, 1);
    probe_take_stall();
    probe_wait_for_frame(probe, has_crowd, NULL);
    report_span("Longest stall until a list of 100,000 trajectories shows", probe_take_stall());
    wait_for_points(probe, LONG_LIST);
    report_median(probe, "That list scrolled by a tenth, to the next frame", FEW_TRIALS, NULL,
                  scroll_list);
    report_median(probe, "One of them selected, to the next frame", FEW_TRIALS, NULL, select_row);
}

static void measure_slider(Probe *probe)
{
    report_median(probe, "Slider moved, to 10,000 backdrop points on screen", TRIALS, NULL,
                  move_slider);
}

static const Viewport ZOOMS[] = {
    {0.4613, 0.5247, 1.0594, 1.1806},         {0.47511, 0.48209, 1.09123, 1.10457},
    {0.480581, 0.481279, 1.090743, 1.092077}, {0.2248, 0.2712, 0.5512, 0.6388},
    {-0.3157, -0.0643, 5.191, 5.689},
};
static const double ZOOM_ENERGIES[] = {1, 1, 1, 1.2, 9.7};
static size_t zoom_index;

static gboolean has_islands(const Scene *scene, gconstpointer view)
{
    const BackdropLayer *layer = backdrop_layer_find_beneath(scene);
    return layer && viewport_equal(&scene->viewport, view) &&
           backdrop_layer_count_curve_points(layer, view) >= ISLAND_POINTS;
}

static void zoom_out(Probe *probe, int trial)
{
    dp_selection_set_energy(probe->workspace->selection, ZOOM_ENERGIES[zoom_index], NULL);
    dp_map_zoom_reset(get_map(probe));
    probe_pause(300);
}

/* Each trial has a view of its own, since the window remembers the others. */
static void zoom_in(Probe *probe, int trial)
{
    const Viewport *listed = &ZOOMS[zoom_index];
    Viewport view = viewport_shift(listed, trial * (listed->x_max - listed->x_min) / 500, 0);
    dp_map_zoom_to(get_map(probe), &view, TRUE);
    probe_wait_for_frame(probe, has_islands, &view);
}

static void measure_zoom(Probe *probe)
{
    for (zoom_index = 0; zoom_index < G_N_ELEMENTS(ZOOMS); zoom_index++) {
        g_autofree char *figure =
            g_strdup_printf("Zoom to view %zu, to 1,000 points on its curves", zoom_index + 1);
        report_median(probe, figure, FEW_TRIALS, zoom_out, zoom_in);
    }
    dp_map_zoom_reset(get_map(probe));
}

static void measure_click(Probe *probe)
{
    dp_selection_set_energy(probe->workspace->selection, 1, NULL);
    report_median(probe, "Right click, to the 2,000-point curve at E = 1", TRIALS, NULL,
                  release_button);
    dp_document_clear_map(probe->workspace->document,
                          dp_selection_get_map(probe->workspace->selection));
    report_median(probe, "The same from the release, after 80 ms on the button", TRIALS,
                  hold_button, release_button);
}

static const struct {
    const char *name;
    void (*measure)(Probe *probe);
} SCENES[] = {
    {"slider", measure_slider}, {"model", measure_model},        {"zoom", measure_zoom},
    {"click", measure_click},   {"points", measure_many_points}, {"idle", measure_idling},
    {"crowd", measure_crowd},   {"fractal", measure_fractal},    {"list", measure_list},
};

static const char *const *chosen_scenes;

static void measure(Probe *probe)
{
    g_print("Window of %d × %d, %s\n", gtk_widget_get_width(probe->window),
            gtk_widget_get_height(probe->window),
            G_OBJECT_TYPE_NAME(gtk_native_get_renderer(GTK_NATIVE(probe->window))));
    for (size_t i = 0; i < G_N_ELEMENTS(SCENES); i++) {
        if (!*chosen_scenes || g_strv_contains(chosen_scenes, SCENES[i].name))
            SCENES[i].measure(probe);
    }
}

int main(int argc, char **argv)
{
    chosen_scenes = (const char *const *)argv + 1;
    return probe_run(measure);
}
