#include "plot/pendulum-paint.h"
#include "plot/color-scale.h"
#include "plot/theme.h"

#include <math.h>

enum {
    WHITE = 0xFFFFFF,
    BLACK = 0x000000,
    DIAL_TICKS = 36,
    TRAIL_SHADES = 32,
};

static const StageVector TEXT_PADDING = 8 + 3 * I;

StagePainter stage_painter_new(cairo_t *cr, PangoContext *text, Stage stage, Color ink, Color paper)
{
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    return (StagePainter){cr, text, stage, ink, paper};
}

static void fill(cairo_t *cr, Color color, double opacity)
{
    plot_set_color(cr, color, opacity);
    cairo_fill(cr);
}

static void stroke(cairo_t *cr, Color color, double opacity, double width)
{
    plot_set_color(cr, color, opacity);
    cairo_set_line_width(cr, width);
    cairo_stroke(cr);
}

static void line_to(cairo_t *cr, StageVector place)
{
    cairo_line_to(cr, creal(place), cimag(place));
}

static void add_line(cairo_t *cr, StageVector from, StageVector to)
{
    cairo_move_to(cr, creal(from), cimag(from));
    line_to(cr, to);
}

static void add_circle(cairo_t *cr, StageVector center, double radius)
{
    cairo_new_sub_path(cr);
    cairo_arc(cr, creal(center), cimag(center), radius, 0, 2 * G_PI);
}

static void add_stop(cairo_pattern_t *gradient, double offset, Color color)
{
    cairo_pattern_add_color_stop_rgb(gradient, offset, color_red(color), color_green(color),
                                     color_blue(color));
}

static double line_width(const StagePainter *painter)
{
    return 0.8 + painter->stage.bob_radius * 0.07;
}

void stage_paint_dial(const StagePainter *painter)
{
    cairo_t *cr = painter->cr;
    const Stage *stage = &painter->stage;
    add_circle(cr, stage->pivot, stage->reach);
    fill(cr, painter->ink, 0.035);

    add_line(cr, stage->pivot - stage->reach, stage->pivot + stage->reach);
    add_line(cr, stage->pivot - stage->reach * I, stage->pivot + stage->reach * I);
    stroke(cr, painter->ink, 0.08, 1);

    for (int tick = 0; tick < DIAL_TICKS; tick++) {
        StageVector outwards = rod_direction(2 * G_PI * tick / DIAL_TICKS);
        double length = stage->bob_radius * (tick % 3 == 0 ? 0.55 : 0.25);
        add_line(cr, stage->pivot + stage->reach * outwards,
                 stage->pivot + (stage->reach - length) * outwards);
    }
    stroke(cr, painter->ink, 0.2, 1);
}

/* A ball that is lit from the upper left. */
static void paint_bob(cairo_t *cr, const StageLink *link, Color color)
{
    StageVector gleam = link->bob - link->radius * (0.35 + 0.4 * I);
    cairo_pattern_t *shading = cairo_pattern_create_radial(
        creal(gleam), cimag(gleam), 0, creal(link->bob), cimag(link->bob), link->radius);
    add_stop(shading, 0, color_mix(color, WHITE, 0.5));
    add_stop(shading, 0.5, color);
    add_stop(shading, 0.7, color);
    add_stop(shading, 1, color_mix(color, BLACK, 0.2));
    add_circle(cr, link->bob, link->radius);
    cairo_set_source(cr, shading);
    cairo_fill(cr);
    cairo_pattern_destroy(shading);
}

/* The usual sign for a centre of mass: a disc with two dark quarters. */
static void paint_center(cairo_t *cr, StageVector center, double radius, double angle)
{
    add_circle(cr, center, radius);
    fill(cr, WHITE, 1);
    for (int half = 0; half < 2; half++) {
        line_to(cr, center);
        cairo_arc(cr, creal(center), cimag(center), radius, angle + half * G_PI,
                  angle + half * G_PI + G_PI_2);
        cairo_close_path(cr);
    }
    fill(cr, BLACK, 0.8);
    add_circle(cr, center, radius);
    stroke(cr, BLACK, 0.8, 1);
}

static void paint_body(cairo_t *cr, const StageLink *link, Color color)
{
    add_line(cr, link->body[0], link->body[1]);
    stroke(cr, color_mix(color, BLACK, 0.2), 1, 2 * link->radius);
    add_line(cr, link->body[0], link->body[1]);
    stroke(cr, color, 1, 2 * link->radius - 2);
}

static void paint_pin(const StagePainter *painter, StageVector place, double radius, Color metal)
{
    add_circle(painter->cr, place, radius);
    fill(painter->cr, metal, 1);
    add_circle(painter->cr, place, radius * 0.7 / 1.7);
    fill(painter->cr, painter->paper, 1);
}

void stage_paint_linkage(const StagePainter *painter, const Linkage *linkage, const Color *colors)
{
    cairo_t *cr = painter->cr;
    Color metal = color_mix(painter->paper, painter->ink, 0.66);
    double width = painter->stage.bob_radius * 0.26;
    const StageLink *links = linkage->links;
    for (int rod = 0; rod < linkage->count; rod++)
        add_line(cr, links[rod].rod[0], links[rod].rod[1]);
    stroke(cr, metal, 1, width);
    for (int rod = 0; rod < linkage->count; rod++) {
        if (!links[rod].is_bob)
            paint_body(cr, &links[rod], colors[rod]);
    }
    paint_pin(painter, painter->stage.pivot, width * 1.7, metal);

    for (int layer = 0; layer < linkage->count; layer++) {
        RodIndex rod = linkage_layer(linkage, layer);
        if (links[rod].is_bob)
            paint_bob(cr, &links[rod], colors[rod]);
        else
            paint_pin(painter, links[rod].bob, width * 1.3, metal);
    }
    for (const StageLink *link = links; link < links + linkage->count; link++) {
        if (!link->is_bob)
            paint_center(cr, link->center, width * 1.6, carg(link->bob - link->hinge));
    }
}

