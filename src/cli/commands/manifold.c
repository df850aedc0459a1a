#include "base/failure.h"
#include "cli/command.h"
#include "cli/orbit-options.h"
#include "cli/terminal.h"

static const Option OPTIONS[] = {
    {"--length", "S", "Total length of each kind of curve, in widths of the map (24)"},
    {.include = ORBIT_OPTIONS},
    {0},
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Manifolds, manifolds_free)

static const double MAX_LENGTH = 1e4;

static Manifolds *grow(const Model *model, const Orbit *orbit, double length, GError **error)
{
    PendulumError reason;
    g_autoptr(Manifolds) manifolds = manifolds_new(model, orbit, length, &reason);
    if (!manifolds) {
        fail(error, FAILURE_FAILED, "found an orbit of period %d at %.6g,%.6g: %s", orbit->period,
             orbit->points[0].angle, orbit->points[0].momentum, reason.message);
        return NULL;
    }
    while (manifolds_work(manifolds)) {
        if (!monitor_progress(&TERMINAL_MONITOR, manifolds_progress(manifolds), error))
            return NULL;
    }
    g_autofree char *shortfall = manifolds_describe_shortfall(manifolds);
    if (shortfall)
        terminal_message("%s", shortfall);
    return g_steal_pointer(&manifolds);
}

static gboolean run(const Options *options, GError **error)
{
    OrbitRequest request;
    double length = 0;
    if (!orbit_options_read(options, &request, error) ||
        !option_positive(options, "--length", &length, error))
        return FALSE;
    if (length > MAX_LENGTH)
        return fail(error, FAILURE_BAD_INPUT, "--length is %s, but must be at most %g",
                    option_text(options, "--length"), MAX_LENGTH);
    request.query.unstable = true;

    const char *path = request.destination.path;
    gboolean draws = request.destination.kind == DESTINATION_PICTURE;
    g_auto(OrbitMap) map = {0};
    if (draws && !orbit_options_create_map(options, &request, &map, error))
        return FALSE;
    terminal_begin_work(path);
    g_autoptr(Orbit) orbit = orbit_options_search(options, &request, error);
    g_autoptr(Manifolds) manifolds = orbit ? grow(&request.model, orbit, length, error) : NULL;
    if (!manifolds)
        return FALSE;

    ManifoldPair pair = {{[MANIFOLD_UNSTABLE] = manifolds_join(manifolds, MANIFOLD_UNSTABLE),
                          [MANIFOLD_STABLE] = manifolds_join(manifolds, MANIFOLD_STABLE)}};
    gboolean done = draws ? orbit_map_draw(&map, &request, orbit, &pair, error)
                          : manifold_table_write(path, &request.model, &pair, 1, error);
    manifold_pair_clear(&pair);
    return done;
}

const Command COMMAND_MANIFOLD = {
    .name = "manifold",
    .usage = "--energy E --near THETA1,L1",
    .summary = "Trace the stable and unstable manifolds of an unstable orbit",
    .details = "Finds an unstable orbit near the point. Without -o, CSV goes to standard output:\n"
               "kind,piece,theta1,L1. Each piece is one unbroken line.\n\n"
               "Examples:\n"
               "  pendulum manifold --energy 1.5 --near 0,-1.29 --length 4\n"
               "  pendulum manifold --energy 1.9 --near 0,-1.54 --backdrop -o tangle.png",
    .syntax = {OPTIONS},
    .run = run,
};
