/* A plot's view and its magnification, as the user reads and types them. */
#pragma once

#include "core/model/model.h"
#include "plot/viewport.h"

/* Left, right, bottom and top, as --view takes them. With decimal commas, semicolons part them. */
gboolean dp_view_parse(const char *text, Viewport *viewport, GError **error);
char *dp_view_format(const Viewport *viewport);

/* To two digits, as in "×3,000". */
char *dp_view_format_factor(double factor);
/* The factor of the map's axis that is magnified more. */
char *dp_view_format_map_zoom(const Model *model, double energy, const Viewport *viewport);
