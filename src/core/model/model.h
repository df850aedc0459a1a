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
#define MODEL_BASIC_ROWS(ROW)                                                                      \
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

#define MODEL_OPTIONAL_ROWS(ROW)                                                                  \
    ROW(center1, "a1", TRANSLATABLE("Centre 1"),                                                  \
        TRANSLATABLE("From the pivot to the upper arm's centre of mass"), "m", 0, RANGE_ANY, 1,   \
        shape_center)                                                                             \
    ROW(center2, "a2", TRANSLATABLE("Centre 2"),                                                  \
        TRANSLATABLE("From the joint to the lower arm's centre of mass"), "m", 0, RANGE_ANY, 2,   \
        shape_center)                                                                             \
    ROW(inertia1, "I1", TRANSLATABLE("Inertia 1"),                                                \
        TRANSLATABLE("Inertia of the upper arm about its centre of mass"), "kg m²", 0,            \
        RANGE_NOT_NEGATIVE, 1, shape_inertia)                                                     \
    ROW(inertia2, "I2", TRANSLATABLE("Inertia 2"),                                                \
        TRANSLATABLE("Inertia of the lower arm about its centre of mass"), "kg m²", 0,            \
        RANGE_NOT_NEGATIVE, 2, shape_inertia)                                                     \
    ROW(friction1, "k1", TRANSLATABLE("Friction 1"),                                              \
        TRANSLATABLE("Torque per angular speed at the pivot"), "N m s", 0, RANGE_NOT_NEGATIVE, 1, \
        .dissipates = true)                                                                       \
    ROW(friction2, "k2", TRANSLATABLE("Friction 2"),                                              \
        TRANSLATABLE("Torque per angular speed in the joint"), "N m s", 0, RANGE_NOT_NEGATIVE, 2, \
        .dissipates = true)

/* It gives an arm the centre and the inertia that were not given. */
typedef enum {
    SHAPE_BOBS, /* a point mass at the end of a massless rod */
    SHAPE_BARS, /* uniform and thin */
} ModelShape;

#define EARTH_GRAVITY 9.81 /* m/s², as textbooks round it */

/* Each ends with NULL. */
extern const char *const MODEL_SHAPE_NAMES[], *const MODEL_SECTION_NAMES[];

/* An optional member that is left at 0 has not been given, so {m1, m2, l1, l2, g} makes point
 * masses without friction. Read those members with model_get() or model_arm(). */
typedef struct {
#define MEMBER(name, ...) double name;
    MODEL_BASIC_ROWS(MEMBER)
    PendulumSection section;
    ModelShape shape;
    MODEL_OPTIONAL_ROWS(MEMBER)
#undef MEMBER
} Model;

/* Every value but 0 must also lie between 1e-40 and 1e40 in size. */
typedef enum {
    RANGE_POSITIVE,
    RANGE_NOT_NEGATIVE,
    RANGE_ANY,
} ParameterRange;

typedef struct {
    const char *name;                /* of its option, column and key */
    const char *symbol;              /* in titles */
    const char *label, *description; /* untranslated */
    const char *unit;                /* in SI */
    double default_value;
    ParameterRange range;
    int rod; /* that it belongs to: 1 or 2, or 0 for neither */
    /* In place of default_value, for a parameter that follows the shape. */
    double (*of_shape)(ModelShape shape, double mass, double length);
    bool dissipates; /* unless it is 0, the energy falls */
    size_t offset;   /* in Model */
} ModelParameter;

/* Indices into MODEL_PARAMETERS, such as PARAMETER_length2. */
enum {
#define INDEX(name, ...) PARAMETER_##name,
    MODEL_BASIC_ROWS(INDEX)
    MODEL_OPTIONAL_ROWS(INDEX)
#undef INDEX
        MODEL_PARAMETER_COUNT
};

/* Titles, keys and tables always list the first so many, and a later one unless point masses
 * without friction have that value. So a new parameter changes nothing for the models that do
 * without it. */
enum {
    MODEL_BASIC_PARAMETER_COUNT = offsetof(Model, section) / sizeof(double)
};

