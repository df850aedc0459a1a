/* The options that say where trajectories start. */
#pragma once

#include "model-options.h"
#include "starts.h"

typedef struct {
    ModelOptions model;
    char **energies, **points, **states;
    char *file, *fill;
} StartOptions;

/* Adds the model's options too. */
void start_options_add(StartOptions *options, GOptionContext *context);
void start_options_clear(StartOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(StartOptions, start_options_clear)

/* At least one start. */
Starts *start_options_read(const StartOptions *options, GError **error);

/* The value of one --state. */
gboolean start_options_read_state(const char *text, PendulumState *state, GError **error);
