/* The curves of the simple pendulum's portrait as numbers. */
#pragma once

#include "plot/portrait.h"

/* curve, theta and omega. A NULL path is standard output. */
gboolean portrait_table_write(const char *path, const Portrait *portrait, GError **error);
