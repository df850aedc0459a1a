/* Views of a map that are typed, or kept under a name in the document's notes. The signal "changed"
 * follows the list of names. */
#pragma once

#include "app/state/views/fractal.h"
#include "tasks/notes.h"

#define DP_TYPE_NAMED_VIEWS (dp_named_views_get_type())
G_DECLARE_FINAL_TYPE(DpNamedViews, dp_named_views, DP, NAMED_VIEWS, GObject)

DpNamedViews *dp_named_views_new(DpSelection *selection, DpFractal *fractal, DpNotifier *notifier);
/* "zoom-to", which zooms the fractal while that is on the screen. */
void dp_named_views_add_actions(DpNamedViews *self, GActionMap *map);

/* One step of the current map's zoom. What lies beyond the whole map is cut off. */
gboolean dp_named_views_zoom_to(DpNamedViews *self, const Viewport *viewport, GError **error);

/* NamedView, oldest first; borrowed. */
const GArray *dp_named_views_get_all(DpNamedViews *self);
/* Keeps the current map and view, in place of any of that name. */
void dp_named_views_keep(DpNamedViews *self, const char *name);
void dp_named_views_forget(DpNamedViews *self, guint index);
void dp_named_views_visit(DpNamedViews *self, guint index);
