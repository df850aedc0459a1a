#include "tasks/fill/sea.h"

enum {
    BLOCKS = 48 /* across; the density is made even from block to block */
};

/* Shares of the part's side. */
static const double FURTHEST = 0.12; /* from a chaotic point */
static const double SHORE = 0.016;   /* the least distance from a curve: more than between curves */

struct Sea {
    MapPart part;
    PendulumRegion region;
    Distances *to_chaos, *to_curves;
    guint counts[BLOCKS][BLOCKS]; /* of chaotic points */
};

static void count_point(Sea *sea, double angle, double momentum)
{
    const MapPart *part = &sea->part;
    double x = (angle - part->low.angle) / (part->high.angle - part->low.angle);
    double y = (momentum - part->low.momentum) / (part->high.momentum - part->low.momentum);
    if (x >= 0 && x < 1 && y >= 0 && y < 1)
        sea->counts[(int)(x * BLOCKS)][(int)(y * BLOCKS)]++;
}

Sea *sea_new(const Probes *probes, int grid)
{
    Sea *sea = g_new0(Sea, 1);
    sea->part = *probes_get_part(probes);
    sea->region = model_region(&sea->part.model, sea->part.energy);
    g_autoptr(Coverage) chaos = coverage_new(&sea->part, grid);
    g_autoptr(Coverage) curves = coverage_new(&sea->part, grid);
    for (guint i = 0; i < probes_count(probes); i++) {
        const Probe *probe = probes_get(probes, i);
        gboolean chaotic = probe->verdict == VERDICT_CHAOTIC;
        probe_cover(probe, chaotic ? chaos : curves, G_MAXUINT);
        for (guint j = 0; chaotic && j < probe->hits->len; j++) {
            PendulumPoint point = probe_hit(probe, j)->point;
            count_point(sea, point.angle, point.momentum);
            if (sea->part.mirror)
                count_point(sea, -point.angle, point.momentum);
        }
    }
    sea->to_chaos = distances_new(chaos);
    sea->to_curves = distances_new(curves);
    return sea;
}

void sea_free(Sea *sea)
{
    g_free(sea->to_chaos);
    g_free(sea->to_curves);
    g_free(sea);
}

gboolean sea_holds(const Sea *sea, PendulumPoint point)
{
    double to_chaos = distances_get(sea->to_chaos, point);
    return to_chaos < FURTHEST && distances_get(sea->to_curves, point) > 2 * to_chaos + SHORE &&
           pendulum_region_contains(&sea->region, point);
}

gboolean sea_leaves_dry(const Sea *sea, PendulumPoint point)
{
    return distances_get(sea->to_chaos, point) > distances_get(sea->to_curves, point) + SHORE / 2;
}

void sea_scatter(const Sea *sea, double density, GArray *points)
{
    const MapPart *part = &sea->part;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int column = 0; column < BLOCKS; column++) {
        for (int row = 0; row < BLOCKS; row++) {
            double missing = density / (BLOCKS * BLOCKS) - sea->counts[column][row];
            for (gint64 left = (gint64)(missing + g_rand_double(random)); left > 0; left--) {
                double across = (column + g_rand_double(random)) / BLOCKS;
                double up = (row + g_rand_double(random)) / BLOCKS;
                PendulumPoint point = map_part_point(part, across, up);
                /* Where images are in view as well, they dot the other side. */
                gboolean is_image =
                    part->mirror && point.angle < 0 && -point.angle < part->high.angle;
                if (!is_image && sea_holds(sea, point))
                    g_array_append_val(points, point);
            }
        }
    }
}
