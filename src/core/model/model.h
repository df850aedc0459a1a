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

extern const ModelParameter MODEL_PARAMETERS[MODEL_PARAMETER_COUNT];

/* These take an index into MODEL_PARAMETERS. */
double model_get(const Model *model, int parameter);
void model_set(Model *model, int parameter, double value);
/* −1 if no parameter has this name. */
int model_find_parameter(const char *name);

/* Every parameter's default, and the section θ2 = 0. */
Model model_default(void);
bool model_equal(const Model *a, const Model *b);
bool model_check(const Model *model, PendulumError *error);
bool model_check_energy(const Model *model, double energy, PendulumError *error);
bool model_check_state(const Model *model, const PendulumState *state, PendulumError *error);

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
