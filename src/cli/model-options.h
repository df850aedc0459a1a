/* The options that say which pendulum moves, and by which method. */
#pragma once

#include "cli/options.h"
#include "core/methods/motion.h"
#include "tasks/field/plane.h"

extern const Option MODEL_OPTIONS[];

/* For what needs constant energy: it rejects friction. */
gboolean model_options_read(const Options *options, Model *model, PendulumIntegrator *integrator,
                            GError **error);
/* For a motion in time, which may have friction. */
gboolean model_options_read_for_motion(const Options *options, const MotionKind *kind, Model *model,
                                       PendulumIntegrator *integrator, GError **error);

/* Tangent vectors come from the Taylor method alone, so a choice of method gets a warning. */
void model_options_warn_of_method(const Options *options);
/* For a command that needs tangent vectors: reads the model, and warns. */
gboolean model_options_read_for_analysis(const Options *options, Model *model, GError **error);

/* One value of --energy. */
gboolean model_options_read_energy(const char *text, const Model *model, double *energy,
                                   GError **error);
/* Every double in the values of --energy, which may be lists. At least one. */
GArray *model_options_read_energies(const Options *options, const Model *model, GError **error);
/* One value of --state, of the planar pendulum. It may end with momenta, as in 0,0,L1=2,L2=2. */
gboolean model_options_read_state(const char *text, const Model *model, PendulumState *state,
                                  GError **error);
/* The plane of a field: the model, --of, --energy and --time. */
gboolean model_options_read_plane(const Options *options, FieldPlane *plane, GError **error);
