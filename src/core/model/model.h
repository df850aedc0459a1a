/* A pendulum's parameters, and the formulas that need nothing else. Units are any consistent ones.
 *
 * Plain values, such as a state or a point of the map, are the public header's. The model is not,
 * because it must be able to grow. */
#pragma once

#include <pendulum/model.h>

#include <stddef.h>

/* Marks a text for the translators. The core itself has no gettext. */
#define TRANSLATABLE(text) text

/* One row for each parameter: its name, then the rest of its ModelParameter. The rows make the
 * members of Model, and drive options, forms, titles, copied commands, keys and storage. Stored
 * keys list the values in this order, so a new row goes last. */
#define MODEL_ROWS(ROW)                                                                            \
    ROW(mass1, "m1", TRANSLATABLE("Mass 1"), TRANSLATABLE("Mass of the upper bob"), "kg", 1,       \
        RANGE_POSITIVE, 1)                                                                         \
    ROW(mass2, "m2", TRANSLATABLE("Mass 2"), TRANSLATABLE("Mass of the lower bob"), "kg", 1,       \
        RANGE_POSITIVE, 2)                                                                         \
    ROW(length1, "l1", TRANSLATABLE("Length 1"), TRANSLATABLE("Length of the upper rod"), "m", 1,  \
        RANGE_POSITIVE, 1)                                                                         \
    ROW(length2, "l2", TRANSLATABLE("Length 2"), TRANSLATABLE("Length of the lower rod"), "m", 1,  \
        RANGE_POSITIVE, 2)                                                                         \
    ROW(gravity, "g", TRANSLATABLE("Gravity"), TRANSLATABLE("Acceleration of gravity, 0 or more"), \
        "m/s²", 1, RANGE_NOT_NEGATIVE, 0)

typedef struct {
#define MEMBER(name, ...) double name;
    MODEL_ROWS(MEMBER)
#undef MEMBER
    PendulumSection section;
} Model;

/* Every value but 0 must also lie between 1e-40 and 1e40. */
typedef enum {
    RANGE_POSITIVE,
    RANGE_NOT_NEGATIVE,
} ParameterRange;

typedef struct {
    const char *name;                /* of its option, column and key */
    const char *symbol;              /* in titles */
    const char *label, *description; /* untranslated */
    const char *unit;                /* in SI */
    double default_value;
    ParameterRange range;
    int rod;       /* that it belongs to: 1 or 2, or 0 for neither */
    size_t offset; /* in Model */
} ModelParameter;

enum {
    MODEL_PARAMETER_COUNT = offsetof(Model, section) / sizeof(double)
};

/* Titles, keys and tables always list the first so many, and a later one unless it has its default.
 * So a new parameter changes nothing for the models that do without it. */
enum {
    MODEL_BASIC_PARAMETER_COUNT = 5
};

extern const ModelParameter MODEL_PARAMETERS[MODEL_PARAMETER_COUNT];

/* These take an index into MODEL_PARAMETERS. */
double model_get(const Model *model, int parameter);
void model_set(Model *model, int parameter, double value);
bool model_lists_parameter(const Model *model, int parameter);
/* −1 if no parameter has this name. */
int model_find_parameter(const char *name);

/* Every parameter's default, and the section θ2 = 0. */
Model model_default(void);
bool model_equal(const Model *a, const Model *b);
bool model_check(const Model *model, PendulumError *error);
bool model_check_energy(const Model *model, double energy, PendulumError *error);
bool model_check_state(const Model *model, const PendulumState *state, PendulumError *error);

/* The constants that hold all the planar dynamics, with c = cos(θ1 − θ2):
 *     E = A ω1²/2 + B ω2²/2 + C ω1 ω2 c + W1 (1 − cos θ1) + W2 (1 − cos θ2) */
typedef struct {
    double inertia1, inertia2; /* A and B */
    double coupling;           /* C */
    double weight1, weight2;   /* W1 and W2 */
} ModelConstants;

/* Stored trajectories depend on the order of these operations. */
static inline ModelConstants model_constants(const Model *m)
{
    double total = m->mass1 + m->mass2;
    return (ModelConstants){
        .inertia1 = total * m->length1 * m->length1,
        .inertia2 = m->mass2 * m->length2 * m->length2,
        .coupling = m->mass2 * m->length1 * m->length2,
        .weight1 = total * m->gravity * m->length1,
        .weight2 = m->mass2 * m->gravity * m->length2,
    };
}

/* The length of the stretched pendulum, and its moment of inertia about the pivot. */
double model_reach(const Model *model);
double model_stretched_inertia(const Model *model);
/* √(g / l1), or 1 without gravity; rad / time. */
double model_frequency(const Model *model);
/* The square of a typical angular velocity: that of small swings, or more at a high energy. */
double model_rate_squared(const Model *model, double energy);
/* The simple pendulum that is left without the lower rod. It does not pass model_check(). */
Model model_upper_rod(const Model *model);

/* Upper bob first, as (x, y, z) from the pivot, with z up. A planar pendulum has y = 0. */
typedef struct {
    double position[2][3];
} Bobs;

Bobs model_bobs(const Model *model, const PendulumState *state);

/* m1·g·l1, or m1·l1² without gravity. */
double model_energy_unit(const Model *model);

/* 0 when both bobs hang at rest. */
double model_energy(const Model *model, const PendulumState *state);
/* L1 and L2, the momenta conjugate to the angles. */
PendulumPair model_momenta(const Model *model, const PendulumState *state);
/* Angular accelerations, rad / time². */
PendulumPair model_accelerations(const Model *model, const PendulumState *state);

PendulumRegion model_region(const Model *model, double energy);
/* The one state on the section that has this energy and lies at this point. */
bool model_section_state(const Model *model, double energy, PendulumPoint point,
                         PendulumState *state, PendulumError *error);