void stage_paint_trail(const StagePainter *painter, const StageVector *points, size_t count,
                       Color color)
{
    if (count < 2)
        return;
    cairo_t *cr = painter->cr;
    cairo_save(cr);
    /* Round ends would overlap, and show as beads. */
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_BUTT);
    for (size_t shade = 0; shade < TRAIL_SHADES; shade++) {
        size_t last = (count - 1) * (shade + 1) / TRAIL_SHADES;
        for (size_t i = (count - 1) * shade / TRAIL_SHADES; i <= last; i++)
            line_to(cr, points[i]);
        double freshness = (shade + 1.0) / TRAIL_SHADES;
        stroke(cr, color, 0.8 * freshness, line_width(painter) * (0.6 + 0.7 * freshness));
    }
    cairo_restore(cr);
}

typedef struct {
    Color color;
    double opacity;
    gboolean on_pill;
} TextLook;

static void add_pill(cairo_t *cr, StageVector center, StageVector half)
{
    double radius = cimag(half), straight = creal(half) - radius;
    cairo_new_sub_path(cr);
    cairo_arc(cr, creal(center) + straight, cimag(center), radius, -G_PI_2, G_PI_2);
    cairo_arc(cr, creal(center) - straight, cimag(center), radius, G_PI_2, 3 * G_PI_2);
}

static void paint_text(const StagePainter *painter, StageVector place, const char *text,
                       TextLook look)
{
    g_autoptr(PangoLayout) layout = pango_layout_new(painter->text);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_scale_new(0.9));
    pango_attr_list_insert(attributes, pango_attr_font_features_new("tnum"));
    pango_layout_set_attributes(layout, attributes);
    pango_layout_set_text(layout, text, -1);
    int width, height;
    pango_layout_get_pixel_size(layout, &width, &height);

    cairo_t *cr = painter->cr;
    StageVector half = (width + height * I) / 2.0;
    StageVector center = stage_confine(&painter->stage, place, half + TEXT_PADDING + 2 + 2 * I);
    if (look.on_pill) {
        add_pill(cr, center, half + TEXT_PADDING);
        fill(cr, painter->ink, 0.8);
    }
    plot_set_color(cr, look.color, look.opacity);
    cairo_move_to(cr, round(creal(center - half)), round(cimag(center - half)));
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
}

void stage_paint_hint(const StagePainter *painter, StageVector place, const char *text)
{
    paint_text(painter, place, text, (TextLook){painter->ink, 0.6, FALSE});
}

void stage_paint_badge(const StagePainter *painter, StageVector place, const char *text)
{
    paint_text(painter, place, text, (TextLook){painter->paper, 1, TRUE});
}

void stage_paint_arrow(const StagePainter *painter, const StageLink *link, StageVector arrow,
                       Color color, const char *symbol)
{
    double length = cabs(arrow);
    if (!(length >= 2))
        return;
    cairo_t *cr = painter->cr;
    StageVector forwards = arrow / length;
    StageVector tail = link->bob + link->radius * forwards, tip = tail + arrow;
    StageVector head = fmin(length, 5 * line_width(painter)) * forwards;
    add_line(cr, tail, tip - head);
    stroke(cr, color, 1, 1.3 * line_width(painter));
    add_line(cr, tip - head * (1 + 0.45 * I), tip);
    line_to(cr, tip - head * (1 - 0.45 * I));
    fill(cr, color, 1);
    /* Beside the tip, because a rod or a handle often lies straight ahead. */
    paint_text(painter, tip + (2 + 9 * I) * forwards, symbol, (TextLook){color, 1, FALSE});
}

void stage_paint_halo(const StagePainter *painter, const StageLink *link, Color color)
{
    add_circle(painter->cr, link->bob, link->radius + 3 + painter->stage.bob_radius * 0.3);
    fill(painter->cr, color, 0.3);
}

void stage_paint_focus_ring(const StagePainter *painter, const StageLink *link)
{
    add_circle(painter->cr, link->bob, link->radius + 3.5);
    stroke(painter->cr, painter->ink, 0.7, 2);
}

void stage_paint_angle(const StagePainter *painter, const StageLink *link, Color color)
{
    cairo_t *cr = painter->cr;
    double length = cabs(link->bob - link->hinge);
    /* Cairo measures from the right and clockwise. */
    double down = G_PI_2, rod = G_PI_2 - rod_angle_towards(link->hinge, link->bob);
    line_to(cr, link->hinge);
    cairo_arc(cr, creal(link->hinge), cimag(link->hinge), length * 0.6, fmin(down, rod),
              fmax(down, rod));
    fill(cr, color, 0.25);
    add_circle(cr, link->hinge, length);
    add_line(cr, link->hinge, link->hinge + length * I);
    stroke(cr, color, 0.45, 1);
}

void stage_paint_handle(const StagePainter *painter, const StageLink *link, StageVector knob,
                        Color color, gboolean lit)
{
    cairo_t *cr = painter->cr;
    double width = line_width(painter), radius = width * (lit ? 3.8 : 2.8);
    add_line(cr, link->bob, knob);
    stroke(cr, color, lit ? 1 : 0.6, width);
    add_circle(cr, knob, radius);
    fill(cr, lit ? color : painter->paper, 1);
    add_circle(cr, knob, radius);
    stroke(cr, color, 1, width);
}
