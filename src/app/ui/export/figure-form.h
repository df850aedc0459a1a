/* The options of a figure as rows of controls, which are bound to the settings. */
#pragma once

#include "app/ui/export/subject.h"

#include <adwaita.h>

#define DP_TYPE_FIGURE_FORM (dp_figure_form_get_type())
G_DECLARE_FINAL_TYPE(DpFigureForm, dp_figure_form, DP, FIGURE_FORM, AdwBin)

void dp_figure_form_bind(DpFigureForm *self, GSettings *preferences);
/* Hides the options that mean nothing to a subject. */
void dp_figure_form_set_traits(DpFigureForm *self, DpSubjectTraits traits);
/* Takes the numbers that are typed but not yet entered. */
void dp_figure_form_commit(DpFigureForm *self);
