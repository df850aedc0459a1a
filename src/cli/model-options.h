/* The options that say which pendulum moves, and by which method. */
#pragma once

#include "core/methods/motion.h"

#include <glib.h>

typedef struct {
    char *mass1, *mass2, *length1, *length2, *gravity;
    char *section, *method, *step, *tolerance;
} ModelOptions;

void model_options_add(ModelOptions *options, GOptionContext *context);
void model_options_clear(ModelOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ModelOptions, model_options_clear)

gboolean model_options_read(const ModelOptions *options, Model *model,
                            PendulumIntegrator *integrator, GError **error);

/* One value of --energy. */
gboolean model_options_read_energy(const char *text, const Model *model, double *energy,
                                   GError **error);
/* Every double in the values of --energy, which may be lists. At least one. */
GArray *model_options_read_energies(char **lists, const Model *model, GError **error);
