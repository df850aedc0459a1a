/* A panel of pages beside a view, with a button for each that opens and closes it.
 *
 * The open page is the one that the setting "side-panel" names. All pages have one width, so that
 * going from one to another moves nothing. */
#pragma once

#include <adwaita.h>

#define DP_TYPE_SIDE_PANEL (dp_side_panel_get_type())
G_DECLARE_FINAL_TYPE(DpSidePanel, dp_side_panel, DP, SIDE_PANEL, GtkBox)

#define DP_SIDE_PANEL_KEY "side-panel"

typedef struct {
    const char *name;
    const char *title, *tooltip; /* untranslated; a panel's title has a mnemonic */
    const char *icon;
} DpPageInfo;

/* Its buttons go into `buttons`, which should be beneath it. */
GtkWidget *dp_side_panel_new(GSettings *settings, GtkBox *buttons);
/* `info` outlives the panel. */
void dp_side_panel_add(DpSidePanel *self, const DpPageInfo *info, GtkWidget *content);
