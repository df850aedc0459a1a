/* A long computation in numbered parts, done in order on as many workers as there are, with a
 * progress that the user can watch and cancel.
 *
 * The signal "changed" follows every report, and "cancelled" dp_chore_cancel(). */
#pragma once

#include "engine/engine.h"

#include <glib-object.h>

#define DP_TYPE_CHORE (dp_chore_get_type())
G_DECLARE_FINAL_TYPE(DpChore, dp_chore, DP, CHORE, GObject)

typedef struct {
    const char *title; /* untranslated */
    EnginePriority priority;
    /* The part's own data, or NULL if it has nothing to do. */
    gpointer (*begin)(gpointer owner, guint part);
    gboolean (*work)(gpointer data);
    double (*progress)(gpointer data);
    void (*report)(gpointer owner, guint part, gpointer data, gboolean finished);
    GDestroyNotify free;
} DpChoreKind;

/* Declares work_PREFIX, progress_PREFIX and free_PREFIX for one of the core's sliced objects. */
#define DP_CHORE_ADAPT(prefix)                            \
    static inline gboolean work_##prefix(gpointer data)   \
    {                                                     \
        return prefix##_work(data);                       \
    }                                                     \
    static inline double progress_##prefix(gpointer data) \
    {                                                     \
        return prefix##_progress(data);                   \
    }                                                     \
    static inline void free_##prefix(gpointer data)       \
    {                                                     \
        prefix##_free(data);                              \
    }

DpChore *dp_chore_new(Engine *engine, const DpChoreKind *kind, gpointer owner);

/* Drops whatever was under way. */
void dp_chore_start(DpChore *self, guint parts);
void dp_chore_stop(DpChore *self);
/* Stops at the user's wish. */
void dp_chore_cancel(DpChore *self);

const char *dp_chore_get_title(DpChore *self);
gboolean dp_chore_is_busy(DpChore *self);
/* From 0 to 1. */
double dp_chore_get_progress(DpChore *self);