extern const ModelParameter MODEL_PARAMETERS[MODEL_PARAMETER_COUNT];

/* These take an index into MODEL_PARAMETERS. A parameter that is not set follows the shape, the
 * masses and the lengths. */
double model_get(const Model *model, int parameter);
void model_set(Model *model, int parameter, double value);
bool model_is_set(const Model *model, int parameter);
bool model_lists_parameter(const Model *model, int parameter);
/* −1 if no parameter has this name. */
int model_find_parameter(const char *name);

/* Every parameter's default, and the section θ2 = 0. */
Model model_default(void);
/* With the shape's own centres and inertias. */
Model model_with_shape(const Model *model, ModelShape shape);
/* For a model that was stored as plain values: the same pendulum, in which whatever agrees with a
 * shape follows it again. */
Model model_infer_shape(const Model *model);
Model model_without_friction(const Model *model);
Model model_with_friction_of(const Model *model, const Model *source);
/* The simple pendulum that is left without the lower rod. It does not pass model_check(). */
Model model_upper_rod(const Model *model);

bool model_has_friction(const Model *model);
/* Whether they have the same values and section, be those set or not. */
bool model_equal(const Model *a, const Model *b);
bool state_equal(const PendulumState *a, const PendulumState *b);

bool model_check(const Model *model, PendulumError *error);
/* Also rejects friction, as a map, an orbit or an exponent must. */
bool model_check_conservative(const Model *model, PendulumError *error);
/* Also rejects all but point masses without friction, for the kind of pendulum that is named. */
bool model_check_basic(const Model *model, const char *kind, PendulumError *error);
bool model_check_energy(const Model *model, double energy, PendulumError *error);
bool model_check_state(const Model *model, const PendulumState *state, PendulumError *error);

typedef struct {
    double mass, length;
    double center;  /* of mass, from the hinge */
    double inertia; /* about that centre */
} Arm;

/* `rod` is 1 or 2. */
Arm model_arm(const Model *model, int rod);

/* The constants that hold all the planar dynamics, with c = cos(θ1 − θ2):
 *     E = A ω1²/2 + B ω2²/2 + C ω1 ω2 c + W1 (1 − cos θ1) + W2 (1 − cos θ2) */
typedef struct {
    double inertia1, inertia2; /* A and B */
    double coupling;           /* C */
    double weight1, weight2;   /* W1 and W2 */
} ModelConstants;

ModelConstants model_constants(const Model *model);

/* The length of the stretched pendulum, and its moment of inertia about the pivot. */
double model_reach(const Model *model);
double model_stretched_inertia(const Model *model);
/* √(g / l1), or 1 without gravity; rad / time. */
double model_frequency(const Model *model);
/* The square of a typical angular velocity: that of small swings, or more at a high energy. */
double model_rate_squared(const Model *model, double energy);
/* Of the slowest swing, which is that of the stretched pendulum, and a bound on the fastest change
 * of any kind; rad / time. */
double model_slowest_rate(const Model *model, double energy);
double model_fastest_rate(const Model *model, double energy);

/* The ends of the arms, upper first, as (x, y, z) from the pivot, with z up. A planar pendulum has
 * y = 0. */
typedef struct {
    double position[2][3];
} Bobs;

Bobs model_bobs(const Model *model, const PendulumState *state);

/* m1·g·l1, or m1·l1² without gravity. */
double model_energy_unit(const Model *model);
/* The largest potential energy. */
double model_upright_energy(const Model *model);

/* 0 when both arms hang at rest. */
double model_energy(const Model *model, const PendulumState *state);
/* L1 and L2, the momenta conjugate to the angles. */
PendulumPair model_momenta(const Model *model, const PendulumState *state);
/* Angular accelerations, rad / time². */
PendulumPair model_accelerations(const Model *model, const PendulumState *state);

PendulumRegion model_region(const Model *model, double energy);
/* The one state on the section that has this energy and lies at this point. */
bool model_section_state(const Model *model, double energy, PendulumPoint point,
                         PendulumState *state, PendulumError *error);
