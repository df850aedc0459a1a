/* Labelled number entries in a grid, two to a row: the upper rod's, then the lower one's. */
#pragma once

#include "app/ui/widgets/number-entry.h"

/* The number of a record that a field's offset stands for. */
#define DP_FIELD_MEMBER(record, field) G_STRUCT_MEMBER(double, record, (field)->offset)

void dp_field_grid_fill(GtkGrid *grid, GSettings *settings, DpNotifier *notifier,
                        const DpField *fields, int count, gpointer owner);
void dp_field_grid_refresh(GtkGrid *grid);

/* The fields of a Model with two rods, as the initialisers of an array. */
#define DP_MODEL_FIELDS(get, set)                                                            \
    {N_("Mass 1"), N_("Mass of the upper bob"), get, set, offsetof(Model, mass1)},           \
        {N_("Mass 2"), N_("Mass of the lower bob"), get, set, offsetof(Model, mass2)},       \
        {N_("Length 1"), N_("Length of the upper rod"), get, set, offsetof(Model, length1)}, \
        {N_("Length 2"), N_("Length of the lower rod"), get, set, offsetof(Model, length2)}, \
        {N_("Gravity"), N_("Acceleration of gravity; it may be 0"), get, set,                \
         offsetof(Model, gravity)},
