/* An outside check of the physics. Follows each point in a folder of Foerster's files to the next
 * crossing, and measures how far from it his next point lies, with the allowed region's width and
 * height as 1. */
#include "store/legacy/legacy.h"

#include <math.h>
#include <stdio.h>

typedef struct {
    guint points, damaged;
    guint repeated;        /* points equal to the one before */
    GArray *prompt, *late; /* distances, by the wait for the crossing */
} Tally;

/* Time. Over a longer wait, chaos magnifies the error of his fixed steps beyond recognition. */
static const double LATE = 20;

static void add_pair(Tally *tally, double energy, const PendulumCrossing *from,
                     const PendulumCrossing *his)
{
    /* His state itself, with its own small error in energy: the inverse of model_momenta(). */
    double cosine = cos(from->angle);
    double omega1 = (from->momentum - cosine * from->other_momentum) / (2 - cosine * cosine);
    PendulumState state = {from->angle, 0, omega1, from->other_momentum - cosine * omega1};

    Model model = model_default();
    Motion *data = motion_new(&model, &(PendulumIntegrator){0}, &state, NULL);
    PendulumCrossing ours = {INFINITY, 0, INFINITY};
    MotionRun run = motion_run_default(data);
    run.crossings = &ours;
    run.capacity = 1;
    motion_advance(&run, 1);
    motion_free(data);

    PendulumRegion region = model_region(&model, energy);
    double distance =
        hypot(pendulum_wrap_angle(ours.angle - his->angle) / pendulum_region_max_angle(&region),
              (ours.momentum - his->momentum) / pendulum_region_max_momentum(&region, 0)) /
        2;
    g_array_append_vals(ours.time < LATE ? tally->prompt : tally->late, &distance, 1);
}

static void add_trajectory(Tally *tally, const LegacyTrajectory *trajectory)
{
    const PendulumCrossing *crossings = (const PendulumCrossing *)trajectory->crossings->data;
    tally->points += trajectory->crossings->len + trajectory->stored_start;
    tally->damaged += trajectory->damaged;
    for (guint i = 1; i < trajectory->crossings->len; i++) {
        const PendulumCrossing *from = &crossings[i - 1], *next = &crossings[i];
        if (next->angle == from->angle && next->momentum == from->momentum)
            tally->repeated++;
        else
            add_pair(tally, trajectory->energy, from, next);
    }
}

static int compare_doubles(gconstpointer a, gconstpointer b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static void report(GArray *distances, const char *when)
{
    static const double percentiles[] = {50, 90, 99, 99.9, 100};
    g_array_sort(distances, compare_doubles);
    printf("%u pairs %s t = %g\n", distances->len, when, LATE);
    for (size_t i = 0; distances->len > 0 && i < G_N_ELEMENTS(percentiles); i++) {
        guint rank = ceil(percentiles[i] / 100 * (distances->len - 1));
        printf("%5g%% within %.1e\n", percentiles[i], g_array_index(distances, double, rank));
    }
}

static gboolean compare(const char *folder, GError **error)
{
    g_autoptr(GPtrArray) paths = legacy_list(folder, NULL, error);
    if (!paths)
        return FALSE;
    g_autoptr(GArray) prompt = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) late = g_array_new(FALSE, FALSE, sizeof(double));
    Tally tally = {.prompt = prompt, .late = late};
    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(LegacyTrajectory) trajectory = legacy_read(paths->pdata[i], error);
        if (!trajectory)
            return FALSE;
        add_trajectory(&tally, trajectory);
    }
    printf("%u files, %u sound points (%u repeat the one before), %u damaged\n", paths->len,
           tally.points, tally.repeated, tally.damaged);
    report(prompt, "crossing before");
    report(late, "crossing after");
    return TRUE;
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    if (argc == 2 && compare(argv[1], &error))
        return 0;
    fprintf(stderr, "%s\n", error ? error->message : "Usage: compare-foerster FOLDER");
    return 2;
}
