#include "tasks/film/film.h"
#include "base/failure.h"
#include "cli/command.h"
#include "cli/model-options.h"
#include "cli/motion-options.h"
#include "cli/orbit-options.h"
#include "cli/terminal.h"
#include "store/tables/crossing-table.h"

static const Option OPTIONS[] = {
    {"--state", "STATE", "Film the motion from this state; repeatable", OPTION_REPEATABLE},
    {"--system", "planar|simple", "The kind of pendulum (planar)"},
    {"--energy", "E[,E]", "The energy of a map, or the two ends of a sweep"},
    {"--start", "THETA1,L1", "Film the motion from this point of the map"},
    {"--until", "T", "The time at which a motion ends"},
    {"--map", NULL, "Show a motion beside its map, as the points arrive"},
    COPIES_OPTIONS,
    {"--near", "THETA1,L1", "Loop the periodic orbit near this point"},
    {"--period", "N", "Its crossings in one period (worked out)"},
    {"--reach", "SHARE", "How far to look for it, as a share of the map"},
    {"--view", "RANGE", "Dive into LEFT,RIGHT,BOTTOM,TOP"},
    {"--of", "flip-time|lyapunov", "Dive into this field, and not into the map"},
    {"--time", "T", "Follow each start of the field for so long"},
    {"--seconds", "S", "The film's length (for a motion, its own time)"},
    {"--fps", "N", "Frames a second (30; GIF 25)"},
    {"--size", "WxH", "Pixels (1280x720; GIF 640x360)"},
    {"--title", "TEXT", "In place of the film's own; empty for none"},
    {"--dark", NULL, "Draw on a dark ground"},
    {THREADS_OPTION},
    {"--output", "FILE", "Write a .mp4, .webm or .gif, or frames as in frame-%04d.png"},
    {.include = MODEL_OPTIONS},
    {0},
};

typedef struct {
    FilmSpec spec;
    Members members; /* all NULL for a sweep or a dive */
} Request;

/* The first row whose `sign` is given decides what is filmed. */
typedef struct {
    const char *sign, *name;
    const char *needs, *takes; /* of the options before --fps */
    gboolean (*read)(const Options *options, Request *request, GError **error);
} Subject;

static gboolean read_orbit(const Options *options, Request *request, GError **error)
{
    OrbitRequest search;
    if (!orbit_options_read_query(options, &search, error))
        return FALSE;
    Orbit *orbit = orbit_options_search(options, &search, error);
    if (!orbit)
        return FALSE;
    PendulumError reason;
    request->spec.loop = (OrbitLoop){orbit->period, orbit->duration};
    Motion *motion = motion_new_on_section(&search.model, &(PendulumIntegrator){0}, orbit->energy,
                                           orbit->points[0], &reason);
    orbit_free(orbit);
    request->members = members_new();
    return members_add(&request->members, motion, &reason, 0, NULL, error);
}

static gboolean read_start(const Options *options, Request *request, GError **error)
{
    Model model;
    PendulumIntegrator integrator;
    double energy, point[2];
    if (!model_options_read_for_motion(options, &MOTION_PLANAR, &model, &integrator, error) ||
        !model_options_read_energy(option_text(options, "--energy"), &model, &energy, error) ||
        !option_numbers(options, "--start", section_names(model.section).point, 1, point, error))
        return FALSE;
    PendulumError reason;
    Motion *motion = motion_new_on_section(&model, &integrator, energy,
                                           (PendulumPoint){point[0], point[1]}, &reason);
    request->members = members_new();
    if (!members_add(&request->members, motion, &reason, 0, NULL, error))
        return FALSE;
    members_warn_of_step(&request->members);
    return TRUE;
}

static gboolean read_members(const Options *options, Request *request, GError **error)
{
    const MotionKind *kind = motion_options_read_kind(options, FALSE, error);
    return kind && motion_options_read(options, kind, &request->members, error);
}

static gboolean read_sweep(const Options *options, Request *request, GError **error)
{
    FilmSpec *spec = &request->spec;
    spec->kind = FILM_SWEEP;
    g_auto(GStrv) ends = g_strsplit(option_text(options, "--energy"), ",", -1);
    if (g_strv_length(ends) != 2)
        return fail(error, FAILURE_BAD_INPUT,
                    "--energy is \"%s\", but a sweep goes from one energy to another, as in 0.5,3; "
                    "one energy goes with --start, --near or --view",
                    option_text(options, "--energy"));
    const Model *model = &spec->plane.model;
    return model_options_read_for_analysis(options, &spec->plane.model, error) &&
           model_options_read_energy(ends[0], model, &spec->plane.energy, error) &&
           model_options_read_energy(ends[1], model, &spec->last_energy, error);
}

static gboolean read_map_dive(const Options *options, Request *request, GError **error)
{
    FieldPlane *plane = &request->spec.plane;
    request->spec.kind = FILM_MAP_DIVE;
    return model_options_read_for_analysis(options, &plane->model, error) &&
           model_options_read_energy(option_text(options, "--energy"), &plane->model,
                                     &plane->energy, error) &&
           option_viewport(options, "--view", &request->spec.view, error);
}

static gboolean read_field_dive(const Options *options, Request *request, GError **error)
{
    FilmSpec *spec = &request->spec;
    spec->kind = FILM_FIELD_DIVE;
    return model_options_read_plane(options, &spec->plane, error) &&
           (spec->plane.energy > 0 ? option_viewport : option_angle_viewport)(options, "--view",
                                                                              &spec->view, error);
}

