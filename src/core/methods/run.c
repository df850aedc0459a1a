/* Hands out the crossings of a step, and sees whether the run ends inside it. */
#include "core/methods/method.h"

#include <math.h>

static double angle_of(Direction direction)
{
    double angle = atan2(direction.sin, direction.cos);
    return angle == -M_PI ? M_PI : angle;
}

static void stand_at(Motion *motion, const Pose *pose, double time, double duration)
{
    double unit = motion->scaled.time_unit;
    motion->now.state = (PendulumState){angle_of(pose->upper), angle_of(pose->lower),
                                        pose->omega1 / unit, pose->omega2 / unit};
    motion->now.time = time * unit;
    motion->now.step = duration * unit;
    motion->now.energy_error = pose_energy_error(motion, pose);
}

static void record_crossing(MotionRun *run, const Pose *pose, double time)
{
    Motion *motion = run->data;
    motion->now.crossings++;
    motion->now.last_crossing_time = time * motion->scaled.time_unit;

    if (run->crossings) {
        PendulumPair momenta = pose_momenta(&motion->scaled.model, pose);
        bool plots_lower = motion->model.section == PENDULUM_SECTION_THETA1;
        double unit = motion->scaled.momentum_unit;
        run->crossings[run->found] = (PendulumCrossing){
            .time = motion->now.last_crossing_time,
            .angle = angle_of(plots_lower ? pose->lower : pose->upper),
            .momentum = (plots_lower ? momenta.lower : momenta.upper) * unit,
            .other_momentum = (plots_lower ? momenta.upper : momenta.lower) * unit,
            .energy_error = pose_energy_error(motion, pose),
        };
    }
    run->found++;
}

double run_deadline(const MotionRun *run)
{
    const Motion *motion = run->data;
    double give_up = motion->now.last_crossing_time + run->patience;
    double deadline = run->until < give_up ? run->until : give_up;
    return (deadline > motion->now.time ? deadline : motion->now.time) / motion->scaled.time_unit;
}

bool run_visit_step(MotionRun *run, const Step *step)
{
    Motion *motion = run->data;
    if (!isfinite(step->duration)) {
        run->outcome = PENDULUM_DIVERGED;
        return true;
    }

    while (motion->now.step_crossings < (uint32_t)step->root_count) {
        double fraction = step->roots[motion->now.step_crossings];
        double time = step->start + fraction * step->duration;
        if (time > run_deadline(run))
            break;
        motion->now.step_crossings++;

        Pose pose = step->pose_at(step, fraction);
        Direction rod = motion->model.section == PENDULUM_SECTION_THETA1 ? pose.upper : pose.lower;
        if (rod.cos < 0) /* over the top */
            continue;
        record_crossing(run, &pose, time);
        if (run->found == run->capacity) {
            stand_at(motion, &pose, time, step->duration);
            run->outcome = PENDULUM_FOUND_ALL;
            return true;
        }
    }

    double deadline = run_deadline(run);
    if (deadline < step->start + step->duration) {
        Pose pose = step->pose_at(step, (deadline - step->start) / step->duration);
        stand_at(motion, &pose, deadline, step->duration);
        run->outcome =
            motion->now.time >= run->until ? PENDULUM_REACHED_TIME : PENDULUM_NO_CROSSING;
        return true;
    }

    motion->now.step_crossings = 0;
    return false;
}

void run_pause(MotionRun *run, const Pose *pose, double time, double duration, uint64_t taken)
{
    stand_at(run->data, pose, time, duration);
    run->data->now.step_start_time = run->data->now.time;
    run->steps -= taken;
    if (run->steps == 0)
        run->outcome = PENDULUM_TOOK_STEPS;
}

MotionRun motion_run_default(Motion *motion)
{
    return (MotionRun){
        .data = motion,
        .capacity = SIZE_MAX,
        .until = INFINITY,
        .steps = UINT64_MAX,
        .patience = motion_patience(motion),
    };
}
