/* W1 (1 − cos θ1) + W2 (1 − cos θ2) = E is solved for θ2 where the curve is flat, and for θ1 where
 * it is steep. That holds at any magnification. */
#include "plot/release-curve.h"

#include <math.h>

static const double STEP = 2; /* logical pixels */
static const double STEEPEST = 2;

typedef struct {
    double weights[2], energy;
} Curve;

/* The place on the branch with this sign, so far along one side of the area; NaN if there is none.
 */
static PlotPosition solve(const Curve *curve, const PlotArea *area, int side, double along,
                          int sign)
{
    PendulumPoint at = plot_area_unproject(area, (PlotPosition){area->x + along, area->y + along});
    double given = side == 0 ? at.angle : at.momentum;
    double rest = curve->energy / 2 - curve->weights[side] * pow(sin(given / 2), 2);
    double other = sign * 2 * asin(sqrt(rest / curve->weights[1 - side]));
    return plot_area_project(area, side == 0 ? (PendulumPoint){given, other}
                                             : (PendulumPoint){other, given});
}

static void trace_branch(cairo_t *cr, const Curve *curve, const PlotArea *area, int side, int sign)
{
    PlotPosition before = {NAN, NAN};
    for (int i = 0; (i - 1) * STEP < (side == 0 ? area->width : area->height); i++) {
        PlotPosition at = solve(curve, area, side, i * STEP, sign);
        if (!plot_area_contains(area, at, 4 * STEP))
            at.x = NAN;
        else if (hypot(at.x - before.x, at.y - before.y) <= STEP * hypot(1, STEEPEST))
            cairo_line_to(cr, at.x, at.y);
        else
            cairo_move_to(cr, at.x, at.y);
        before = at;
    }
}

/* Light on dark, as it lies on colours of every lightness. */
static void draw(cairo_t *cr, const PlotArea *area, const PlotTheme *theme, gconstpointer curve)
{
    for (int branch = 0; branch < 4; branch++)
        trace_branch(cr, curve, area, branch / 2, branch % 2 ? 1 : -1);
    cairo_set_line_width(cr, 3);
    plot_set_color(cr, 0x000000, 0.55);
    cairo_stroke_preserve(cr);
    cairo_set_line_width(cr, 1.25);
    plot_set_color(cr, 0xFFFFFF, 1);
    cairo_stroke(cr);
}

void release_curve_add_to_scene(const Model *model, double energy, Scene *scene)
{
    ModelConstants k = model_constants(model);
    Curve curve = {{k.weight1, k.weight2}, energy};
    scene_add_drawing(scene, &(SceneDrawing){draw, g_memdup2(&curve, sizeof curve), g_free, TRUE});
}
