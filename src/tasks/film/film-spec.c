#include "tasks/film/film-spec.h"
#include "base/failure.h"
#include "tasks/fill/coverage.h"

/* In radians of the fastest swing; more would take days. */
static const double LONGEST_MOTION = 1e10;
/* Beyond it, doubles cannot tell a field's cells apart. */
static const double FIELD_MOST_ZOOM = 1e11;

static gboolean follows_motions(const FilmSpec *spec)
{
    return spec->kind == FILM_MOTION || spec->kind == FILM_FAN;
}

static gboolean loops(const FilmSpec *spec)
{
    return spec->kind == FILM_MOTION && spec->loop.duration > 0;
}

static double get_seconds(const FilmSpec *spec)
{
    if (spec->seconds != 0 || !follows_motions(spec))
        return spec->seconds;
    return loops(spec) ? spec->loop.duration : spec->until;
}

guint film_spec_count_frames(const FilmSpec *spec)
{
    double seconds = get_seconds(spec), fps = spec->options.fps;
    return film_options_count_frames(&spec->options,
                                     loops(spec) ? round(seconds * fps) / fps : seconds);
}

double film_spec_get_time(const FilmSpec *spec, double frame)
{
    if (loops(spec))
        return frame * spec->loop.duration / film_spec_count_frames(spec);
    return frame / spec->options.fps * (spec->until / get_seconds(spec));
}

static gboolean check_motions(const FilmSpec *spec, GError **error)
{
    g_assert(spec->member_count > 0 && (spec->kind == FILM_FAN || spec->member_count == 1));
    const Motion *motion = spec->members[0].motion;
    if (motion_kind(motion) == &MOTION_SPHERICAL)
        return fail(error, FAILURE_BAD_INPUT, "only the window can film the spherical pendulum");
    if (spec->with_map && (spec->kind == FILM_FAN || motion_kind(motion) != &MOTION_PLANAR))
        return fail(error, FAILURE_BAD_INPUT, "a map goes beside one double pendulum only");
    if (spec->with_map && motion_energy(motion) == 0)
        return fail(error, FAILURE_BAD_INPUT, "a pendulum that hangs at rest has no map");

    double rate = sqrt(model_rate_squared(motion_model(motion), motion_energy(motion)));
    return loops(spec) || (spec->until > 0 && spec->until * rate <= LONGEST_MOTION) ||
           fail(error, FAILURE_BAD_INPUT,
                "the motion is followed for a time of %g, which must be above 0 and at most %g",
                spec->until, LONGEST_MOTION / rate);
}

static gboolean check_map(const Model *model, double energy, const Viewport *view, GError **error)
{
    if (!(energy > 0))
        return fail(error, FAILURE_BAD_INPUT, "the energy is %g, but a map's must be above 0",
                    energy);
    MapPart part =
        view ? map_part_of_view(model, energy, view, TRUE) : map_part_whole(model, energy);
    return map_part_check(&part, "the view", error);
}

static gboolean check_dive(const FilmSpec *spec, GError **error)
{
    const FieldPlane *plane = &spec->plane;
    const Viewport *view = &spec->view;
    double width = view->x_max - view->x_min, height = view->y_max - view->y_min;
    if (!(width > 0 && height > 0 && isfinite(width + height)))
        return fail(error, FAILURE_BAD_INPUT, "the view is empty");
    if (spec->kind == FILM_MAP_DIVE)
        return check_map(&plane->model, plane->energy, view, error);
    if (!field_plane_check(plane, error))
        return FALSE;

    Viewport whole = field_plane_whole(plane);
    double across = fmax(view->x_max, whole.x_max) - fmin(view->x_min, whole.x_min);
    double up = fmax(view->y_max, whole.y_max) - fmin(view->y_min, whole.y_min);
    return fmax(across / width, up / height) <= FIELD_MOST_ZOOM ||
           fail(error, FAILURE_BAD_INPUT, "the view is magnified more than %g times",
                FIELD_MOST_ZOOM);
}

static gboolean check_subject(const FilmSpec *spec, GError **error)
{
    if (follows_motions(spec))
        return check_motions(spec, error);
    if (spec->kind != FILM_SWEEP)
        return check_dive(spec, error);
    return check_map(&spec->plane.model, spec->plane.energy, NULL, error) &&
           check_map(&spec->plane.model, spec->last_energy, NULL, error);
}

gboolean film_spec_check(const FilmSpec *spec, GError **error)
{
    if (!film_options_check(&spec->options, error) || !check_subject(spec, error))
        return FALSE;
    if (spec->title && !g_utf8_validate(spec->title, -1, NULL))
        return fail(error, FAILURE_BAD_INPUT, "the title is not UTF-8 text");
    if (!(get_seconds(spec) > 0))
        return fail(error, FAILURE_BAD_INPUT, "the film must last more than 0 seconds");
    return film_check_frame_count(film_spec_count_frames(spec), error);
}
