#pragma once

#include "kernels.h"

/* As pendulum_advance(), for an array of structures of `size` bytes that begin with their run. */
void batch_advance(KernelFamily family, void *runs, size_t count, size_t size);
