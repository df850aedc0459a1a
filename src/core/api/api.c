/* The released C API. Its structs are frozen, so each call converts them to the internal ones.
 * Public functions that take plain values only are defined beside their kin. */
#include "core/methods/motion.h"
#include "core/model/error.h"

#include <math.h>
#include <stdlib.h>

struct PendulumData {
    PendulumModel model;
    Motion *motion;
};

/* A parameter that the public struct lacks keeps its default. */
static Model to_model(const PendulumModel *given)
{
    Model model = model_default();
    model.mass1 = given->mass1;
    model.mass2 = given->mass2;
    model.length1 = given->length1;
    model.length2 = given->length2;
    model.gravity = given->gravity;
    model.section = given->section;
    return model;
}

/* Lives until the end of the enclosing block. */
#define MODEL(given) ((const Model[]){to_model(given)})

PendulumModel pendulum_model_default(void)
{
    Model m = model_default();
    return (PendulumModel){m.mass1, m.mass2, m.length1, m.length2, m.gravity, m.section};
}

bool pendulum_model_equal(const PendulumModel *a, const PendulumModel *b)
{
    return model_equal(MODEL(a), MODEL(b));
}

bool pendulum_model_check(const PendulumModel *model, PendulumError *error)
{
    return model_check(MODEL(model), error);
}

bool pendulum_model_check_energy(const PendulumModel *model, double energy, PendulumError *error)
{
    return model_check_energy(MODEL(model), energy, error);
}

bool pendulum_model_check_state(const PendulumModel *model, const PendulumState *state,
                                PendulumError *error)
{
    return model_check_state(MODEL(model), state, error);
}

double pendulum_model_energy_unit(const PendulumModel *model)
{
    return model_energy_unit(MODEL(model));
}

double pendulum_energy(const PendulumModel *model, const PendulumState *state)
{
    return model_energy(MODEL(model), state);
}

PendulumPair pendulum_momenta(const PendulumModel *model, const PendulumState *state)
{
    return model_momenta(MODEL(model), state);
}

PendulumPair pendulum_accelerations(const PendulumModel *model, const PendulumState *state)
{
    return model_accelerations(MODEL(model), state);
}

PendulumRegion pendulum_region(const PendulumModel *model, double energy)
{
    return model_region(MODEL(model), energy);
}

bool pendulum_section_state(const PendulumModel *model, double energy, PendulumPoint point,
                            PendulumState *state, PendulumError *error)
{
    return model_section_state(MODEL(model), energy, point, state, error);
}

/* Takes the motion, which may be NULL. */
static PendulumData *wrap(const PendulumModel *model, Motion *motion, PendulumError *error)
{
    if (!motion)
        return NULL;
    PendulumData *data = malloc(sizeof *data);
    if (!data) {
        motion_free(motion);
        set_error(error, "out of memory");
        return NULL;
    }
    *data = (PendulumData){*model, motion};
    return data;
}

static bool set_parameters(Model *model, const PendulumParameter *parameters, size_t count,
                           PendulumError *error)
{
    for (size_t i = 0; i < count; i++) {
        int index = model_find_parameter(parameters[i].name);
        if (index < MODEL_BASIC_PARAMETER_COUNT)
            return set_error(error,
                             index < 0 ? "there is no parameter %.40s"
                                       : "%s belongs in the PendulumModel",
                             parameters[i].name);
        model_set(model, index, parameters[i].value);
    }
    return true;
}

PendulumData *pendulum_data_new_with(const PendulumModel *model,
                                     const PendulumParameter *parameters, size_t count,
                                     const PendulumIntegrator *integrator,
                                     const PendulumState *start, PendulumError *error)
{
    Model whole = to_model(model);
    if (!set_parameters(&whole, parameters, count, error))
        return NULL;
    return wrap(model, motion_new(&whole, integrator, start, error), error);
}

