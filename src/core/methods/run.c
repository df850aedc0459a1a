/* Hands out the crossings and samples of a step, and sees whether the run ends inside it. */
#include "core/methods/method.h"

#include <math.h>

static double angle_of(Direction direction)
{
    double angle = atan2(direction.sin, direction.cos);
    return angle == -M_PI ? M_PI : angle;
}

static PendulumState state_of(const Motion *motion, const Pose *pose)
{
    double unit = motion->scaled.time_unit;
    return (PendulumState){angle_of(pose->upper), angle_of(pose->lower), pose->omega1 / unit,
                           pose->omega2 / unit};
}

static void stand_at(Motion *motion, const Pose *pose, double time, double duration)
{
    double unit = motion->scaled.time_unit;
    motion->now.state = state_of(motion, pose);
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

/* Unless the crossings or the steps run out first. */
static double end_time(const MotionRun *run)
{
    const Motion *motion = run->data;
    double give_up = motion->now.last_crossing_time + run->patience;
    double deadline = run->until < give_up ? run->until : give_up;
    return (deadline > motion->now.time ? deadline : motion->now.time) / motion->scaled.time_unit;
}

static double next_sample_time(const MotionRun *run)
{
    if (run->states_found == run->state_count)
        return INFINITY;
    return run->times[run->states_found] / run->data->scaled.time_unit;
}

double run_deadline(const MotionRun *run)
{
    double end = end_time(run), sample = next_sample_time(run);
    return sample < end ? sample : end;
}

static void record_samples(MotionRun *run, const Step *step, double until)
{
    while (run->states_found < run->state_count && next_sample_time(run) <= until) {
        Pose pose = step->pose_at(step, (next_sample_time(run) - step->start) / step->duration);
        run->states[run->states_found++] = state_of(run->data, &pose);
    }
}

static void end_at(MotionRun *run, const Pose *pose, double time, double duration)
{
    stand_at(run->data, pose, time, duration);
    run->outcome = run->data->now.time >= run->until ? PENDULUM_REACHED_TIME : PENDULUM_NO_CROSSING;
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
        if (time > end_time(run))
            break;
        motion->now.step_crossings++;

        Pose pose = step->pose_at(step, fraction);
        Direction rod = motion->model.section == PENDULUM_SECTION_THETA1 ? pose.upper : pose.lower;
        if (rod.cos < 0) /* over the top */
            continue;
        record_crossing(run, &pose, time);
        if (run->found == run->capacity) {
            record_samples(run, step, time);
            stand_at(motion, &pose, time, step->duration);
            run->outcome = PENDULUM_FOUND_ALL;
            return true;
        }
    }

    double end = end_time(run), step_end = step->start + step->duration;
    record_samples(run, step, end < step_end ? end : step_end);
    if (end < step_end) {
        Pose pose = step->pose_at(step, (end - step->start) / step->duration);
        end_at(run, &pose, end, step->duration);
        return true;
    }

    motion->now.step_crossings = 0;
    return false;
}

bool run_end_at_rest(MotionRun *run, const Pose *pose, double time)
{
    Motion *motion = run->data;
    double energy = pose_energy(&motion->scaled.model, pose);
    if (!(energy <= scaled_rest_energy(&motion->scaled)))
        return false;

    /* An arm without weight stays where it has stopped. */
    ModelConstants k = mechanics_constants(&motion->scaled.model);
    const Direction down = {0, 1};
    Pose rest = {k.weight1 > 0 ? down : pose->upper, k.weight2 > 0 ? down : pose->lower,
                 .heat = pose->heat + energy};
    double end = end_time(run);
    while (run->states_found < run->state_count && next_sample_time(run) <= end)
        run->states[run->states_found++] = state_of(motion, &rest);
    if (isinf(end))
        end = fmax(time, motion->now.time / motion->scaled.time_unit);
    end_at(run, &rest, end, 0);
    return true;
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
