/* Films of motions in time: one with its trail and perhaps its map, or a fan.
 *
 * The motions advance on the run's thread, and each frame takes a copy of what it shows. Trails are
 * sampled on a grid of their own, so they are smooth at any speed and frame rate. */
#include "base/failure.h"
#include "base/series.h"
#include "plot/fan.h"
#include "plot/picture.h"
#include "plot/text.h"
#include "plot/ticks.h"
#include "tasks/backdrop.h"
#include "tasks/film/frames.h"
#include "tasks/motion/phase.h"

#include <glib/gi18n.h>

enum {
    TRAIL_RATE = 120, /* points in a second at the window's pace */
    LONG_TRAIL = 480, /* points */
    SHORT_TRAIL = 60, /* in a fan, and for a simple pendulum, whose trail lies on itself */
    RINGS = 8,
    CROSSINGS_AT_ONCE = 64,
};

static const double SLICE = 0.02;                     /* seconds */
static const double RING_SECONDS = 0.7;               /* of film, for which a new point is ringed */
static const double STAGE_SHARE = 0.44;               /* of the width, beside a map */
static const double NAME_SIZE = 14, RING_RADIUS = 13; /* logical pixels */

/* All that a frame shows. */
typedef struct {
    FilmKind kind;
    Model model;
    FrameHeader header;
    FramePanel stage;
    GArray *members; /* FanMember */
    double time;

    cairo_surface_t *map; /* in device pixels; NULL without one */
    FramePanel map_panel;
    PlotArea area;
    Color color;
    PendulumCrossing latest[RINGS]; /* newest first */
    int ring_count;
    double ring_time; /* for which they last */
} Snapshot;

typedef struct {
    const FilmRun *run;
    GPtrArray *motions;
    Sampler sampler; /* its regular samples are the trails' */
    guint trail_length;
    PendulumCrossing crossings[CROSSINGS_AT_ONCE];
    double dot_radius;
    double energy_error; /* the largest */
    Snapshot now;
} MotionFilm;

/* Painting */

static void paint_pendulum(const Snapshot *shot, const StagePainter *painter)
{
    const FanMember *member = &g_array_index(shot->members, FanMember, 0);
    Linkage linkage = linkage_place(&painter->stage, &shot->model, &member->state);
    stage_paint_dial(painter);
    fan_paint_trail(painter, &shot->model, member->trail, BOB_COLORS[linkage.count - 1]);
    if (shot->ring_count > 0 && shot->time - shot->latest[0].time < shot->ring_time / 4) {
        RodIndex rod = shot->model.section == PENDULUM_SECTION_THETA1 ? ROD_UPPER : ROD_LOWER;
        stage_paint_halo(painter, &linkage.links[rod], shot->color);
    }
    stage_paint_linkage(painter, &linkage, BOB_COLORS);
}

static void paint_stage(const Snapshot *shot, cairo_t *cr, const PlotTheme *theme)
{
    const PlotCanvas *canvas = &shot->stage.canvas;
    cairo_save(cr);
    cairo_translate(cr, shot->stage.corner.x, shot->stage.corner.y);
    PangoContext *text = text_create_context(cr, &(TextStyle){NAME_SIZE});
    StagePainter painter = stage_painter_new(
        cr, text, stage_fit(canvas->width, canvas->height, linkage_reach(&shot->model)), theme->ink,
        theme->paper);
    if (shot->kind == FILM_FAN)
        fan_paint(&painter, &shot->model, (gconstpointer)shot->members->data, shot->members->len);
    else
        paint_pendulum(shot, &painter);
    g_object_unref(text);
    cairo_restore(cr);
}

static void add_circle(cairo_t *cr, const PlotArea *area, const PendulumCrossing *crossing,
                       double radius)
{
    PlotPosition at = plot_area_project(area, (PendulumPoint){crossing->angle, crossing->momentum});
    if (plot_area_contains(area, at, 0))
        cairo_arc(cr, at.x, at.y, radius, 0, 2 * G_PI);
}

