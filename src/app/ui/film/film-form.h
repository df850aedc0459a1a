/* The choices of Export Film. The signal "changed" follows each. */
#pragma once

#include "app/ui/film/film-subject.h"

#include <adwaita.h>

#define DP_TYPE_FILM_FORM (dp_film_form_get_type())
G_DECLARE_FINAL_TYPE(DpFilmForm, dp_film_form, DP, FILM_FORM, AdwBin)

/* It edits the subjects, of which there is at least one. They outlive it. */
void dp_film_form_bind(DpFilmForm *self, const DpFilmSubjects *subjects, GSettings *preferences,
                       DpNotifier *notifier);

const DpFilmSubject *dp_film_form_get_subject(DpFilmForm *self);
FilmSpec dp_film_form_get_spec(DpFilmForm *self);
