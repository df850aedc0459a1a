/* Takes one step of a simple or a spherical pendulum. The build compiles this file as the function
 * KERNEL_NAME, once for each number of rods (KERNEL_RODS) and axes (KERNEL_AXES). */
#include "core/kernel/exchange.h"
#include "core/methods/rod-motion.h"

_Static_assert(LANES == 1 && !PACKED, "each component is a plain double");

void KERNEL_NAME(const TaylorConstants *constants, const Rods *start, RodStep *step)
{
    Expansion e;
    Part *part = &e.parts[0];
    load_constants(part, 0, constants);
    expansion_finish_loading(&e);
    for (int r = 0; r < RODS; r++)
        load_rod(&part->head[MOTION], 0, r, start->rod[r], start->velocity[r]);

    expansion_take_step(&e);

    *step = (RodStep){.duration = part->duration, .order = ORDER};
    read_series(&e, MOTION, 0, MAX_AXES, step->rod);
    move_layer_to_end(part, MOTION);
    for (int r = 0; r < RODS; r++)
        read_rod(&part->head[MOTION], 0, r, step->end.rod[r], step->end.velocity[r]);
}
