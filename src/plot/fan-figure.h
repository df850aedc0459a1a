/* Several pendulums as a panel of a figure. */
#pragma once

#include "plot/fan.h"
#include "plot/figure.h"

/* The members as they stand at `time`, without trails. It copies them. */
void figure_add_fan(Figure *figure, const Model *model, const FanMember *members, size_t count,
                    double time);
