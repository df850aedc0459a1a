#include "base/failure.h"

G_DEFINE_QUARK(pendulum_failure, failure)

gboolean fail(GError **error, FailureCode code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(FAILURE, (int)code, format, arguments));
    va_end(arguments);
    return FALSE;
}

gboolean fail_with_reason(GError **error, const PendulumError *reason)
{
    return fail(error, FAILURE_BAD_INPUT, "%s", reason->message);
}
