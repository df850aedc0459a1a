#include "app/ui/views/phase-picture.h"
#include "app/ui/views/coordinate-box.h"

#include <math.h>

enum {
    HEAD_POINTS = 90,    /* of the curve's bold end */
    DRAFT_POINTS = 2500, /* the most that a draft projects on a wall */
    SHADOW_COLOR = 0x7F8FA6,
};

static const double PLOTTED_SECONDS = 10; /* at 1× */
static const float HEAD_SIZE = 13;        /* pixels */

typedef struct {
    Painter *painter;
    AxesBox box;
    const Coordinate *shown;
    const PhasePoint *points;
    size_t count;
} Curve;

enum {
    NO_WALL = -1
};

/* In space, or projected on the wall across an axis. */
static graphene_point3d_t place(const Curve *curve, const PhasePoint *point, int wall, double at)
{
    double values[3];
    for (int axis = 0; axis < 3; axis++)
        values[axis] = axis == wall ? at : point->values[curve->shown[axis]];
    return axes_box_place(&curve->box, values);
}

static void paint_hairlines(const Curve *curve, size_t first, int wall, Color color, float opacity)
{
    double at = wall == NO_WALL ? 0 : axes_box_far_wall(&curve->box, curve->painter, wall);
    g_autoptr(GArray) ends = g_array_sized_new(FALSE, FALSE, sizeof(PointVertex), 2 * curve->count);
    for (const PhasePoint *to = curve->points + first + 1; to < curve->points + curve->count;
         to++) {
        if (isnan(to[-1].time) || isnan(to->time))
            continue;
        const PointVertex pair[] = {{place(curve, to - 1, wall, at), color},
                                    {place(curve, to, wall, at), color}};
        g_array_append_vals(ends, pair, 2);
    }
    painter_hairlines(curve->painter, ends, opacity);
}

static void paint_lines(const Curve *curve, size_t first, const Stroke *stroke)
{
    g_autofree graphene_point3d_t *path = g_new(graphene_point3d_t, curve->count);
    size_t length = 0;
    for (size_t i = first; i <= curve->count; i++) {
        if (i < curve->count && !isnan(curve->points[i].time)) {
            path[length++] = place(curve, &curve->points[i], NO_WALL, 0);
        } else {
            painter_line(curve->painter, path, length, stroke);
            length = 0;
        }
    }
}

/* The present state, with a hairline to its image on each wall. */
static void paint_head(const Curve *curve, const PhasePoint *now, Color color)
{
    g_autoptr(GArray) balls = g_array_new(FALSE, FALSE, sizeof(PointVertex));
    g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(PointVertex));
    PointVertex head = {place(curve, now, NO_WALL, 0), color, HEAD_SIZE};
    for (int wall = 0; wall < 3; wall++) {
        double at = axes_box_far_wall(&curve->box, curve->painter, wall);
        const PointVertex pair[] = {{place(curve, now, wall, at), SHADOW_COLOR, HEAD_SIZE / 2},
                                    head};
        g_array_append_vals(ends, pair, 2);
        g_array_append_val(balls, pair[0]);
    }
    g_array_append_val(balls, head);
    painter_hairlines(curve->painter, ends, 0.5F);
    painter_balls(curve->painter, balls);
}

void phase_paint(const PhaseHistory *history, const Coordinate shown[3], Color color,
                 Painter *painter)
{
    const DpFrame *frame = history->frame;
    g_autoptr(GArray) points =
        phase_curve(&frame->model, history->samples, history->count, shown, 3);
    const Curve curve = {painter, dp_coordinate_box(shown, &frame->model, frame->energy), shown,
                         (const PhasePoint *)(gpointer)points->data, points->len};
    axes_box_paint(&curve.box, painter);

    if (curve.count > 0) {
        gboolean hurried = painter_is_draft(painter) && curve.count > DRAFT_POINTS;
        /* The longer the curve, the fainter, so that a tangle stays transparent. */
        float density = 1 / (1 + (float)curve.count / 4000);
        for (int wall = 0; wall < 3; wall++)
            paint_hairlines(&curve, hurried ? curve.count - DRAFT_POINTS : 0, wall, SHADOW_COLOR,
                            0.42F * density);
        if (hurried)
            paint_hairlines(&curve, 0, NO_WALL, color, 0.4F + 0.6F * density);
        else
            paint_lines(&curve, 0, &(Stroke){color, 0.35F + 0.55F * density, 1.3F});
        paint_lines(&curve, curve.count - MIN(curve.count, HEAD_POINTS), &(Stroke){color, 1, 2.8F});
    }
    MotionSample now = history->count > 0 ? history->samples[history->count - 1]
                                          : (MotionSample){frame->time, frame->state};
    PhasePoint head = phase_point(&frame->model, &now);
    paint_head(&curve, &head, color);
}

/* The time axis moves on by half its length at once, which is easier to read than a scroll. */
TimePlot phase_time_plot(const PhaseHistory *history)
{
    double half = PLOTTED_SECONDS * history->frame->pace / 2;
    double now = history->count > 0 ? history->samples[history->count - 1].time : 0;
    double start = fmax(0, floor(now / half) - 1) * half;
    TimePlot plot = {&MOTION_PLANAR,   history->frame->model, history->frame->energy,
                     history->samples, history->count,        start,
                     start + 2 * half};
    while (plot.count > 1 && plot.samples[1].time < start) {
        plot.samples++;
        plot.count--;
    }
    return plot;
}
