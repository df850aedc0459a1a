/* The map as its energy changes. Every frame is computed at its own energy.
 *
 * A backdrop chooses new starts for each map, and would flicker. Here each start keeps its colour
 * and its place relative to the region, so curves bend, split and dissolve. Points that do not
 * recur lose their colour. Those that scatter over an area would fall elsewhere in every frame, so
 * sand that lies still covers that area in their place. Both changes are gradual, where a Verdict
 * would switch to and fro. */
#include "base/failure.h"
#include "plot/color-scale.h"
#include "plot/dot-painter.h"
#include "tasks/film/frames.h"

#include <glib/gi18n.h>

enum {
    /* Every symmetric island straddles θ = 0, where even starts give evenly spaced curves. */
    AXIS_STARTS = 32,
    STARTS = 64,     /* the rest are scattered */
    CROSSINGS = 700, /* of each */
    STEPS_PER_SLICE = 400,
    /* Cells over the half of the view with θ > 0, onto which the other half is mirrored. */
    COLUMNS = 64,
    ROWS = 128,
    GRAINS = 30000, /* of sand, over that half */
};

/* The cells that a start's points fall into: at most on a curve, and at least in a cloud. */
static const double CURVE_CELLS = 220, CLOUD_CELLS = 380;
/* By how much points miss their best return, as a share of the view. */
static const double ORDERED_MISS = 0.02, DISORDERED_MISS = 0.06;
static const double TOLERANCE = 1e-7;
static const double DOT_RADIUS = 0.6; /* logical pixels */

typedef float Grid[ROWS][COLUMNS];

typedef struct {
    int x, y;
} CoverCell;

typedef struct {
    FrameHeader header;
    FramePanel panel;
    Scene *scene;
    MotionRun runs[STARTS];
    PendulumCrossing crossings[STARTS][CROSSINGS];
} Section;

static PendulumPoint place_start(const PendulumRegion *region, int index)
{
    double across = 0, up = (index + 0.5) / AXIS_STARTS;
    if (index >= AXIS_STARTS) {
        across = (index - AXIS_STARTS + 0.5) / (STARTS - AXIS_STARTS);
        up = 0.02 + 0.96 * fmod(index * (sqrt(5) - 1) / 2, 1);
    }
    double angle = across * pendulum_region_max_angle(region);
    return (PendulumPoint){angle, (2 * up - 1) * pendulum_region_max_momentum(region, angle)};
}

static gboolean work(gpointer data)
{
    Section *section = data;
    MotionRun busy[STARTS];
    int indices[STARTS], count = 0;
    for (int i = 0; i < STARTS; i++) {
        if (section->runs[i].outcome != PENDULUM_TOOK_STEPS)
            continue;
        indices[count] = i;
        busy[count] = section->runs[i];
        busy[count++].steps = STEPS_PER_SLICE;
    }
    motion_advance(busy, count);
    for (int i = 0; i < count; i++)
        section->runs[indices[i]] = busy[i];
    return count > 0;
}

/* The cell of a point, or of its mirror image. */
static CoverCell find_cell(const Viewport *view, double angle, double momentum)
{
    double across = fabs(angle) / view->x_max;
    double down = (view->y_max - momentum) / (view->y_max - view->y_min);
    return (CoverCell){(int)fmin(across * COLUMNS, COLUMNS - 1),
                       (int)CLAMP(down * ROWS, 0, ROWS - 1)};
}

/* From 0 for a curve to 1 for a cloud. The cells that the points fall into get at least that. */
static float add_scatter(const MotionRun *run, const Viewport *view, Grid clouds)
{
    bool visited[ROWS][COLUMNS] = {0};
    int cells = 0;
    for (const PendulumCrossing *at = run->crossings; at < run->crossings + run->found; at++) {
        CoverCell cell = find_cell(view, at->angle, at->momentum);
        cells += !visited[cell.y][cell.x];
        visited[cell.y][cell.x] = true;
    }
    float scatter = (float)CLAMP((cells - CURVE_CELLS) / (CLOUD_CELLS - CURVE_CELLS), 0, 1);
    for (int y = 0; y < ROWS; y++) {
        for (int x = 0; x < COLUMNS; x++)
            clouds[y][x] = fmaxf(clouds[y][x], visited[y][x] ? scatter : 0);
    }
    return scatter;
}

/* The mean of the cells around, steepened so that chance gaps close. */
static double shade_of(Grid clouds, int x, int y)
{
    double mean = 0;
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++)
            mean += (2 - abs(dx)) * (2 - abs(dy)) / 16.0 *
                    clouds[CLAMP(y + dy, 0, ROWS - 1)][CLAMP(x + dx, 0, COLUMNS - 1)];
    }
    return CLAMP((mean - 0.08) / 0.45, 0, 1);
}

/* Each grain has its own place in the view, and its own shade above which it shows. */
static void add_sand(Raster *raster, const PendulumRegion *region, Grid clouds)
{
    const Viewport *view = &raster->viewport;
    g_autoptr(GRand) chance = g_rand_new_with_seed(1);
    for (int i = 0; i < GRAINS; i++) {
        double angle = g_rand_double_range(chance, 0, view->x_max);
        double momentum = g_rand_double_range(chance, view->y_min, view->y_max);
        CoverCell cell = find_cell(view, angle, momentum);
        if (g_rand_double(chance) < shade_of(clouds, cell.x, cell.y) && angle <= G_PI &&
            pendulum_region_contains(region, (PendulumPoint){angle, momentum}))
            raster_add(raster, &angle, &momentum, 1, 1);
    }
}