static const Subject SUBJECTS[] = {
    {"--near", "an orbit", "--energy", "--period --reach --map --seconds", read_orbit},
    {"--copies", "a fan", "--until", "--state --difference --within --seconds", read_members},
    {"--state", "a motion from a state", "--until", "--system --map --seconds", read_members},
    {"--start", "a motion from a point", "--energy --until", "--map --seconds", read_start},
    {"--of", "a dive into a field", "--view --seconds", "--energy --time", read_field_dive},
    {"--view", "a dive into a map", "--energy --seconds", "", read_map_dive},
    {"--energy", "a sweep", "--seconds", "", read_sweep},
};

static gboolean lists(const char *names, const char *name)
{
    g_auto(GStrv) words = g_strsplit(names, " ", -1);
    return g_strv_contains((const char *const *)words, name);
}

static const Subject *find_subject(const Options *options, GError **error)
{
    const Subject *subject = SUBJECTS, *end = SUBJECTS + G_N_ELEMENTS(SUBJECTS);
    while (subject < end && !option_given(options, subject->sign))
        subject++;
    if (subject == end) {
        fail(error, FAILURE_BAD_INPUT,
             "there is nothing to film: give --state and --until for a motion, or --energy E1,E2 "
             "and --seconds for a sweep; --help lists the other films");
        return NULL;
    }
    for (const Option *option = OPTIONS; !g_str_equal(option->name, "--fps"); option++) {
        const char *name = option->name;
        gboolean given = option_given(options, name), needed = lists(subject->needs, name);
        if (given == needed || g_str_equal(name, subject->sign) || lists(subject->takes, name))
            continue;
        fail(error, FAILURE_BAD_INPUT, "the film of %s %s %s", subject->name,
             needed ? "needs" : "has no use for", name);
        return NULL;
    }
    return subject;
}

static gboolean read_size(const char *text, FilmOptions *film, GError **error)
{
    g_auto(GStrv) sides = g_strsplit_set(text, "xX", -1);
    guint64 width, height;
    if (g_strv_length(sides) != 2 || !parse_count("", sides[0], G_MAXINT, &width, NULL) ||
        !parse_count("", sides[1], G_MAXINT, &height, NULL))
        return fail(error, FAILURE_BAD_INPUT,
                    "--size is \"%s\", but a film's is in whole pixels, such as 1280x720", text);
    film->width = (int)width;
    film->height = (int)height;
    return TRUE;
}

/* It comes first, since the search for an orbit is work. */
static gboolean read_file(const Options *options, FilmOptions *film, GError **error)
{
    FilmFormat format;
    if (!option_require(options, "--output", error) ||
        !film_format_from_path(option_text(options, "--output"), &format, error))
        return FALSE;
    *film = film_options_default(format);
    guint64 fps = film->fps;
    const char *size = option_text(options, "--size");
    if (!option_count(options, "--fps", FILM_MAX_FPS, &fps, error) ||
        (size && !read_size(size, film, error)))
        return FALSE;
    film->fps = (int)fps;
    return film_options_check(film, error) && film_format_check_encoder(format, error);
}

/* A lone pendulum keeps the colours of its bobs, and has no name. */
static gboolean write_film(FilmSpec spec, const Members *members, const char *path, guint threads,
                           GError **error)
{
    guint count = members->motions ? members->motions->len : 0;
    g_autofree FilmMember *filmed = g_new(FilmMember, count);
    for (guint i = 0; i < count; i++)
        filmed[i] = count == 1 ? (FilmMember){members->motions->pdata[i]}
                               : (FilmMember){members->motions->pdata[i],
                                              g_array_index(members->colors, Color, i),
                                              members->names->pdata[i]};
    spec.members = filmed;
    spec.member_count = count;
    if (count > 1)
        spec.kind = FILM_FAN;
    terminal_begin_work(path);
    return film_write(&spec, path, threads, &TERMINAL_MONITOR, error);
}

static gboolean run(const Options *options, GError **error)
{
    Request request = {{.title = option_text(options, "--title"),
                        .dark = option_given(options, "--dark"),
                        .with_map = option_given(options, "--map")}};
    FilmSpec *spec = &request.spec;
    guint threads = 0;
    const Subject *subject = find_subject(options, error);
    gboolean done =
        subject && read_file(options, &spec->options, error) &&
        option_positive(options, "--seconds", &spec->seconds, error) &&
        option_positive(options, "--until", &spec->until, error) &&
        option_threads(options, &threads, error) && subject->read(options, &request, error) &&
        write_film(*spec, &request.members, option_text(options, "--output"), threads, error);
    members_clear(&request.members);
    return done;
}

const Command COMMAND_FILM = {
    .name = "film",
    .usage = "(--state STATE --until T | --energy E1,E2 --seconds S | …) -o FILE",
    .summary = "Make a film of a motion, the butterfly effect, a sweep or a dive",
    .details =
        "The options say what is filmed:\n"
        "  a motion        --state STATE --until T, or --energy E --start POINT --until T\n"
        "  a fan           --state STATE --copies N --until T\n"
        "  an orbit, once  --energy E --near POINT\n"
        "  a sweep         --energy E1,E2 --seconds S\n"
        "  a dive          --energy E --view RANGE --seconds S, or --of flip-time --view …\n\n"
        "Numbered frames count from 0. The other formats need ffmpeg.\n\n"
        "Examples:\n"
        "  pendulum film --state 120deg,120deg,0,0 --gravity 9.81 --copies 100 --until 15 \\\n"
        "      -o butterfly.gif\n"
        "  pendulum film --energy 0.5,3 --seconds 20 -o sweep.mp4",
    .syntax = {OPTIONS},
    .run = run,
};
