#pragma once

#include "core/model/model.h"

/* Fills in `error` and returns false, so that a check can end with `return set_error(…)`. */
bool set_error(PendulumError *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

bool check_finite(const char *name, double value, PendulumError *error);
bool check_angle(const char *name, double angle, PendulumError *error);
