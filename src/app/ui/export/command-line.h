/* Spells a `pendulum` command for the shell. Each function appends options, with a space before
 * them. Numbers read back to the bit, and text is quoted where it needs to be. */
#pragma once

#include "tasks/field/plane.h"
#include "tasks/motion/ensemble.h"

#include <gio/gio.h>

/* A word on its own, such as a file's name. */
void dp_command_add_word(GString *command, const char *word);
/* These take the option's name without its dashes. */
void dp_command_add_text(GString *command, const char *name, const char *text);
void dp_command_add_number(GString *command, const char *name, double value);
void dp_command_add_numbers(GString *command, const char *name, const double *values, size_t count);
/* As --view, without the sides that are NaN. */
void dp_command_add_view(GString *command, const Viewport *view);
/* As a --view of a chain. `name` may be NULL, and a NULL view is the whole plot. */
void dp_command_add_panel_view(GString *command, const char *name, const Viewport *view);

/* These two leave out what is at its default. */
void dp_command_add_model(GString *command, const Model *model);
void dp_command_add_integrator(GString *command, const Motion *motion);
void dp_command_add_state(GString *command, const PendulumState *state);
/* As --energy and --start if those give it to the bit, or else as --state. */
void dp_command_add_start(GString *command, const Motion *motion);
/* All but their start. The rectangle that they may cover is in the window's preferences. */
void dp_command_add_copies(GString *command, const Copies *copies, GSettings *preferences);
/* A field's model, quantity, energy and time. */
void dp_command_add_plane(GString *command, const FieldPlane *plane);

/* The `pendulum section` command that computes this trajectory to the bit. With no crossings, it
 * leaves their number to the default. */
char *dp_section_command(const Motion *motion, guint64 crossings);
