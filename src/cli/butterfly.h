/* What `trace` makes of several pendulums: their fan, and how far they drift apart. */
#pragma once

#include "cli/motion-options.h"
#include "cli/output-options.h"

typedef enum {
    BUTTERFLY_FAN = 1,
    BUTTERFLY_SEPARATION = 2,
} ButterflyParts;

/* Follows the members up to --until. A table of both parts is the separation's. */
gboolean butterfly_write(const Options *options, const Destination *destination, Members *members,
                         ButterflyParts parts, GError **error);
