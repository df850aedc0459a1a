#include "tasks/backdrop.h"
#include "store/tables/crossing-table.h"

#include "tasks/fill/sea.h"

enum {
    SLICE = 4000,          /* µs */
    MOST_REPEATS = 4,      /* of the last pass */
    MOST_LENGTHENINGS = 6, /* each has twice the effort of the one before */
};

/* Cells. The user's curves must stand out between the backdrop's. */
static const double MIN_HOLE = 4.5, THOROUGH_MIN_HOLE = 3.5;
/* Pictures come as the work, in integrated crossings, grows. */
static const double FIRST_PICTURE = 6000, PICTURE_SPACING = 1.6;
/* Shares of the points: those that would dot a part that is all sea, and the least on curves. */
static const double SAND_SHARE = 0.75, CURVE_SHARE = 0.36;
/* Below this magnification the sea returns often enough to draw itself. */
static const double SCATTERED_ZOOM = 2;
static const double LENGTHENING_EFFORT = 0.5; /* integrated crossings for each point */

struct Backdrop {
    MapPart part;
    size_t points;
    Probes *probes; /* NULL if the part is empty */
    ProbePass pass, last_pass;
    guint repeats, lengthenings;
    double next_picture;  /* work */
    gboolean pass_is_due; /* so that the first picture does not wait for the next grid */
    gboolean finished;

    GArray *sand; /* PendulumPoint: the sea between the probes */
    BackdropLayer *layer;
};

Backdrop *backdrop_new(const MapPart *part, size_t points)
{
    Backdrop *backdrop = g_new(Backdrop, 1);
    *backdrop = (Backdrop){
        .part = map_part_trim(part),
        .points = points,
        .last_pass = points > 2 * BACKDROP_POINTS ? PASS_THOROUGH : PASS_FINE,
        .next_picture = FIRST_PICTURE,
        .pass_is_due = TRUE,
        .sand = g_array_new(FALSE, FALSE, sizeof(PendulumPoint)),
    };
    if (!map_part_is_empty(&backdrop->part)) {
        int sea_grid = (int)fmax(sqrt(2 * SAND_SHARE * (double)points), 160);
        double min_hole = backdrop->last_pass == PASS_THOROUGH ? THOROUGH_MIN_HOLE : MIN_HOLE;
        backdrop->probes = probes_new(&backdrop->part, min_hole, sea_grid);
    }
    return backdrop;
}

void backdrop_free(Backdrop *backdrop)
{
    g_clear_pointer(&backdrop->probes, probes_free);
    g_clear_pointer(&backdrop->layer, backdrop_layer_unref);
    g_array_unref(backdrop->sand);
    g_free(backdrop);
}

static guint count_probes(const Backdrop *backdrop)
{
    return backdrop->probes ? probes_count(backdrop->probes) : 0;
}

size_t backdrop_count_points(const Backdrop *backdrop)
{
    size_t count = backdrop->sand->len;
    for (guint i = 0; i < count_probes(backdrop); i++)
        count += probes_get(backdrop->probes, i)->hits->len;
    return count;
}

/* Without their images. */
static size_t points_wanted(const Backdrop *backdrop)
{
    return probes_get_part(backdrop->probes)->mirror ? backdrop->points / 2 : backdrop->points;
}

static void make_layer(Backdrop *backdrop)
{
    BackdropLayer *layer =
        map_part_new_layer(backdrop->probes ? probes_get_part(backdrop->probes) : &backdrop->part);
    for (guint i = 0; i < count_probes(backdrop); i++) {
        const Probe *probe = probes_get(backdrop->probes, i);
        for (guint j = 0; j < probe->hits->len; j++)
            backdrop_layer_add(layer, probe_hit(probe, j)->point, probe->verdict);
    }
    for (guint i = 0; i < backdrop->sand->len; i++)
        backdrop_layer_add(layer, g_array_index(backdrop->sand, PendulumPoint, i), VERDICT_CHAOTIC);
    g_clear_pointer(&backdrop->layer, backdrop_layer_unref);
    backdrop->layer = layer;
    if (backdrop->probes)
        backdrop->next_picture = PICTURE_SPACING * probes_work(backdrop->probes);
}

/* With `to_the_end`, the sand grows denser until there are points enough. */
static void scatter_sand(Backdrop *backdrop, gboolean to_the_end)
{
    g_array_set_size(backdrop->sand, 0);
    if (probes_count_points(backdrop->probes, VERDICT_CHAOTIC) == 0 ||
        (!to_the_end && map_part_zoom(&backdrop->part) < SCATTERED_ZOOM))
        return;
    g_autoptr(Sea) sea = sea_new(
        backdrop->probes, PROBES_FINEST_GRID >> (PASS_FINE - MIN(backdrop->pass, PASS_FINE)));
    double points = (double)backdrop->points;
    double density = SAND_SHARE * points;
    for (;;) {
        sea_scatter(sea, density, backdrop->sand);
        double count = (double)backdrop_count_points(backdrop);
        double wanted = (double)points_wanted(backdrop);
        if (!to_the_end || count >= wanted || density > 32 * fmax(points, BACKDROP_POINTS))
            return;
        density *= fmin(1.02 + (wanted - count) / (backdrop->sand->len + 1), 2);
        g_array_set_size(backdrop->sand, 0);
    }
}

/* The curves get their share, and whatever the sea leaves. If they are costly, and the sea is large
 * enough to make up for it, they are given up on sooner. */
