/* An entry that shows a number, and passes on what is typed at Enter, at a shortcut or when the
 * focus leaves. Text that is rejected gets a message, and the number comes back, as at Escape. The
 * signal "edited" follows typing, and "entered" an Enter that was accepted. */
#pragma once

#include "app/state/notifier.h"

#include <gtk/gtk.h>

#define DP_TYPE_NUMBER_ENTRY (dp_number_entry_get_type())
G_DECLARE_FINAL_TYPE(DpNumberEntry, dp_number_entry, DP, NUMBER_ENTRY, GtkEntry)

typedef struct DpNumberField DpNumberField;
struct DpNumberField {
    const char *name, *tooltip; /* untranslated */
    /* NaN shows as an empty entry. */
    double (*get)(gpointer owner, const DpNumberField *field);
    gboolean (*set)(gpointer owner, const DpNumberField *field, double value, GError **error);
    size_t offset;     /* for get and set to tell their fields apart */
    gboolean angular;  /* radians, shown in degrees if the user prefers them */
    gboolean per_time; /* with `angular`: an angular velocity */
    gboolean on_map;   /* with `angular`: always shown in radians, as the map's axis is */
    gboolean optional; /* an empty entry sets 0 */
    /* For an owner that can undo `set`: follows each move of a slider's drag but the first. */
    void (*merge_steps)(gpointer owner);
};

/* `field` and `owner` outlive the entry. */
void dp_number_entry_bind(DpNumberEntry *self, GSettings *settings, DpNotifier *notifier,
                          const DpNumberField *field, gpointer owner);
/* Shows the current number, to as many as six digits if they fit, unless the user is typing. */
void dp_number_entry_refresh(DpNumberEntry *self);
/* Makes a click elsewhere in the window pass on what is typed, even if it takes no focus. */
void dp_number_entries_watch_clicks(GtkWindow *window);
