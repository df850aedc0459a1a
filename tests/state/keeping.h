/* A workspace that is kept in an atlas, in a data folder of the test's own. */
#pragma once

#include "app/state/atlas/autosave.h"
#include "fixture.h"

/* The test starts with the default atlas open. */
void keeping_add_test(const char *path, FixtureTest *test);

DpAutosave *keeping_autosave(Fixture *fixture);
/* Drops the autosave without a last save, as a kill would. */
void keeping_stop(Fixture *fixture);
/* A new workspace and autosave, with the same preferences. */
void keeping_start(Fixture *fixture);
/* Saves, stops and starts. */
void keeping_restart(Fixture *fixture);

/* Of a file in the test's folder. The text lasts. */
const char *keeping_path(const char *name);
const char *keeping_default_path(void);
/* Read from the file. */
guint64 keeping_count_points(const char *path);
void keeping_wait_for_loading(Fixture *fixture);
/* That its points are those of one uninterrupted run, to the bit. */
void keeping_assert_exact(DpTrajectory *trajectory, size_t count);
