/* A workspace with default preferences and no window. */
#pragma once

#include "app/state/workspace/workspace.h"

typedef struct {
    DpWorkspace *workspace;
    /* The workspace's. */
    DpDocument *document;
    DpSelection *selection;
    DpPlayer *player;
    char *message; /* the latest */
    gint64 clock;  /* the frame clock, µs */
} Fixture;

typedef void FixtureTest(Fixture *fixture, gconstpointer data);

void fixture_add_test(const char *path, FixtureTest *test);
void fixture_add_data_test(const char *path, FixtureTest *test, gconstpointer data);
/* As after a restart: only the preferences stay. */
void fixture_renew_workspace(Fixture *fixture);

/* Runs the main loop and a frame clock that never waits. The test's own timeout ends a hang. */
#define WAIT_UNTIL(fixture, condition) \
    while (!(condition))               \
    fixture_spin(fixture)
void fixture_spin(Fixture *fixture);

DpMap *fixture_map(Fixture *fixture);
const DpFrame *fixture_frame(Fixture *fixture);
/* Seeds, and waits for the points that come at once. */
DpTrajectory *fixture_seed(Fixture *fixture, double angle, double momentum);
