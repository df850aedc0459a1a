/* What the window keeps in an atlas's notes: orbits, trees, exponents, shares and named views.
 *
 * `notes` holds texts by key, and may be NULL. A note that cannot be read counts as missing. */
#pragma once

#include "tasks/chaos-export.h"
#include "tasks/orbits/orbit-export.h"

/* Of a trajectory. */
#define NOTE_ORBIT "orbit"
#define NOTE_ORBIT_ANCESTORS "orbit-ancestors"
#define NOTE_MANIFOLDS "manifolds" /* present if they are shown */
/* Exponent, time and verdict; and the record's times and exponents, which fewer readers want. */
#define NOTE_EXPONENT "lyapunov"
#define NOTE_EXPONENT_RECORD "lyapunov-record"
/* Present if errors left it undecided. After the default time there is only one other reason. */
#define NOTE_EXPONENT_INACCURATE "lyapunov-inaccurate"

/* Of the atlas. */
#define NOTE_SHARES "chaotic-share" /* a prefix for note_model_key() */
#define NOTE_VIEWS "views"
/* Name, parameters by their names, section, energy and viewport. */
#define NAMED_VIEW_TYPE "(sa{sd}id(dddd))"

enum {
    NOTE_MAX_TREES = 'Z' - 'A' + 1 /* for each model */
};

/* A note in GVariant's text format, or NULL. */
GVariant *note_get_value(GHashTable *notes, const char *key, const char *type);
/* For a note that each model has its own of. */
char *note_model_key(const char *prefix, const Model *model);

/* NULL if the trajectory was not found as a periodic orbit. */
Orbit *orbit_from_notes(GHashTable *notes);
GVariant *orbit_to_variant(const Orbit *orbit);

char *tree_note_key(char letter, const Model *model);
gboolean note_is_tree(const char *key);
/* NULL if there is no such note. */
BranchTree *tree_from_note(GHashTable *notes, const char *key, const Model *model,
                           const BranchRange *range);
GVariant *tree_to_variant(const BranchTree *tree);
/* Every BranchTree of the model. */
GPtrArray *trees_from_notes(GHashTable *notes, const Model *model, const BranchRange *range);

/* Whether the trajectory has been measured. `record` may be NULL. */
gboolean exponent_from_notes(GHashTable *notes, LyapunovResult *result, LyapunovRecord *record);
/* Share, by energy; perhaps none. */
GArray *shares_from_notes(GHashTable *notes, const Model *model);

typedef struct {
    char *name;
    Model model;
    double energy;
    Viewport viewport;
} NamedView;

/* NamedView, oldest first. */
GArray *named_views_from_notes(GHashTable *notes);
/* The text of a note with the views of `notes`, and then those of `others` that have new names.
 * NULL if either cannot be read. `clashes` gets the names that mean another view in each. */
char *named_views_join(GHashTable *notes, GHashTable *others, GPtrArray *clashes);