static gboolean begin_lengthening(Backdrop *backdrop)
{
    size_t wanted = points_wanted(backdrop), count = backdrop_count_points(backdrop);
    size_t regular = probes_count_points(backdrop->probes, VERDICT_REGULAR);
    size_t share = regular > 0 ? (size_t)(CURVE_SHARE * (double)wanted) : 0;
    size_t missing = MAX(wanted - MIN(count, wanted), share - MIN(regular, share));
    gboolean has_curves = regular + probes_count_points(backdrop->probes, VERDICT_UNDECIDED) > 0;
    guint most = backdrop->sand->len > wanted / 4 ? 2 : MOST_LENGTHENINGS;
    if (!has_curves || missing == 0 || backdrop->lengthenings >= most)
        return FALSE;
    double effort = LENGTHENING_EFFORT * (double)MAX(wanted, BACKDROP_POINTS);
    probes_begin_lengthening(backdrop->probes, missing + wanted / 50,
                             ldexp(effort, (int)backdrop->lengthenings++));
    return TRUE;
}

static void end_piece(Backdrop *backdrop)
{
    scatter_sand(backdrop, FALSE);
    /* Long curves can use up a pass before the table is ready for them. */
    gboolean repeats =
        backdrop->pass == backdrop->last_pass && backdrop->lengthenings == 0 &&
        probes_left_holes(backdrop->probes) &&
        2 * backdrop_count_points(backdrop) < MIN(points_wanted(backdrop), BACKDROP_POINTS) &&
        backdrop->repeats++ < MOST_REPEATS;
    if (backdrop->pass < backdrop->last_pass || repeats) {
        make_layer(backdrop);
        backdrop->pass += !repeats;
        backdrop->pass_is_due = TRUE;
        return;
    }
    backdrop->finished = !begin_lengthening(backdrop);
    if (backdrop->finished && backdrop_count_points(backdrop) < points_wanted(backdrop))
        scatter_sand(backdrop, TRUE);
    make_layer(backdrop);
}

gboolean backdrop_work(Backdrop *backdrop)
{
    if (!backdrop->probes) {
        make_layer(backdrop);
        backdrop->finished = TRUE;
    }
    if (backdrop->pass_is_due && !backdrop->finished)
        probes_begin_pass(backdrop->probes, backdrop->pass);
    backdrop->pass_is_due = FALSE;

    gint64 deadline = g_get_monotonic_time() + SLICE;
    while (!backdrop->finished && g_get_monotonic_time() < deadline) {
        if (!probes_advance(backdrop->probes)) {
            end_piece(backdrop);
            break;
        }
        if (probes_work(backdrop->probes) > backdrop->next_picture) {
            scatter_sand(backdrop, FALSE);
            make_layer(backdrop);
            break;
        }
    }
    return !backdrop->finished;
}

double backdrop_progress(const Backdrop *backdrop)
{
    if (backdrop->finished || backdrop->lengthenings > 0)
        return backdrop->finished ? 1 : 0.95;
    double part =
        backdrop->probes && !backdrop->pass_is_due ? probes_progress(backdrop->probes) : 0;
    return 0.95 * pow((backdrop->pass + part) / (backdrop->last_pass + 1), 2);
}

BackdropLayer *backdrop_get_layer(const Backdrop *backdrop)
{
    return backdrop->layer;
}

enum {
    OWN_COLUMNS = 5
};

Table *backdrop_open_table(const char *path, PendulumSection section, const Column *more,
                           size_t count, GError **error)
{
    Column columns[OWN_COLUMNS + BACKDROP_MORE_COLUMNS] = {
        {"curve", COLUMN_COUNT},
        {"n", COLUMN_COUNT},
        {section_names(section).angle, COLUMN_REAL},
        {section_names(section).momentum, COLUMN_REAL},
        {"class", COLUMN_TEXT, sizeof "undecided" - 1},
    };
    memcpy(columns + OWN_COLUMNS, more, count * sizeof *more);
    return table_open(path, columns, OWN_COLUMNS + count, error);
}

static gboolean write_row(Table *table, const Cell *more, guint64 curve, const Hit *hit,
                          Verdict verdict, GError **error)
{
    const Cell cells[] = {
        {.count = curve},
        {.count = hit->crossing},
        {.real = hit->point.angle},
        {.real = hit->point.momentum},
        {.text = verdict_name(verdict)},
        more[0],
        more[1],
    };
    return table_add_row(table, 0, cells, error);
}

gboolean backdrop_write(const Backdrop *backdrop, Table *table, guint64 *curves,
                        const Cell more[BACKDROP_MORE_COLUMNS], GError **error)
{
    g_assert(backdrop->finished && !backdrop->part.mirror);
    for (guint i = 0; i < count_probes(backdrop); i++) {
        const Probe *probe = probes_get(backdrop->probes, i);
        ++*curves;
        for (guint j = 0; j < probe->hits->len; j++) {
            if (!write_row(table, more, *curves, probe_hit(probe, j), probe->verdict, error))
                return FALSE;
        }
    }
    for (guint i = 0; i < backdrop->sand->len; i++) {
        Hit start = {g_array_index(backdrop->sand, PendulumPoint, i), 0};
        if (!write_row(table, more, ++*curves, &start, VERDICT_CHAOTIC, error))
            return FALSE;
    }
    return TRUE;
}
