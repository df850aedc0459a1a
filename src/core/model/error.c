#include "core/model/error.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

/* Beyond this a double no longer holds an angle to a useful precision. */
static const double MAX_ANGLE = 1e6;

bool set_error(PendulumError *error, const char *format, ...)
{
    if (error) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(error->message, sizeof error->message, format, arguments);
        va_end(arguments);
    }
    return false;
}

bool check_finite(const char *name, double value, PendulumError *error)
{
    return isfinite(value) ||
           set_error(error, "%s is %g, but must be a finite number", name, value);
}

bool check_angle(const char *name, double angle, PendulumError *error)
{
    return fabs(angle) <= MAX_ANGLE || set_error(error, "%s is %g, but must be between %g and %g",
                                                 name, angle, -MAX_ANGLE, MAX_ANGLE);
}
