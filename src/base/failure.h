/* The GError domain that every layer above the core reports in. */
#pragma once

#include "core/model/model.h"

#include <glib.h>

#define FAILURE (failure_quark())

typedef enum {
    FAILURE_BAD_INPUT, /* found before any work started; nothing has changed */
    FAILURE_FAILED,
} FailureCode;

GQuark failure_quark(void);

/* These set `error` and return FALSE, so that a check can end with `return fail(…)`. */
gboolean fail(GError **error, FailureCode code, const char *format, ...) G_GNUC_PRINTF(3, 4);
gboolean fail_with_reason(GError **error, const PendulumError *reason);
