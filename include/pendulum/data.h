/* One trajectory, and the calls that move it.
 *
 * A trajectory's numbers depend on its model, integrator and start alone: not on the processor,
 * on the trajectories beside it, or on where its runs end. Different PendulumData may be used
 * from different threads at once. */
#pragma once

#include <pendulum/model.h>

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef enum {
    PENDULUM_TAYLOR, /* adaptive Taylor series of the rod vectors */
    PENDULUM_LPA,    /* last point approximation */
    PENDULUM_HEUN,   /* Heun's method, with the energy restored after each step */
} PendulumMethod;

/* All zero is the default. */
typedef struct {
    PendulumMethod method;
    double step;      /* dT of lpa and heun, time; 0 chooses it from the motion */
    double tolerance; /* error per step of taylor, relative to the amplitude; 0 for the default */
} PendulumIntegrator;

typedef struct {
    double time;           /* since the start */
    double angle;          /* θ1, or θ2 on the other section; rad, in (−π, π] */
    double momentum;       /* L1, or L2 on the other section; mass · length² / time */
    double other_momentum; /* L2, or L1 on the other section */
    double energy_error;   /* (E − E0) / E0 */
} PendulumCrossing;

/* Where a trajectory stands. Plain data, from which it carries on to the bit. */
typedef struct {
    PendulumState state; /* at `time`, with angles in (−π, π] */
    double time;         /* since the start */
    double energy_error; /* (E + heat − E0) / E0 at `time`; 0 if E0 is */
    double step;         /* the latest dT, time */
    uint64_t crossings;  /* up to `time` */
    double last_crossing_time;

    /* The step that holds `time`. Its variables mean something to its method only. */
    double step_variables[8];
    double step_start_time;
    uint32_t step_crossings; /* those already given from this step */
} PendulumCheckpoint;

typedef struct PendulumData PendulumData;

typedef enum {
    PENDULUM_RUNNING,
    PENDULUM_FOUND_ALL,    /* `capacity` crossings; the trajectory stands on the last */
    PENDULUM_REACHED_TIME, /* `until` */
    PENDULUM_TOOK_STEPS,   /* `steps` */
    PENDULUM_NO_CROSSING,  /* none within `patience` */
    PENDULUM_DIVERGED,     /* the state is no longer finite: dT is far too long */
} PendulumOutcome;

/* A stretch of one trajectory. It ends at whichever limit comes first. */
typedef struct {
    PendulumData *data;
    PendulumCrossing *crossings; /* room for `capacity`, or NULL to count them only */
    size_t capacity;
    double until;    /* time since the start */
    uint64_t steps;  /* counts down */
    double patience; /* the longest wait for a crossing, time */

    size_t found; /* crossings */
    PendulumOutcome outcome;
} PendulumRun;

/* A parameter under the name of its command-line option, for those that PendulumModel lacks:
 *     center1, center2      from an arm's hinge to its centre of mass; the arm's length by default
 *     inertia1, inertia2    about that centre; 0 by default
 *     friction1, friction2  torque per angular speed, at the pivot and in the joint; 0 by default
 */
typedef struct {
    const char *name;
    double value;
} PendulumParameter;

/* NULL if there is no such method. */
const char *pendulum_method_name(PendulumMethod method);
bool pendulum_integrator_check(const PendulumIntegrator *integrator, PendulumError *error);

/* These five return NULL when they refuse their input or memory runs out. */
PendulumData *pendulum_data_new(const PendulumModel *model, const PendulumIntegrator *integrator,
                                const PendulumState *start, PendulumError *error);
PendulumData *pendulum_data_new_on_section(const PendulumModel *model,
                                           const PendulumIntegrator *integrator, double energy,
                                           PendulumPoint start, PendulumError *error);
/* The same with further parameters. A start on the section cannot have friction. */
PendulumData *pendulum_data_new_with(const PendulumModel *model,
                                     const PendulumParameter *parameters, size_t count,
                                     const PendulumIntegrator *integrator,
                                     const PendulumState *start, PendulumError *error);
PendulumData *pendulum_data_new_on_section_with(const PendulumModel *model,
                                                const PendulumParameter *parameters, size_t count,
                                                const PendulumIntegrator *integrator, double energy,
                                                PendulumPoint start, PendulumError *error);
PendulumData *pendulum_data_copy(const PendulumData *data);
void pendulum_data_free(PendulumData *data);

const PendulumModel *pendulum_data_model(const PendulumData *data);
/* Any parameter, given or not; NaN if there is none of this name. */
double pendulum_data_parameter(const PendulumData *data, const char *name);
/* As pendulum_energy() and its kin, but with all of the trajectory's parameters. */
double pendulum_data_energy_at(const PendulumData *data, const PendulumState *state);
PendulumPair pendulum_data_momenta_at(const PendulumData *data, const PendulumState *state);
PendulumPair pendulum_data_accelerations_at(const PendulumData *data, const PendulumState *state);
PendulumRegion pendulum_data_region(const PendulumData *data, double energy);
/* With the defaults filled in, and 0 for the setting that the method does not use. */
const PendulumIntegrator *pendulum_data_integrator(const PendulumData *data);
const PendulumState *pendulum_data_start(const PendulumData *data);
/* E0. */
double pendulum_data_energy(const PendulumData *data);
/* Whether the start lies on the section; if so, `point` receives its place on the map. */
bool pendulum_data_start_point(const PendulumData *data, PendulumPoint *point);
/* The wait after which a motion is taken never to cross, time; 0 at rest. */
double pendulum_data_patience(const PendulumData *data);

const PendulumCheckpoint *pendulum_data_now(const PendulumData *data);
/* `checkpoint` must come from a trajectory with the same model, integrator and start. */
void pendulum_data_restore(PendulumData *data, const PendulumCheckpoint *checkpoint);
void pendulum_data_rewind(PendulumData *data);

/* A run that keeps no crossings and has no limit but the trajectory's patience. */
PendulumRun pendulum_run_default(PendulumData *data);

/* Advances every run to its end, refilling a vector lane whenever one falls free. */
void pendulum_advance(PendulumRun *runs, size_t count);

/* The kernel in use: the widest that the processor has, unless the environment variable
 * PENDULUM_KERNEL names another. */
const char *pendulum_kernel_name(void);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
