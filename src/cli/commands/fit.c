#include "base/failure.h"
#include "cli/command.h"
#include "cli/terminal.h"
#include "cli/view-options.h"
#include "store/model-file.h"
#include "tasks/fit/comparison.h"

static const Option OPTIONS[] = {
    {"--columns", "NAME,…", "What the columns hold, in place of the file's header"},
    {"--rate", "HZ", "Samples a second, in place of the file's times"},
    {"--gravity", "G", "Gravity where it was measured, in m/s² (9.80665)"},
    {"--save-model", "FILE", "Save the fitted model, for --model"},
    {THREADS_OPTION},
    {"--of", "motion|angles|residuals|energy", "List every sample, or draw only this graph"},
    {OUTPUT_OPTION},
    {.include = GRAPH_OPTIONS},
    {0},
};

typedef enum {
    OF_PARAMETERS = -1,
    OF_MOTION,
    OF_ANGLES,
    OF_RESIDUALS,
    OF_ENERGY,
} Subject;

static const char *const SUBJECTS[] = {"motion", "angles", "residuals", "energy", NULL};

typedef struct {
    Destination destination;
    int subject;
    Viewport limits;
} Request;

static gboolean draw(const Request *request, const Fit *fit, const Prediction *prediction,
                     GError **error)
{
    const Viewport *limits = &request->limits;
    g_autoptr(Graph) angles =
        isnan(limits->x_min) ? comparison_graph_angles(fit->measurement, prediction, FALSE)
                             : comparison_graph_angles_between(fit->measurement, prediction,
                                                               limits->x_min, limits->x_max, FALSE);
    g_autoptr(Graph) residuals = comparison_graph_residuals(fit);
    g_autoptr(Graph) energy = comparison_graph_energy(fit);
    Graph *graphs[] = {[OF_ANGLES] = angles, [OF_RESIDUALS] = residuals, [OF_ENERGY] = energy};
    g_autoptr(Figure) figure = figure_new(&request->destination.figure, FIGURE_STACK);
    for (int i = OF_ANGLES; i <= OF_ENERGY; i++) {
        if (request->subject == i || request->subject < OF_ANGLES)
            figure_add_graph_within(figure, graphs[i], limits);
    }
    return destination_draw(&request->destination, figure, error);
}

static gboolean write_results(const Request *request, const Fit *fit, GError **error)
{
    const char *path = request->destination.path;
    double start = request->limits.x_min;
    g_autoptr(Prediction) prediction = prediction_new(fit, isnan(start) ? -INFINITY : start);
    if (request->destination.kind == DESTINATION_PICTURE)
        return draw(request, fit, prediction, error) &&
               fit_table_write(NULL, fit, prediction, error);
    return request->subject == OF_PARAMETERS
               ? fit_table_write(path, fit, prediction, error)
               : comparison_table_write(path, fit->measurement, fit, prediction, error);
}

/* Before the work, so that none is lost, and the measurement least of all. */
static gboolean check_output(const char *path, const char *input, GError **error)
{
    if (path && output_is_same_file(path, input))
        return fail(error, FAILURE_BAD_INPUT, "the output would replace the measurement, %s",
                    input);
    return output_try(path, error);
}

static gboolean read_request(const Options *options, Request *request, GError **error)
{
    const char *input = options_paths(options)[0];
    request->subject = OF_PARAMETERS;
    const char *path = option_output_path(options);
    if (output_has_extension(path, ".atlas"))
        return fail(error, FAILURE_BAD_INPUT, "an atlas cannot hold a fit: use --save-model");
    return option_choice(options, "--of", SUBJECTS, &request->subject, error) &&
           destination_read(options, (const char *[]){"--view", NULL}, &request->destination,
                            error) &&
           views_read_for_stack(options, &request->destination,
                                request->subject < OF_ANGLES ? OF_ENERGY - OF_ANGLES + 1 : 1,
                                &request->limits, error) &&
           check_output(path, input, error) &&
           check_output(option_text(options, "--save-model"), input, error);
}

static gboolean check_limits(const Viewport *limits, const Measurement *measurement, GError **error)
{
    double first = measurement->samples[0].time,
           last = measurement->samples[measurement->count - 1].time;
    return !(limits->x_min >= last || limits->x_max <= first) ||
           fail(error, FAILURE_BAD_INPUT,
                "--view lies outside the measurement, which lasts from %g to %g s", first, last);
}

static gboolean run(const Options *options, GError **error)
{
    MeasurementFormat format = {option_text(options, "--columns")};
    double gravity = STANDARD_GRAVITY;
    guint threads = 0;
    Request request = {0};
    if (!option_positive(options, "--rate", &format.rate, error) ||
        !option_positive(options, "--gravity", &gravity, error) ||
        !option_threads(options, &threads, error) || !read_request(options, &request, error))
        return FALSE;

    g_autoptr(Measurement) measurement =
        measurement_read(options_paths(options)[0], &format, error);
    if (!measurement || !check_limits(&request.limits, measurement, error))
        return FALSE;

    terminal_begin_work(request.destination.path);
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
    return (!model_path || model_file_write(model_path, &fit->model, comment, error)) &&
           write_results(&request, fit, error);
}

const Command COMMAND_FIT = {
    .name = "fit",
    .usage = "FILE",
    .summary = "Fit a model to the measured motion of a real pendulum",
    .details =
        "FILE is a table of angles (t,theta1,theta2) or of tracked positions\n"
        "(t,x1,y1,x2,y2), as Tracker exports it. --columns names others, with x0,y0 for the\n"
        "pivot and - for one to skip. CSV goes to standard output, unless -o is a table:\n"
        "parameter,value,uncertainty. The uncertainty is half the 95% interval. With --of,\n"
        "a table has t,theta1,theta2,model1,model2,residual1,residual2,energy. The model\n"
        "starts at the left of --view.\n\n"
        "Example:\n"
        "  pendulum fit swing.txt --save-model bench.model -o fit.png",
    .syntax = {OPTIONS, "FILE"},
    .run = run,
};
