/* The options of figures that the user chose last, in the child "export" of the preferences. */
#pragma once

#include "plot/figure-options.h"

#include <gio/gio.h>

/* The caller frees the title. */
FigureOptions dp_figure_settings_read(GSettings *preferences);
void dp_figure_settings_write_size(GSettings *preferences, const FigureOptions *size);