static void paint_map(const Snapshot *shot, cairo_t *cr)
{
    const PlotCanvas *canvas = &shot->map_panel.canvas;
    cairo_translate(cr, shot->map_panel.corner.x, shot->map_panel.corner.y);
    plot_area_paint(
        &(PlotArea){.width = canvas->width, .height = canvas->height, .scale = canvas->scale}, cr,
        shot->map);
    cairo_set_line_width(cr, 2);
    for (int i = 0; i < shot->ring_count; i++) {
        double age = fmax(shot->time - shot->latest[i].time, 0) / shot->ring_time;
        if (age >= 1)
            break;
        add_circle(cr, &shot->area, &shot->latest[i], 3 + (RING_RADIUS - 3) * sqrt(age));
        plot_set_color(cr, shot->color, 1 - age);
        cairo_stroke(cr);
    }
}

static void paint(gpointer data, cairo_t *cr, const PlotTheme *theme)
{
    const Snapshot *shot = data;
    paint_stage(shot, cr, theme);
    frame_header_paint(&shot->header, cr, theme);
    if (shot->map)
        paint_map(shot, cr);
}

/* Snapshots */

static void member_clear(gpointer data)
{
    FanMember *member = data;
    g_free(member->name);
    g_array_unref(member->trail);
}

static GArray *create_members(void)
{
    GArray *members = g_array_new(FALSE, FALSE, sizeof(FanMember));
    g_array_set_clear_func(members, member_clear);
    return members;
}

static void snapshot_clear(Snapshot *shot)
{
    g_free(shot->header.title);
    g_array_unref(shot->members);
    cairo_surface_destroy(shot->map);
}

static void snapshot_free(gpointer shot)
{
    snapshot_clear(shot);
    g_free(shot);
}

/* Each trail runs on to the pendulum, which is between two of its samples. */
static Snapshot *take_snapshot(const MotionFilm *film)
{
    Snapshot *shot = g_memdup2(&film->now, sizeof film->now);
    shot->header.title = g_strdup(shot->header.title);
    shot->members = create_members();
    for (guint i = 0; i < film->motions->len; i++) {
        const PendulumCheckpoint *now = motion_now(film->motions->pdata[i]);
        FanMember member = g_array_index(film->now.members, FanMember, i);
        member.name = g_strdup(member.name);
        member.state = now->state;
        member.diverged = now->time < shot->time;
        member.trail = g_array_copy(member.trail);
        g_array_set_size(member.trail, member.diverged ? 0 : member.trail->len);
        g_array_append_val(member.trail, now->state);
        g_array_append_val(shot->members, member);
    }
    if (shot->map)
        shot->map = frame_copy_image(shot->map);
    return shot;
}

/* Advancing */

static cairo_t *open_map(const Snapshot *shot)
{
    cairo_t *cr = cairo_create(shot->map);
    cairo_scale(cr, shot->area.scale, shot->area.scale);
    return cr;
}

static void add_crossing(MotionFilm *film, const PendulumCrossing *crossing)
{
    Snapshot *now = &film->now;
    g_autoptr(cairo_t) cr = open_map(now);
    add_circle(cr, &now->area, crossing, film->dot_radius);
    plot_set_color(cr, now->color, 1);
    cairo_fill(cr);
    memmove(now->latest + 1, now->latest, (RINGS - 1) * sizeof *now->latest);
    now->latest[0] = *crossing;
    now->ring_count = MIN(now->ring_count + 1, RINGS);
}

static void extend_trails(MotionFilm *film)
{
    for (guint i = 0; film->trail_length > 0 && i < film->motions->len; i++) {
        GArray *trail = g_array_index(film->now.members, FanMember, i).trail;
        if (trail->len == film->trail_length)
            g_array_remove_index(trail, 0);
        g_array_append_val(trail, motion_now(film->motions->pdata[i])->state);
    }
}

