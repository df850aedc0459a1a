/* Passes messages for the user, as plain text, to whichever window shows them.
 *
 * The signal "message" carries the text, and whether to offer to undo the latest step. */
#pragma once

#include <glib-object.h>

#define DP_TYPE_NOTIFIER (dp_notifier_get_type())
G_DECLARE_FINAL_TYPE(DpNotifier, dp_notifier, DP, NOTIFIER, GObject)

void dp_notify(DpNotifier *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
void dp_notify_undoable(DpNotifier *self, const char *message);