PendulumData *pendulum_data_new_on_section_with(const PendulumModel *model,
                                                const PendulumParameter *parameters, size_t count,
                                                const PendulumIntegrator *integrator, double energy,
                                                PendulumPoint start, PendulumError *error)
{
    Model whole = to_model(model);
    if (!set_parameters(&whole, parameters, count, error))
        return NULL;
    return wrap(model, motion_new_on_section(&whole, integrator, energy, start, error), error);
}

PendulumData *pendulum_data_new(const PendulumModel *model, const PendulumIntegrator *integrator,
                                const PendulumState *start, PendulumError *error)
{
    return pendulum_data_new_with(model, NULL, 0, integrator, start, error);
}

PendulumData *pendulum_data_new_on_section(const PendulumModel *model,
                                           const PendulumIntegrator *integrator, double energy,
                                           PendulumPoint start, PendulumError *error)
{
    return pendulum_data_new_on_section_with(model, NULL, 0, integrator, energy, start, error);
}

PendulumData *pendulum_data_copy(const PendulumData *data)
{
    return wrap(&data->model, motion_copy(data->motion), NULL);
}

void pendulum_data_free(PendulumData *data)
{
    if (data)
        motion_free(data->motion);
    free(data);
}

const PendulumModel *pendulum_data_model(const PendulumData *data)
{
    return &data->model;
}

double pendulum_data_parameter(const PendulumData *data, const char *name)
{
    int index = model_find_parameter(name);
    return index < 0 ? NAN : model_get(motion_model(data->motion), index);
}

double pendulum_data_energy_at(const PendulumData *data, const PendulumState *state)
{
    return model_energy(motion_model(data->motion), state);
}

PendulumPair pendulum_data_momenta_at(const PendulumData *data, const PendulumState *state)
{
    return model_momenta(motion_model(data->motion), state);
}

PendulumPair pendulum_data_accelerations_at(const PendulumData *data, const PendulumState *state)
{
    return model_accelerations(motion_model(data->motion), state);
}

PendulumRegion pendulum_data_region(const PendulumData *data, double energy)
{
    return model_region(motion_model(data->motion), energy);
}

const PendulumIntegrator *pendulum_data_integrator(const PendulumData *data)
{
    return motion_integrator(data->motion);
}

const PendulumState *pendulum_data_start(const PendulumData *data)
{
    return motion_start(data->motion);
}

double pendulum_data_energy(const PendulumData *data)
{
    return motion_energy(data->motion);
}

bool pendulum_data_start_point(const PendulumData *data, PendulumPoint *point)
{
    return motion_start_point(data->motion, point);
}

double pendulum_data_patience(const PendulumData *data)
{
    return motion_patience(data->motion);
}

const PendulumCheckpoint *pendulum_data_now(const PendulumData *data)
{
    return motion_now(data->motion);
}

void pendulum_data_restore(PendulumData *data, const PendulumCheckpoint *checkpoint)
{
    motion_restore(data->motion, checkpoint);
}

void pendulum_data_rewind(PendulumData *data)
{
    motion_rewind(data->motion);
}

PendulumRun pendulum_run_default(PendulumData *data)
{
    MotionRun run = motion_run_default(data->motion);
    return (PendulumRun){data, NULL, run.capacity, run.until, run.steps, run.patience};
}

void pendulum_advance(PendulumRun *runs, size_t count)
{
    /* All at once keep the lanes full. Without the memory for that, they go one by one. */
    MotionRun one, *all = count > 1 ? calloc(count, sizeof *all) : NULL;
    MotionRun *block = all ? all : &one;
    size_t size = all ? count : 1;
    for (PendulumRun *first = runs; count > 0; first += size, count -= size) {
        for (size_t i = 0; i < size; i++) {
            const PendulumRun *run = &first[i];
            block[i] = (MotionRun){run->data->motion, run->crossings, run->capacity, run->until,
                                   run->steps,        run->patience,  run->found};
        }
        motion_advance(block, size);
        for (size_t i = 0; i < size; i++) {
            first[i].steps = block[i].steps;
            first[i].found = block[i].found;
            first[i].outcome = block[i].outcome;
        }
    }
    free(all);
}
