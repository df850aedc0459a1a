/* Four lanes, for when eight would be half idle. The vocabulary is explained in arch-scalar.h. */
#pragma once

#include "core/kernel/four-wide.h"

enum {
    LANES = 4,
    PARTS = 1
};
