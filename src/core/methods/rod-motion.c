#include "core/methods/rod-motion.h"
#include "core/model/error.h"

#include <math.h>

/* 1 − cos θ, without cancellation at small angles. */
static double rise_of(const MotionKind *kind, const double rod[MAX_AXES])
{
    if (kind == &MOTION_SIMPLE)
        return direction_rise((Direction){rod[RIGHT], rod[DOWN]});
    return direction_rise((Direction){sqrt(rod[0] * rod[0] + rod[1] * rod[1]), rod[2]});
}

static double energy_of(const MotionKind *kind, const Mechanics *model, const Rods *rods)
{
    const double masses[] = {model->mass1, model->mass2};
    const double lengths[] = {model->length1, model->length2};
    double energy = 0;
    double height = 0;
    double velocity[MAX_AXES] = {0};
    for (int r = 0; r < MAX_RODS; r++) {
        height += lengths[r] * rise_of(kind, rods->rod[r]);
        energy += masses[r] * model->gravity * height;
        for (int x = 0; x < MAX_AXES; x++) {
            velocity[x] += lengths[r] * rods->velocity[r][x];
            energy += masses[r] * velocity[x] * velocity[x] / 2;
        }
    }
    return energy;
}

bool rod_motion_start(RodMotion *self, const Rods *rods, PendulumError *error)
{
    Motion *motion = &self->motion;
    PendulumIntegrator *integrator = &motion->integrator;
    Model moving = motion->model;
    if (motion->kind->rods == 1)
        moving.mass2 = 0;
    Mechanics mechanics = model_mechanics(&moving);
    double energy = energy_of(motion->kind, &mechanics, rods);
    if (!pendulum_integrator_check(integrator, error) ||
        !model_check_energy(&moving, isnan(energy) ? INFINITY : energy, error))
        return false;
    if (integrator->method != PENDULUM_TAYLOR)
        return set_error(error, "the method is %s, but the %s pendulum has only taylor",
                         pendulum_method_name(integrator->method), motion->kind->name);

    /* One motion at a time can afford the best. */
    *integrator = (PendulumIntegrator){
        .tolerance = integrator->tolerance > 0 ? integrator->tolerance : TAYLOR_MIN_TOLERANCE};
    motion->energy = energy;
    motion->scaled = motion_scale_units(&moving, energy);
    self->start = *rods;
    for (int r = 0; r < MAX_RODS; r++) {
        for (int x = 0; x < MAX_AXES; x++)
            self->start.velocity[r][x] *= motion->scaled.time_unit;
    }
    return true;
}

void rod_motion_rewind(Motion *motion)
{
    RodMotion *self = (RodMotion *)motion;
    self->now = self->step_start = self->start;
}

Rods rod_step_at(const RodStep *step, double fraction)
{
    Rods rods;
    for (int r = 0; r < MAX_RODS; r++) {
        for (int x = 0; x < MAX_AXES; x++) {
            double value = 0;
            double slope = 0;
            for (int k = step->order; k >= 0; k--) {
                slope = slope * fraction + value;
                value = value * fraction + step->rod[k][r][x];
            }
            rods.rod[r][x] = value;
            rods.velocity[r][x] = slope / step->duration;
        }
    }
    return rods;
}

static double energy_error(const RodMotion *self)
{
    const Motion *motion = &self->motion;
    double start = energy_of(motion->kind, &motion->scaled.model, &self->start);
    return (energy_of(motion->kind, &motion->scaled.model, &self->now) - start) / start;
}

void rod_motion_advance(MotionRun *run, RodKernel *kernel,
                        void (*visit)(Motion *motion, const RodStep *step))
{
    RodMotion *self = (RodMotion *)run->data;
    PendulumCheckpoint *now = &self->motion.now;
    const Scaled *scaled = &self->motion.scaled;
    run->outcome = PENDULUM_REACHED_TIME;
    if (self->motion.energy == 0) {
        now->time = fmax(now->time, run->until);
        return;
    }

    TaylorConstants constants =
        taylor_constants(&scaled->model, scaled->energy, self->motion.integrator.tolerance);
    while (run->steps > 0 && now->time < run->until) {
        RodStep step;
        kernel(&constants, &self->step_start, &step);
        now->step = step.duration * scaled->time_unit;
        if (run->until < now->step_start_time + now->step) {
            self->now = rod_step_at(&step, (run->until - now->step_start_time) / now->step);
            now->time = run->until;
            break;
        }
        if (visit)
            visit(&self->motion, &step);
        self->now = self->step_start = step.end;
        now->time = now->step_start_time += now->step;
        run->steps--;
    }
    now->energy_error = energy_error(self);
    if (now->time < run->until)
        run->outcome = PENDULUM_TOOK_STEPS;
}