static gboolean advance(MotionFilm *film, double time, GError **error)
{
    Sampler *sampler = &film->sampler;
    sampler->until = film->now.time = time;
    double oldest_shown = floor(time / sampler->interval) + 1 - film->trail_length;
    sampler->index = MAX(sampler->index, (uint64_t)fmax(oldest_shown, 0));
    while (sampler->time < time) {
        uint64_t index = sampler->index;
        gboolean sampled = sampler_next(sampler, sampler_deadline(SLICE));
        for (size_t i = 0; sampler->crossings && i < sampler->found; i++)
            add_crossing(film, &sampler->crossings[i]);
        sampler->found = 0;
        if (sampler->index > index)
            extend_trails(film);
        if (sampler->outcome == PENDULUM_DIVERGED)
            return fail(error, FAILURE_FAILED,
                        "the motion diverged before t = %g; use a smaller step", time);
        if (!sampled && !monitor_progress(film->run->monitor, 0, error))
            return FALSE;
    }
    for (guint i = 0; i < film->motions->len; i++)
        film->energy_error =
            fmax(film->energy_error, fabs(motion_now(film->motions->pdata[i])->energy_error));
    return TRUE;
}

/* Runs through the period once, so that the first frame has the trail and the points that the last
 * one leaves. */
static gboolean lead_into_loop(MotionFilm *film, double period, GError **error)
{
    Motion *motion = film->motions->pdata[0];
    if (!advance(film, period - film->sampler.interval / 2, error))
        return FALSE;
    for (int i = 0; i < film->now.ring_count; i++)
        film->now.latest[i].time -= period;
    motion_rewind(motion);
    film->sampler.index = 0;
    film->sampler.time = -INFINITY;
    PendulumPoint start;
    if (film->now.map && motion_start_point(motion, &start))
        add_crossing(film, &(PendulumCrossing){0, start.angle, start.momentum});
    return TRUE;
}

/* A loop has no clock, which would jump at its seam. */
static gpointer begin(gpointer owner, guint frame, GError **error)
{
    MotionFilm *film = owner;
    const FilmSpec *spec = film->run->spec;
    if (!advance(film, film_spec_get_time(spec, frame), error))
        return NULL;
    Snapshot *shot = take_snapshot(film);
    int decimals = (int)CLAMP(ceil(-log10(film_spec_get_time(spec, 1))), 0, 9);
    if (spec->loop.duration == 0)
        g_snprintf(shot->header.reading, sizeof shot->header.reading, "t = %.*f", decimals,
                   shot->time);
    return shot;
}

/* Setting up */

/* With friction the motion leaves the map of its first energy, so that gets no backdrop. */
static gboolean draw_empty_map(MotionFilm *film, GError **error)
{
    const Motion *motion = film->motions->pdata[0];
    Snapshot *now = &film->now;
    Model model = model_without_friction(&now->model);
    g_autoptr(Scene) scene = scene_new_for_map(&model, motion_energy(motion));
    frame_adopt_scene(film->run->spec, scene);
    MapPart part = map_part_whole(&model, motion_energy(motion));
    if (!model_has_friction(&now->model) && map_part_check(&part, "", NULL)) {
        g_autoptr(Backdrop) backdrop = backdrop_new(&part, BACKDROP_POINTS);
        while (backdrop_work(backdrop)) {
            if (!monitor_progress(film->run->monitor, 0, error))
                return FALSE;
        }
        backdrop_layer_lay_beneath(backdrop_get_layer(backdrop), scene);
    }

    const PlotCanvas *canvas = &now->map_panel.canvas;
    now->area = picture_place(scene, canvas);
    now->map =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)lround(canvas->width * canvas->scale),
                                   (int)lround(canvas->height * canvas->scale));
    g_autoptr(cairo_t) cr = open_map(now);
    frame_paint_scene(cr, scene, canvas);
    return TRUE;
}

static gboolean add_map(MotionFilm *film, double duration, GError **error)
{
    const FilmSpec *spec = film->run->spec;
    Snapshot *now = &film->now;
    FramePanel whole = frame_get_panel(spec, TRUE);
    double width = whole.canvas.width, height = whole.canvas.height;
    double x = width >= height ? STAGE_SHARE * width : 0, y = x > 0 ? 0 : STAGE_SHARE * height;
    now->stage = frame_panel_cut(&whole, 0, 0, x > 0 ? x : width, y > 0 ? y : height);
    now->map_panel = frame_panel_cut(&whole, x, y, width - x, height - y);

    Color color = spec->members[0].color;
    now->color = plot_legible_color(plot_theme(spec->dark), color ? color : COLOR_CROSSING);
    now->ring_time = fmin(film_spec_get_time(spec, RING_SECONDS * spec->options.fps), duration);
    double swings =
        duration * verdict_rate(&now->model, motion_energy(film->motions->pdata[0])) / (2 * G_PI);
    film->dot_radius = CLAMP(7 / pow(swings, 0.25), 0.6, 3);
    film->sampler.crossings = film->crossings;
    film->sampler.capacity = CROSSINGS_AT_ONCE;
    return draw_empty_map(film, error);
}

