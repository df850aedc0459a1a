#include "plot/portrait.h"

#include "plot/key.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    ARC_POINTS = 129,
    INNER_LEVELS = 8, /* of the backdrop, up to the separatrix; as many again span the rest */
};

static const double ARC_SLACK = 4; /* pixels that an arc reaches beyond the axes */
/* In units of √(g/l), in which the separatrix reaches 2. */
static const double LEAST_REACH = 3.6, REACH_GROWTH = 1.5;
static const double MARGIN = 1.04;

/* ω² = top² − (critical · sin(θ/2))², where `top` is the speed at the bottom. */
typedef struct {
    double top;
    double critical; /* the separatrix's `top` */
    int sense;       /* of a rotation; 0 for a curve on both sides of ω = 0 */
} Level;

/* A level's part in one quadrant, where |ω| falls as |θ| grows. */
typedef struct {
    int count;
    PlotPosition points[ARC_POINTS];
} Arc;

typedef struct {
    Level level;
    Color color;
    gboolean selected;
} Stripe;

typedef struct {
    double critical;
    double reach; /* of the backdrop in ω; 0 for none */
    int count;
    Stripe stripes[];
} Picture;

Portrait *portrait_new(double length, double gravity, int count)
{
    Portrait *portrait = g_malloc0(sizeof(Portrait) + count * sizeof(PortraitCurve));
    *portrait = (Portrait){length, gravity, count};
    return portrait;
}

static double critical_speed(const Portrait *portrait)
{
    return 2 * sqrt(portrait->gravity / portrait->length);
}

static Level level_through(const Portrait *portrait, PendulumPoint start)
{
    Level level = {.critical = critical_speed(portrait)};
    level.top = hypot(start.momentum, level.critical * sin(start.angle / 2));
    if (level.top > level.critical)
        level.sense = start.momentum > 0 ? 1 : -1;
    return level;
}

Viewport portrait_whole_view(const Portrait *portrait, PendulumPoint also)
{
    double fastest = level_through(portrait, also).top;
    for (int i = 0; i < portrait->count; i++)
        fastest = fmax(fastest, level_through(portrait, portrait->curves[i].start).top);
    double reach = LEAST_REACH * (portrait->gravity > 0 ? critical_speed(portrait) / 2 : 1);
    while (reach < fastest)
        reach *= REACH_GROWTH;
    return (Viewport){-MARGIN * G_PI, MARGIN * G_PI, -reach, reach};
}

static double leg(double hypotenuse, double other)
{
    return sqrt(fmax((hypotenuse - other) * (hypotenuse + other), 0));
}

/* Where |ω| has fallen to `speed`, which is at most the top; π if it never does. */
static double angle_at(const Level *level, double speed)
{
    double height = leg(level->top, speed);
    return height >= level->critical ? G_PI : 2 * asin(height / level->critical);
}

/* Cut to the area, so that the points stay dense and Cairo's coordinates small at a deep zoom. */
static Arc make_arc(const Level *level, const PlotArea *area, int quadrant)
{
    int across = quadrant & 1 ? -1 : 1, up = quadrant & 2 ? -1 : 1;
    PendulumPoint a =
        plot_area_unproject(area, (PlotPosition){area->x - ARC_SLACK, area->y - ARC_SLACK});
    PendulumPoint b = plot_area_unproject(area, (PlotPosition){area->x + area->width + ARC_SLACK,
                                                               area->y + area->height + ARC_SLACK});
    double slowest = fmax(fmin(up * a.momentum, up * b.momentum), 0);
    double fastest = fmax(up * a.momentum, up * b.momentum);
    Arc arc = {0};
    if (level->sense == -up || fastest < 0 || slowest > level->top)
        return arc;

    double from = fmax(fmin(across * a.angle, across * b.angle),
                       fastest < level->top ? angle_at(level, fastest) : 0);
    double to = fmin(fmax(across * a.angle, across * b.angle), angle_at(level, slowest));
    for (; from < to && arc.count < ARC_POINTS; arc.count++) {
        /* Closer together towards the turning point, where the curve is steep. */
        double angle = from + (to - from) * sin(G_PI_2 * arc.count / (ARC_POINTS - 1));
        double speed = leg(level->top, level->critical * sin(angle / 2));
        arc.points[arc.count] = plot_area_project(
            area, (PendulumPoint){across * angle, up * CLAMP(speed, slowest, fastest)});
    }
    return arc;
}

static void trace_level(cairo_t *cr, const PlotArea *area, const Level *level)
{
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        Arc arc = make_arc(level, area, quadrant);
        cairo_new_sub_path(cr);
        for (int i = 0; i < arc.count; i++)
            cairo_line_to(cr, arc.points[i].x, arc.points[i].y);
    }
}

void portrait_trace(const Portrait *portrait, cairo_t *cr, const PlotArea *area,
                    PendulumPoint start)
{
    Level level = level_through(portrait, start);
    trace_level(cr, area, &level);
}

static void stroke(cairo_t *cr, Color color, double opacity, double width)
{
    plot_set_color(cr, color, opacity);
    cairo_set_line_width(cr, width);
    cairo_stroke(cr);
}

