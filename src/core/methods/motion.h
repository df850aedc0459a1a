/* The motion of one pendulum of any kind, and the calls that move it.
 *
 * Its numbers depend on its model, integrator and start alone: not on the processor, on the motions
 * beside it, or on where its runs end. Different motions may be used from different threads. */
#pragma once

#include "core/model/spherical.h"

#include <pendulum/data.h>

#define METHOD_COUNT (PENDULUM_HEUN + 1)

/* A relative energy error above this marks a motion as unreliable. */
#define UNRELIABLE_ENERGY_ERROR 1e-3

enum {
    MOTION_MAX_VALUES = 13, /* variables and derived values of any kind */
    KERNEL_MAX_LANES = 16,  /* no kernel advances more motions at once */
};

typedef struct Motion Motion;

/* A stretch of one motion. It ends at whichever limit comes first. */
typedef struct {
    Motion *data;
    PendulumCrossing *crossings; /* room for `capacity`, or NULL to count them only */
    size_t capacity;
    double until;    /* time since the start */
    uint64_t steps;  /* counts down */
    double patience; /* the longest wait for a crossing, time */

    size_t found;
    PendulumOutcome outcome;

    /* Planar states on the way, at ascending times that are not in the past. This is much quicker
     * than a run for each. The angles are in (−π, π]. */
    const double *times;
    PendulumState *states;
    size_t state_count, states_found;

    /* For flips.c, and the stiff method alone: the first flip ends the run, and is timed here. */
    double *flip_time;
} MotionRun;

typedef struct {
    double time;
    PendulumState state; /* as in motion_now() */
    Bobs bobs;           /* a lone bob is given twice */
    double heat;
} MotionSample;

/* A kind of pendulum. */
typedef struct {
    const char *name;
    int rods;              /* with one, the model's lower rod is ignored */
    const char *variables; /* of its state, as in "theta,omega" */
    int angles;            /* how many of the first of those are angles */
    const char *derived;   /* the values that motion_read() gives after the variables */
    const char *damped;    /* those that follow them when there is friction */

    /* The rest is called through the functions below. */
    size_t size; /* of its struct, which begins with a Motion */
    /* Completes a motion that has its model and integrator. */
    bool (*start)(Motion *motion, const double *variables, PendulumError *error);
    void (*rewind)(Motion *motion);
    void (*advance)(MotionRun *run); /* NULL leaves that to the method */
    void (*read)(const Motion *motion, double *values);
    Bobs (*bobs)(const Motion *motion);
} MotionKind;

/* Only the planar double pendulum has crossings, checkpoints and methods other than taylor. */
extern const MotionKind MOTION_PLANAR, MOTION_SIMPLE, MOTION_SPHERICAL;

/* These return NULL for bad input, or when memory runs out. */
Motion *motion_new_of_kind(const MotionKind *kind, const Model *model,
                           const PendulumIntegrator *integrator, const double *variables,
                           PendulumError *error);
/* Rods that are too long, too short or stretching by less than 1e-4 of their length or speed are
 * taken for rounded, and corrected. */
Motion *motion_new_spherical(const Model *model, const SphericalState *start, PendulumError *error);
/* The next three make planar motions. */
Motion *motion_new(const Model *model, const PendulumIntegrator *integrator,
                   const PendulumState *start, PendulumError *error);
Motion *motion_new_on_section(const Model *model, const PendulumIntegrator *integrator,
                              double energy, PendulumPoint start, PendulumError *error);
/* A start on the section has the energy that was asked for, and its state has that only to
 * rounding. So it takes both to make a motion again to the bit. */
Motion *motion_recreate(const Model *model, const PendulumIntegrator *integrator,
                        const PendulumState *start, double energy, PendulumError *error);
Motion *motion_copy(const Motion *motion);
void motion_free(Motion *motion);

const MotionKind *motion_kind(const Motion *motion);
const Model *motion_model(const Motion *motion);
/* With the defaults filled in, and 0 for the setting that the method does not use. */
const PendulumIntegrator *motion_integrator(const Motion *motion);
bool integrator_equal(const PendulumIntegrator *a, const PendulumIntegrator *b);
const PendulumState *motion_start(const Motion *motion);
/* E0. */
double motion_energy(const Motion *motion);
/* The work of friction up to now. With the present energy it makes up E0 (1 + dE). */
double motion_heat(const Motion *motion);
/* Whether nothing will move any more: the energy was 0, or friction has taken it all. */
bool motion_is_at_rest(const Motion *motion);
/* Fails if dT is too long for the fastest mode. Such a motion runs, but cannot be trusted. */
bool motion_check_step(const Motion *motion, PendulumError *warning);
/* Whether the start lies on the section. Either way, `point` gets the plotted rod's θ and L. */
bool motion_start_point(const Motion *motion, PendulumPoint *point);
/* The wait after which a motion is taken never to cross, time; 0 at rest. */
double motion_patience(const Motion *motion);

/* Of the state, the simple pendulum has θ1 and ω1, and the spherical one nothing. */
const PendulumCheckpoint *motion_now(const Motion *motion);
MotionSample motion_sample(const Motion *motion);
/* The kind's variables and derived values, in the order of their names. */
void motion_read(const Motion *motion, double values[MOTION_MAX_VALUES]);
/* `checkpoint` must come from a motion with the same model, integrator and start. */
void motion_restore(Motion *motion, const PendulumCheckpoint *checkpoint);
void motion_rewind(Motion *motion);
/* Returns to the start, but with this time and this count of crossings. */
void motion_restart_at(Motion *motion, double time, uint64_t crossings);

/* A run that keeps no crossings and has no limit but the motion's patience. */
MotionRun motion_run_default(Motion *motion);

/* Advances every run to its end, refilling a vector lane whenever one falls free. */
void motion_advance(MotionRun *runs, size_t count);
/* For schedulers that refill the lanes themselves: advances up to kernel_lanes() unfinished runs
 * side by side, and returns as soon as one has ended. */
void motion_advance_lanes(MotionRun *const *runs, size_t count);

size_t kernel_lanes(void);
/* Fails if PENDULUM_KERNEL names a kernel that cannot run here, and is therefore ignored. */
bool kernel_check(PendulumError *error);
/* Fails if the processor has no fused multiply-add, which the kernel must then emulate. */
bool kernel_check_speed(PendulumError *warning);

/* For the simple pendulum: the time between the latest two passages through the bottom in the same
 * direction; NaN until there have been two. */
double motion_measured_period(const Motion *motion);
/* Of a swing there and back, or of one turn, from the elliptic integral. At rest it is that of
 * small swings; on the separatrix, and at rest without gravity, it is infinite. */
double motion_exact_period(const Motion *motion);

/* For the spherical pendulum. */
SphericalState motion_spherical_state(const Motion *motion);
/* The change in angular momentum about the vertical, relative to a bound that the energy sets on
 * it, since the momentum itself may be 0. */
double motion_momentum_error(const Motion *motion);