static char *make_title(const FilmSpec *spec)
{
    const Motion *first = spec->members[0].motion;
    if (spec->loop.duration > 0)
        return g_strdup_printf(_("Periodic orbit at E = %.6g"), motion_energy(first));
    if (spec->kind == FILM_MOTION || spec->members[0].name)
        return g_strdup("");
    double spread = 0;
    for (guint i = 1; i < spec->member_count; i++) {
        const PendulumState *a = motion_start(first), *b = motion_start(spec->members[i].motion);
        spread = fmax(spread, hypot(a->theta1 - b->theta1, a->theta2 - b->theta2));
    }
    g_autofree char *angle = ticks_format_round(spread);
    return g_strdup_printf(_("%u pendulums, started within %s rad"), spec->member_count, angle);
}

static void add_members(MotionFilm *film)
{
    const FilmSpec *spec = film->run->spec;
    for (const FilmMember *given = spec->members; given < spec->members + spec->member_count;
         given++) {
        Motion *motion = motion_copy(given->motion);
        motion_rewind(motion);
        g_ptr_array_add(film->motions, motion);
        FanMember member = {g_strdup(given->name),
                            plot_legible_color(plot_theme(spec->dark), given->color),
                            .trail = g_array_new(FALSE, FALSE, sizeof(PendulumState))};
        g_array_append_val(film->now.members, member);
    }
}

/* A loop's samples divide its period. */
static void set_up_trails(MotionFilm *film)
{
    const FilmSpec *spec = film->run->spec;
    double energy = 0;
    for (guint i = 0; i < spec->member_count; i++)
        energy = fmax(energy, motion_energy(spec->members[i].motion));
    double interval = motion_pace(&film->now.model, energy) / TRAIL_RATE;
    gboolean is_long = spec->kind == FILM_MOTION && film->now.model.length2 > 0;
    film->trail_length = is_long ? LONG_TRAIL : SHORT_TRAIL;
    if (spec->member_count > FAN_MOST_DETAILED)
        film->trail_length = 0;
    if (spec->loop.duration > 0) {
        double samples = ceil(spec->loop.duration / interval);
        interval = spec->loop.duration / samples;
        film->trail_length = (guint)fmin(film->trail_length, samples);
    }
    film->sampler =
        sampler_default((Motion **)film->motions->pdata, film->motions->len, 0, interval, 0);
}

gboolean motion_film_render(const FilmRun *run, GError **error)
{
    static const FrameKind KIND = {begin, NULL, paint, snapshot_free};
    const FilmSpec *spec = run->spec;
    const Motion *first = spec->members[0].motion;
    g_autofree char *title = make_title(spec);
    g_autoptr(GPtrArray) motions = g_ptr_array_new_with_free_func((GDestroyNotify)motion_free);
    MotionFilm film = {run, motions};
    film.now = (Snapshot){spec->kind, *motion_model(first), frame_header_new(spec, title),
                          .members = create_members()};
    if (motion_kind(first)->rods == 1)
        film.now.model = model_upper_rod(&film.now.model);
    film.now.stage = frame_get_panel(spec, *film.now.header.title || spec->members[0].name);
    add_members(&film);
    set_up_trails(&film);

    double period = spec->loop.duration;
    gboolean done = (!spec->with_map || add_map(&film, period > 0 ? period : spec->until, error)) &&
                    (period == 0 || lead_into_loop(&film, period, error)) &&
                    frames_render(run, &KIND, &film, run->first, run->end, error);
    if (done && film.energy_error > UNRELIABLE_ENERGY_ERROR)
        monitor_message(run->monitor,
                        "warning: a motion is unreliable: its energy error reached %.3g%%",
                        100 * film.energy_error);
    snapshot_clear(&film.now);
    return done;
}
