#include "tasks/fit/ratios.h"

const char *const RATIO_NAMES[RATIO_COUNT] = {"C/A", "B/A", "W1/A", "W2/A", "k1/A", "k2/A"};

/* A uniform bar has m = 4/3 (m a)² / (I + m a²), and no body has less than 1 in place of 4/3. */
static const double BAR = 4.0 / 3;

/* With A = 1, only m2 and m1 are left to choose:
 *     l1 = g C / W2      m2 a2 = C / l1      m1 a1 = W1 / g − m2 l1      I1 + m1 a1² = 1 − m2 l1²
 */
gboolean ratios_to_model(const double ratios[RATIO_COUNT], double gravity, double length_ratio,
                         Model *model)
{
    double coupling = ratios[RATIO_COUPLING], inertia2 = ratios[RATIO_INERTIA2];
    if (!(coupling > 0 && coupling * coupling < inertia2 && ratios[RATIO_WEIGHT2] > 0))
        return FALSE;
    double length1 = gravity * coupling / ratios[RATIO_WEIGHT2];
    double moment2 = coupling / length1;
    double lightest = moment2 * moment2 / inertia2, heaviest = 1 / (length1 * length1);
    double mass2 = fmin(BAR * lightest, (lightest + 3 * heaviest) / 4);
    double moment1 = ratios[RATIO_WEIGHT1] / gravity - mass2 * length1;
    double inertia1 = 1 - mass2 * length1 * length1;
    double mass1 = fmax(BAR * moment1 * moment1 / inertia1, fmax(inertia1 * heaviest, mass2 / 100));

    double center1 = moment1 / mass1, center2 = moment2 / mass2;
    *model = (Model){1, mass2 / mass1, length1,
                     length_ratio > 0 ? length_ratio * length1 : 2 * center2, gravity};
    model_set(model, PARAMETER_center1, center1);
    model_set(model, PARAMETER_center2, center2);
    model_set(model, PARAMETER_inertia1, (inertia1 - moment1 * center1) / mass1);
    model_set(model, PARAMETER_inertia2, (inertia2 - moment2 * center2) / mass1);
    model_set(model, PARAMETER_friction1, ratios[RATIO_FRICTION1] / mass1);
    model_set(model, PARAMETER_friction2, ratios[RATIO_FRICTION2] / mass1);
    return model_check(model, NULL);
}
