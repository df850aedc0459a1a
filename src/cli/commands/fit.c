#include "base/failure.h"
#include "cli/command.h"
#include "cli/output-options.h"
#include "cli/terminal.h"
#include "store/model-file.h"
#include "tasks/export.h"
#include "tasks/fit/comparison.h"

static const Option OPTIONS[] = {
    {"--columns", "NAME,…", "What the columns hold, in place of the file's header"},
    {"--rate", "HZ", "Samples a second, in place of the file's times"},
    {"--gravity", "G", "Gravity where it was measured, in m/s² (9.80665)"},
    {"--save-model", "FILE", "Save the fitted model, for --model"},
    {THREADS_OPTION},
    {"--output", "FILE", "Write to a .csv or .npy file, or draw a .png, .svg or .pdf"},
    {.include = PICTURE_OPTIONS},
    {0},
};

static gboolean draw(const Destination *destination, const Fit *fit, const Prediction *prediction,
                     GError **error)
{
    g_autoptr(Output) output = output_open(destination->path, error);
    g_autoptr(Graph) angles = comparison_graph_angles(fit->measurement, prediction, FALSE);
    g_autoptr(Graph) residuals = comparison_graph_residuals(fit, FALSE);
    g_autoptr(Graph) energy = comparison_graph_energy(fit);
    g_autoptr(Figure) figure = figure_new(&destination->figure, FIGURE_STACK);
    figure_add_graph(figure, angles, NULL);
    figure_add_graph(figure, residuals, NULL);
    figure_add_graph(figure, energy, NULL);
    return output && export_figure(figure, output, error);
}

/* Before the work, so that none is lost, and the measurement least of all. */
static gboolean check_output(const char *path, const char *input, GError **error)
{
    if (path && output_would_replace(path, input))
        return fail(error, FAILURE_BAD_INPUT, "the output would replace the measurement, %s",
                    input);
    return output_is_stream(path) || output_try(path, error);
}

static gboolean check_destination(const Options *options, const Destination *destination,
                                  GError **error)
{
    static const char *const MAP_ONLY[] = {"--view", "--no-mirror", "--vector-points"};
    for (size_t i = 0; i < G_N_ELEMENTS(MAP_ONLY); i++) {
        if (option_given(options, MAP_ONLY[i]))
            return fail(error, FAILURE_BAD_INPUT, "%s is for maps, not for a fit", MAP_ONLY[i]);
    }
    if (destination->kind == DESTINATION_ATLAS)
        return fail(error, FAILURE_BAD_INPUT, "an atlas cannot hold a fit: use --save-model");
    const char *input = options_paths(options)[0];
    return check_output(destination->path, input, error) &&
           check_output(option_text(options, "--save-model"), input, error);
}

static gboolean run(const Options *options, GError **error)
{
    MeasurementFormat format = {option_text(options, "--columns")};
    double gravity = STANDARD_GRAVITY;
    guint threads = 0;
    Destination destination;
    if (!option_positive(options, "--rate", &format.rate, error) ||
        !option_positive(options, "--gravity", &gravity, error) ||
        !option_threads(options, &threads, error) ||
        !destination_read(options, option_output_path(options), &destination, error) ||
        !check_destination(options, &destination, error))
        return FALSE;

    g_autoptr(Measurement) measurement =
        measurement_read(options_paths(options)[0], &format, error);
    if (!measurement)
        return FALSE;

    terminal_begin_work(destination.path);
    g_autoptr(Fit) fit = fit_run(measurement, gravity, threads, &TERMINAL_MONITOR, error);
    const GPtrArray *notes = fit ? fit->measurement->notes : measurement->notes;
    terminal_clear_progress();
    for (guint i = 0; i < notes->len; i++)
        terminal_message("%s", (const char *)notes->pdata[i]);
    if (!fit)
        return FALSE;
    for (guint i = 0; i < fit->warnings->len; i++)
        terminal_message("warning: %s", (const char *)fit->warnings->pdata[i]);

    const char *model_path = option_text(options, "--save-model");
    g_autofree char *comment = fit_describe(fit);
    g_autoptr(Prediction) prediction = prediction_new(fit, -INFINITY);
    gboolean draws = destination.kind == DESTINATION_PICTURE;
    return (!model_path || model_file_write(model_path, &fit->model, comment, error)) &&
           (!draws || draw(&destination, fit, prediction, error)) &&
           fit_table_write(draws ? NULL : destination.path, fit, prediction, error);
}

const Command COMMAND_FIT = {
    .name = "fit",
    .usage = "FILE",
    .summary = "Fit a model to the measured motion of a real pendulum",
    .details =
        "FILE is a table of angles (t,theta1,theta2) or of tracked positions\n"
        "(t,x1,y1,x2,y2), as Tracker exports it. --columns names others, with x0,y0 for the\n"
        "pivot and - for one to skip. CSV goes to standard output, unless -o is a table:\n"
        "parameter,value,uncertainty. The uncertainty is half the 95% interval.\n\n"
        "Example:\n"
        "  pendulum fit swing.txt --save-model bench.model -o fit.png",
    .syntax = {OPTIONS, "FILE"},
    .run = run,
};