static void draw_backdrop(cairo_t *cr, const PlotArea *area, const Picture *picture, Color ink)
{
    for (int i = 1; i < INNER_LEVELS; i++)
        trace_level(cr, area, &(Level){picture->critical * i / INNER_LEVELS, picture->critical});
    /* Rotations are spaced by their speed at the top, so that they fill the corners too. */
    for (int i = 1; i <= INNER_LEVELS; i++) {
        double top = hypot(picture->critical, picture->reach * i / INNER_LEVELS);
        trace_level(cr, area, &(Level){top, picture->critical});
    }
    stroke(cr, ink, 0.13, 1);
}

static void draw(cairo_t *cr, const PlotArea *area, const PlotTheme *theme, gconstpointer data)
{
    const Picture *picture = data;
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    if (picture->reach > 0)
        draw_backdrop(cr, area, picture, theme->ink);

    cairo_set_dash(cr, (const double[]){6, 5}, 2, 0);
    trace_level(cr, area, &(Level){picture->critical, picture->critical});
    stroke(cr, theme->ink, 0.7, 1.25);
    cairo_set_dash(cr, NULL, 0, 0);

    for (int i = 0; i < picture->count; i++) {
        const Stripe *stripe = &picture->stripes[i];
        trace_level(cr, area, &stripe->level);
        stroke(cr, theme->mono ? theme->ink : stripe->color, 1, stripe->selected ? 3.5 : 1.75);
    }
}

static void list_keys(const Scene *scene, gconstpointer data, GArray *keys)
{
    keys_add(keys, (PlotKey){_("separatrix"), scene_theme(scene)->ink, KEY_LINE, PLOT_DASHED});
}

Scene *portrait_scene_new(const Portrait *portrait, const Viewport *viewport, gboolean backdrop)
{
    int count = portrait->count;
    Picture *picture = g_malloc(sizeof(Picture) + count * sizeof(Stripe));
    *picture =
        (Picture){critical_speed(portrait),
                  backdrop ? portrait_whole_view(portrait, (PendulumPoint){0}).y_max : 0, count};

    Scene *scene = scene_new(viewport, "θ", "ω");
    scene->x_unit = PLOT_UNIT_ANGLE;
    scene->y_unit = PLOT_UNIT_ANGULAR_SPEED;
    g_autoptr(Series) no_points = series_new();
    for (int i = 0; i < count; i++) {
        const PortraitCurve *curve = &portrait->curves[i];
        picture->stripes[i] =
            (Stripe){level_through(portrait, curve->start), curve->color, curve->selected};
        scene_add_layer(scene, &(SceneLayer){.series = no_points,
                                             .color = curve->color,
                                             .has_start = TRUE,
                                             .start = curve->start,
                                             .selected = curve->selected});
    }
    scene_add_drawing(scene, &(SceneDrawing){draw, picture, g_free, .list_keys = list_keys});
    return scene;
}

Scene *portrait_figure_scene_new(const Portrait *portrait, const Viewport *viewport,
                                 gboolean backdrop)
{
    Viewport whole = portrait_whole_view(portrait, (PendulumPoint){0});
    Scene *scene = portrait_scene_new(portrait, viewport ? viewport : &whole, backdrop);
    scene->title = plot_title_of_simple(portrait->length, portrait->gravity);
    return scene;
}

static double distance_to_segment(PlotPosition at, PlotPosition from, PlotPosition to)
{
    double dx = to.x - from.x, dy = to.y - from.y;
    double along = ((at.x - from.x) * dx + (at.y - from.y) * dy) / (dx * dx + dy * dy);
    along = fmin(fmax(along, 0), 1);
    return hypot(from.x + along * dx - at.x, from.y + along * dy - at.y);
}

int portrait_pick(const Portrait *portrait, const PlotArea *area, PendulumPoint point, double reach)
{
    PlotPosition at = plot_area_project(area, point);
    int nearest = -1;
    for (int curve = 0; curve < portrait->count; curve++) {
        Level level = level_through(portrait, portrait->curves[curve].start);
        for (int quadrant = 0; quadrant < 4; quadrant++) {
            Arc arc = make_arc(&level, area, quadrant);
            for (int i = 1; i < arc.count; i++) {
                double distance = distance_to_segment(at, arc.points[i - 1], arc.points[i]);
                nearest = distance <= reach ? curve : nearest;
                reach = fmin(reach, distance);
            }
        }
    }
    return nearest;
}

GArray *portrait_list_points(const Portrait *portrait, PendulumPoint start)
{
    Level level = level_through(portrait, start);
    GArray *points = g_array_new(FALSE, FALSE, sizeof(PendulumPoint));
    double widest = angle_at(&level, 0);
    int quarter = ARC_POINTS - 1, sense = level.sense ? level.sense : 1;
    /* A rotation passes from one side to the other, and a swing comes back too. */
    for (int i = -quarter; i <= (level.sense ? 1 : 3) * quarter; i++) {
        double angle = widest * sin(G_PI_2 * i / quarter);
        double speed = leg(level.top, level.critical * sin(angle / 2));
        PendulumPoint point = {sense * angle, i > quarter ? -speed : sense * speed};
        g_array_append_val(points, point);
    }
    return points;
}
