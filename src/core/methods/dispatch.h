#pragma once

#include "core/methods/kernels.h"

/* As motion_advance(), for an array of structures of `size` bytes that begin with their run. */
void dispatch_runs(KernelFamily family, void *runs, size_t count, size_t size);
