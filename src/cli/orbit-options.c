#include "cli/orbit-options.h"
#include "base/failure.h"
#include "cli/model-options.h"
#include "cli/terminal.h"
#include "store/tables/crossing-table.h"

const Option ORBIT_OPTIONS[] = {
    {"--energy", "E", "Energy of the map"},
    {"--near", "THETA1,L1", "A point in an island or near a saddle"},
    {"--state", "STATE", "Or THETA1,THETA2,OMEGA1,OMEGA2 near the orbit, with its own energy"},
    {"--period", "N", "Crossings in one period (worked out)"},
    {"--reach", "SHARE", "How far to look, as a share of the map (0.02; 0.1 with --period)"},
    {OUTPUT_OPTION},
    {BACKDROP_OPTION},
    {.include = MAP_OPTIONS},
    {.include = MODEL_OPTIONS},
    {0},
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(OrbitSearch, orbit_search_free)

/* Orbits of one period are few, so a guess may be rougher. */
static const double REACH_WITH_PERIOD = 0.1;

static gboolean read_point(const Options *options, OrbitRequest *request, GError **error)
{
    double near[2] = {0};
    if (!option_require(options, "--energy", error) || !option_require(options, "--near", error) ||
        !option_positive(options, "--energy", &request->query.energy, error) ||
        !option_numbers(options, "--near", section_names(request->model.section).point, 1, near,
                        error))
        return FALSE;
    request->query.near = (PendulumPoint){near[0], near[1]};
    return TRUE;
}

/* A state that is not on the section stands for its first crossing. */
static gboolean read_state(const Options *options, OrbitRequest *request, GError **error)
{
    if (option_given(options, "--energy") || option_given(options, "--near"))
        return fail(error, FAILURE_BAD_INPUT,
                    "--state has its own energy, so it cannot go with --energy or --near");
    PendulumState state;
    if (!model_options_read_state(option_text(options, "--state"), &request->model, &state, error))
        return FALSE;
    PendulumError reason;
    Motion *motion = motion_new(&request->model, &(PendulumIntegrator){0}, &state, &reason);
    if (!motion)
        return fail_with_reason(error, &reason);

    request->query.energy = motion_energy(motion);
    gboolean crosses = motion_start_point(motion, &request->query.near);
    if (!crosses) {
        PendulumCrossing crossing = {0};
        MotionRun run = motion_run_default(motion);
        run.crossings = &crossing;
        run.capacity = 1;
        motion_advance(&run, 1);
        crosses = run.found == 1;
        request->query.near = (PendulumPoint){crossing.angle, crossing.momentum};
    }
    motion_free(motion);
    return crosses || request->query.energy == 0 ||
           fail(error, FAILURE_FAILED, "--state %s never crosses the section; try --section %s",
                option_text(options, "--state"), section_names(request->model.section).angle);
}

gboolean orbit_options_read_query(const Options *options, OrbitRequest *request, GError **error)
{
    guint64 period = 0;
    *request =
        (OrbitRequest){.query.reach = option_given(options, "--period") ? REACH_WITH_PERIOD : 0};
    if (!model_options_read_for_analysis(options, &request->model, error) ||
        !option_count(options, "--period", ORBIT_MAX_PERIOD, &period, error) ||
        !option_positive(options, "--reach", &request->query.reach, error) ||
        !(option_given(options, "--state") ? read_state : read_point)(options, request, error))
        return FALSE;
    request->query.period = (int)period;

    PendulumError reason;
    return orbit_query_check(&request->model, &request->query, &reason) ||
           fail_with_reason(error, &reason);
}

gboolean orbit_options_read(const Options *options, OrbitRequest *request, GError **error)
{
    return orbit_options_read_query(options, request, error) &&
           destination_read(options, NULL, &request->destination, error);
}

static gboolean fail_without_orbit(const Options *options, const OrbitRequest *request,
                                   GError **error)
{
    const OrbitQuery *query = &request->query;
    gboolean by_state = option_given(options, "--state");
    return fail(error, FAILURE_FAILED,
                "found no %s orbit of period %s%d near %s at energy %.12g; try %s, or a "
                "larger --reach",
                query->unstable ? "unstable" : "periodic", query->period ? "" : "up to ",
                query->period ? query->period : ORBIT_MAX_PERIOD,
                option_text(options, by_state ? "--state" : "--near"), query->energy,
                by_state          ? "the other --section"
                : query->unstable ? "a point where curves cross"
                                  : "a point inside an island");
}

Orbit *orbit_options_search(const Options *options, const OrbitRequest *request, GError **error)
{
    PendulumError reason;
    g_autoptr(OrbitSearch) search = orbit_search_new(&request->model, &request->query, &reason);
    if (!search) {
        fail_with_reason(error, &reason);
        return NULL;
    }
    while (orbit_search_work(search)) {
        if (!monitor_progress(&TERMINAL_MONITOR, orbit_search_progress(search), error))
            return NULL;
    }
    const Orbit *orbit = orbit_search_result(search);
    if (!orbit) {
        fail_without_orbit(options, request, error);
        return NULL;
    }

    if (request->query.period > orbit->period)
        terminal_message("found no orbit of period %d there, only its parent of period %d",
                         request->query.period, orbit->period);
    else if (orbit_search_found_parent(search))
        terminal_message("the orbit of period %d may be only a parent: the point seems to lie in a "
                         "smaller island, whose period is over %d or whose centre was not found",
                         orbit->period, ORBIT_MAX_PERIOD);
    return orbit_copy(orbit);
}

gboolean orbit_options_create_map(const Options *options, const OrbitRequest *request,
                                  OrbitMap *map, GError **error)
{
    Views views;
    if (!views_read(options, VIEWS_OF_MAP, NULL, &views, error))
        return FALSE;
    map->panels = views_list_panels(&views, &request->destination,
                                    &(MapPanel){request->model, request->query.energy}, 1, error);
    map->figure =
        map->panels ? views_create_figure(map->panels, &request->destination, error) : NULL;
    return map->figure != NULL;
}

gboolean orbit_map_draw(OrbitMap *map, const OrbitRequest *request, const Orbit *orbit,
                        const ManifoldPair *manifolds, GError **error)
{
    for (guint i = 0; i < map->panels->len; i++) {
        Scene *scene = figure_get_scene(map->figure, i);
        for (ManifoldKind kind = MANIFOLD_UNSTABLE; manifolds && kind <= MANIFOLD_STABLE; kind++)
            orbit_overlay_add_manifold(scene, kind, manifolds->points[kind]);
        orbit_overlay_add_orbit(scene, orbit,
                                manifolds ? scene_theme(scene)->ink : color_from_palette(0));
    }
    return views_add_backdrops(map->figure, map->panels, &request->destination, 0, error) &&
           destination_draw(&request->destination, map->figure, error);
}

void orbit_map_clear(OrbitMap *map)
{
    g_clear_pointer(&map->figure, figure_free);
    g_clear_pointer(&map->panels, g_array_unref);
}
