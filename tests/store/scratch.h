/* Files for tests, whole and spoilt. */
#pragma once

#include <glib.h>

/* A path in the test's own folder, which goes when the test ends. */
char *scratch_path(const char *name);

/* A copy with a few bytes changed, added, dropped or repeated. It has no byte to spare, so that a
 * sanitizer sees any read past its end. */
GBytes *scratch_mutate(GRand *random, const void *bytes, size_t size);
