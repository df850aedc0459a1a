#include "find.h"
#include "core/methods/motion.h"

#include <math.h>

const Orbit *find_orbit(const Model *model, OrbitQuery query)
{
    OrbitSearch *search = orbit_search_new(model, &query, NULL);
    g_assert_nonnull(search);
    while (orbit_search_work(search))
        g_assert_cmpfloat(orbit_search_progress(search), <, 1);
    g_assert_cmpfloat(orbit_search_progress(search), ==, 1);

    g_test_queue_destroy((GDestroyNotify)orbit_search_free, search);
    return orbit_search_result(search);
}

const Orbit *find_default_orbit(double energy, double angle, double momentum, int period)
{
    Model model = model_default();
    const Orbit *orbit = find_orbit(&model, (OrbitQuery){energy, {angle, momentum}, period, 0});
    g_assert_nonnull(orbit);
    return orbit;
}

PendulumPoint find_image(const Model *model, double energy, PendulumPoint point, int crossings)
{
    Motion *motion = motion_new_on_section(model, &(PendulumIntegrator){0}, energy, point, NULL);
    g_assert_nonnull(motion);
    PendulumCrossing crossing = {0};
    for (int i = 0; i < crossings; i++) {
        MotionRun run = motion_run_default(motion);
        run.crossings = &crossing;
        run.capacity = 1;
        motion_advance(&run, 1);
        g_assert_cmpint(run.outcome, ==, PENDULUM_FOUND_ALL);
    }
    motion_free(motion);
    return (PendulumPoint){crossing.angle, crossing.momentum};
}

double find_distance(PendulumPoint a, PendulumPoint b)
{
    return hypot(pendulum_wrap_angle(a.angle - b.angle), a.momentum - b.momentum);
}
