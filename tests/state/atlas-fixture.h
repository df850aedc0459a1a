/* A workspace that is kept in an atlas, in a data folder of the test's own. */
#pragma once

#include "app/state/atlas/autosave.h"
#include "fixture.h"

/* The test starts with the default atlas open. */
void fixture_add_atlas_test(const char *path, FixtureTest *test);

DpAutosave *fixture_autosave(Fixture *fixture);
/* Drops the autosave without a last save, as a kill would. */
void fixture_kill(Fixture *fixture);
/* A new workspace and autosave, with the same preferences. */
void fixture_launch(Fixture *fixture);
/* Saves, stops and starts. */
void fixture_restart(Fixture *fixture);

/* Of a file in the test's folder. The text lasts. */
const char *data_path(const char *name);
const char *default_atlas_path(void);
/* Read from the file. */
guint64 count_saved_points(const char *path);
void fixture_wait_for_loading(Fixture *fixture);
/* That its points are those of one uninterrupted run, to the bit. */
void assert_points_exact(DpTrajectory *trajectory, size_t count);
