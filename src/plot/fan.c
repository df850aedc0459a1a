#include "plot/fan.h"
#include "plot/theme.h"

#include <math.h>

enum {
    MOST_RODS = 100, /* of a crowd; more would only be a blot, and slow */
    CAPTION_HEIGHT = 24,
};

/* A simple pendulum has only the upper one. */
static StageVector place_last_bob(const Stage *stage, const Model *model,
                                  const PendulumState *state)
{
    Linkage linkage = linkage_place(stage, model, state);
    return linkage.links[linkage.count - 1].bob;
}

void fan_paint_trail(const StagePainter *painter, const Model *model, const GArray *states,
                     Color color)
{
    g_autofree StageVector *path = g_new(StageVector, states->len);
    for (guint i = 0; i < states->len; i++)
        path[i] = place_last_bob(&painter->stage, model, &g_array_index(states, PendulumState, i));
    stage_paint_trail(painter, path, states->len, color);
}

static void paint_member(const StagePainter *painter, const Model *model, const FanMember *member)
{
    Linkage linkage = linkage_place(&painter->stage, model, &member->state);
    if (member->trail)
        fan_paint_trail(painter, model, member->trail, member->color);
    if (!member->diverged)
        stage_paint_linkage(painter, &linkage, (Color[]){member->color, member->color});
}

static void paint_crowd(const StagePainter *painter, const Model *model, const FanMember *members,
                        size_t count)
{
    cairo_t *cr = painter->cr;
    size_t rods = MIN(count, MOST_RODS);
    cairo_set_line_width(cr, 1.2);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_BUTT);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_BEVEL);
    for (size_t i = 0; i < rods; i++) {
        const FanMember *member = &members[i * (count - 1) / (rods - 1)];
        Linkage linkage = linkage_place(&painter->stage, model, &member->state);
        cairo_move_to(cr, creal(painter->stage.pivot), cimag(painter->stage.pivot));
        for (int rod = 0; rod < linkage.count; rod++)
            cairo_line_to(cr, creal(linkage.links[rod].bob), cimag(linkage.links[rod].bob));
        plot_set_color(cr, member->color, 0.45);
        cairo_stroke(cr);
    }
    double radius = painter->stage.bob_radius * (count > MOST_RODS ? 0.2 : 0.32);
    for (size_t i = 0; i < count; i++) {
        StageVector bob = place_last_bob(&painter->stage, model, &members[i].state);
        cairo_arc(cr, creal(bob), cimag(bob), radius, 0, 2 * G_PI);
        plot_set_color(cr, members[i].color, 1);
        cairo_fill(cr);
    }
}

/* The number of columns that leaves the most room for each pendulum. */
static size_t best_columns(size_t count, double width, double height)
{
    size_t best = 1;
    double most = 0;
    for (size_t columns = 1; columns <= count; columns++) {
        double rows = ceil((double)count / (double)columns);
        double room = fmin(width / (double)columns, height / rows - CAPTION_HEIGHT);
        if (room > most) {
            most = room;
            best = columns;
        }
    }
    return best;
}

static void paint_side_by_side(StagePainter painter, const Model *model, const FanMember *members,
                               size_t count)
{
    size_t columns = best_columns(count, painter.stage.width, painter.stage.height);
    size_t rows = (count + columns - 1) / columns;
    double width = painter.stage.width / (double)columns;
    double height = fmin(painter.stage.height / (double)rows, width + CAPTION_HEIGHT);
    double top = (painter.stage.height - (double)rows * height) / 2;
    painter.stage = stage_fit(width, height - CAPTION_HEIGHT, linkage_reach(model));
    painter.stage.height = height;
    painter.stage.bob_radius = fmin(painter.stage.bob_radius, painter.stage.reach / 6);
    for (size_t i = 0; i < count; i++) {
        size_t row = i / columns;
        double vacant = (double)(columns - MIN(columns, count - row * columns));
        cairo_save(painter.cr);
        cairo_translate(painter.cr, ((double)(i % columns) + vacant / 2) * width,
                        top + (double)row * height);
        stage_paint_dial(&painter);
        paint_member(&painter, model, &members[i]);
        cairo_rectangle(painter.cr, 0, 0, width, height);
        cairo_clip(painter.cr);
        stage_paint_hint(&painter, width / 2 + (height - CAPTION_HEIGHT * 0.75) * I,
                         members[i].name);
        cairo_restore(painter.cr);
    }
}

void fan_paint(const StagePainter *painter, const Model *model, const FanMember *members,
               size_t count)
{
    if (count > 0 && members[0].name) {
        paint_side_by_side(*painter, model, members, count);
        return;
    }
    stage_paint_dial(painter);
    if (count > FAN_MOST_DETAILED)
        paint_crowd(painter, model, members, count);
    else
        for (size_t i = 0; i < count; i++)
            paint_member(painter, model, &members[i]);
}
