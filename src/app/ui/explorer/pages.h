/* Fills a stack from a table of pages, such as the views or those of a side panel. */
#pragma once

#include "app/state/workspace/workspace.h"

#include <adwaita.h>

typedef struct {
    const char *name;
    const char *title, *tooltip; /* untranslated */
    const char *icon;
    GtkWidget *(*build)(DpWorkspace *workspace);
} DpPage;

/* Each page but the first is built when it is first shown. */
void dp_pages_fill(AdwViewStack *stack, const DpPage *pages, guint count, DpWorkspace *workspace);
/* Gives the pages' tooltips to a switcher that has their stack. */
void dp_pages_label_switcher(AdwViewSwitcher *switcher, const DpPage *pages, guint count);
