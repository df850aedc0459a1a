/* Spells a trajectory as a command for the shell. */
#pragma once

#include "core/methods/motion.h"

#include <glib.h>

/* The `pendulum section` command that computes this trajectory to the bit. With no crossings, it
 * leaves their number to the default. */
char *dp_section_command(const Motion *motion, guint64 crossings);
