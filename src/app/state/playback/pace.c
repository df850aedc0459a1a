#include "app/state/playback/pace.h"

#include <glib.h>
#include <math.h>

static const double EARTH_GRAVITY = 9.81; /* m / s² */

static const double SPEEDS[] = {1. / 64, 1. / 16, 1. / 8, 1. / 4, 1. / 2, 1,    2,
                                4,       8,       16,     64,     256,    1024, INFINITY};
enum {
    NORMAL_SPEED = 5
};

double dp_pace(const Model *model, double energy)
{
    double length = fmax(model->length1, model->length2);
    double swing = model->gravity / length;
    double spin = energy / (3 * (model->mass1 + model->mass2) * length * length);
    double rate_squared = fmax(swing, spin);
    return sqrt(EARTH_GRAVITY / (rate_squared > 0 ? rate_squared : 1));
}

double dp_pace_speed(int notch)
{
    int index = NORMAL_SPEED + notch;
    return index >= 0 && index < (int)G_N_ELEMENTS(SPEEDS) ? SPEEDS[index] : 0;
}
