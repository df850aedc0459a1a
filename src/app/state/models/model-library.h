/* Models with names: a few examples, and those that the user has saved. Each of the latter is a
 * file that `pendulum --model` reads. A model's section is no part of it.
 *
 * The signal "changed" follows saving and deleting. */
#pragma once

#include "app/state/notifier.h"
#include "core/model/model.h"

#define DP_TYPE_MODEL_LIBRARY (dp_model_library_get_type())
G_DECLARE_FINAL_TYPE(DpModelLibrary, dp_model_library, DP, MODEL_LIBRARY, GObject)

typedef struct {
    char *name;
    Model model;
    char *path; /* NULL for an example */
    gboolean in_si_units;
} DpNamedModel;

/* The folder is read when it is first needed. Files that cannot be read are reported. */
DpModelLibrary *dp_model_library_new(const char *folder, DpNotifier *notifier);

/* Of DpNamedModel: the saved ones by name, and then the examples. */
const GArray *dp_model_library_list(DpModelLibrary *self);
/* These two return NULL if there is none. */
const DpNamedModel *dp_model_library_find(DpModelLibrary *self, const Model *model);
const DpNamedModel *dp_model_library_find_saved(DpModelLibrary *self, const char *name);
/* Its name, or else what sets it apart from the default, such as "Mass 2 = 3, Gravity = 9.81". */
char *dp_model_library_describe(DpModelLibrary *self, const Model *model);

/* It replaces a saved model of that name. */
gboolean dp_model_library_save(DpModelLibrary *self, const char *name, const Model *model,
                               GError **error);
gboolean dp_model_library_delete(DpModelLibrary *self, const DpNamedModel *saved, GError **error);