static double measure_miss(const PendulumCrossing *a, const PendulumCrossing *b,
                           const Viewport *view)
{
    double turn = fabs(a->angle - b->angle);
    double x = MIN(turn, 2 * G_PI - turn) / (view->x_max - view->x_min);
    double y = (a->momentum - b->momentum) / (view->y_max - view->y_min);
    return sqrt(x * x + y * y);
}

/* From 0 to 1. Regular motion nearly repeats after some time. That is not a fixed number of
 * crossings, where it grazes the section. */
static double measure_disorder(const MotionRun *run, const Viewport *view)
{
    const PendulumCrossing *points = run->crossings;
    size_t count = run->found / 2;
    double least = DISORDERED_MISS * (double)count;
    for (size_t lag = 1; lag < count; lag++) {
        double period = points[lag].time - points[0].time, sum = 0;
        for (size_t i = 0, j = lag; i < count && sum < least; i++) {
            double due = points[i].time + period;
            while (j + 1 < run->found && points[j + 1].time - due < due - points[j].time)
                j++;
            sum += measure_miss(&points[i], &points[j], view);
        }
        least = MIN(least, sum);
    }
    return CLAMP((least / (double)MAX(count, 1) - ORDERED_MISS) / (DISORDERED_MISS - ORDERED_MISS),
                 0, 1);
}

static void draw(cairo_t *cr, const PlotArea *area, const PlotTheme *theme, gconstpointer data)
{
    const Section *section = data;
    Grid clouds = {0};
    Color sea = color_mix(theme->backdrop[0], theme->backdrop_alone[0], 0.6);
    /* The sand has the lowest rank, and then come the starts. */
    Color colors[1 + STARTS] = {sea};
    g_autoptr(Raster) raster = raster_new(area, TRUE);
    for (int i = 0; i < STARTS; i++) {
        const MotionRun *run = &section->runs[i];
        double disorder = measure_disorder(run, &area->viewport);
        double kept = 1 - add_scatter(run, &area->viewport, clouds);
        colors[1 + i] = color_mix(color_from_palette(i), sea, disorder);
        for (size_t j = 0; j < (size_t)(kept * (double)run->found); j++)
            raster_add(raster, &run->crossings[j].angle, &run->crossings[j].momentum, 1,
                       colors[1 + i] == sea ? 1 : 2 + i);
    }
    add_sand(raster, &section->scene->region, clouds);

    DotStyle style = {1, 1 + STARTS, colors, fmax(DOT_RADIUS * area->scale, 0.5)};
    dot_painter_draw(cr, area, raster, &style, 1, 1);
}

static void paint(gpointer data, cairo_t *cr, const PlotTheme *theme)
{
    Section *section = data;
    frame_paint_panel(cr, section->scene, &section->panel);
    frame_header_paint(&section->header, cr, theme);
}

static void section_free(gpointer data)
{
    Section *section = data;
    for (int i = 0; i < STARTS; i++)
        motion_free(section->runs[i].data);
    scene_free(section->scene);
    g_free(section->header.title);
    g_free(section);
}

static gboolean add_starts(Section *section, const Model *model, double energy, GError **error)
{
    const PendulumIntegrator integrator = {.method = PENDULUM_TAYLOR, .tolerance = TOLERANCE};
    for (int i = 0; i < STARTS; i++) {
        PendulumError reason;
        Motion *motion = motion_new_on_section(model, &integrator, energy,
                                               place_start(&section->scene->region, i), &reason);
        if (!motion)
            return fail_with_reason(error, &reason);
        MotionRun *run = &section->runs[i];
        *run = motion_run_default(motion);
        run->crossings = section->crossings[i];
        run->capacity = CROSSINGS;
        run->outcome = PENDULUM_TOOK_STEPS;
    }
    return TRUE;
}

static gpointer begin(gpointer owner, guint frame, GError **error)
{
    const FilmSpec *spec = ((const FilmRun *)owner)->spec;
    double steps = fmax(film_spec_count_frames(spec) - 1, 1), share = frame / steps;
    double first = spec->plane.energy, energy = (1 - share) * first + share * spec->last_energy;

    Section *section = g_new0(Section, 1);
    section->header = frame_header_new(spec, _("Poincaré section"));
    double step = fmin(fabs(spec->last_energy - first) / steps, fmin(first, spec->last_energy));
    g_snprintf(section->header.reading, sizeof section->header.reading, "E = %.*f",
               (int)CLAMP(ceil(-log10(step > 0 ? step : first)), 2, 12), energy);
    section->panel = frame_get_panel(spec, TRUE);
    section->scene = scene_new_for_map(&spec->plane.model, energy);
    frame_adopt_scene(spec, section->scene);
    scene_add_drawing(section->scene, &(SceneDrawing){draw, section});
    if (add_starts(section, &spec->plane.model, energy, error))
        return section;
    section_free(section);
    return NULL;
}

gboolean sweep_film_render(const FilmRun *run, GError **error)
{
    static const FrameKind KIND = {begin, work, paint, section_free};
    FilmRun owner = *run;
    return frames_render(run, &KIND, &owner, run->first, run->end, error);
}
