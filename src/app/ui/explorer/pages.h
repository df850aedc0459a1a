/* The rows of a table of pages, such as the views or those of the side panel. */
#pragma once

#include "app/state/workspace/workspace.h"
#include "app/ui/widgets/side-panel.h"

typedef struct {
    DpPageInfo info;
    GtkWidget *(*build)(DpWorkspace *workspace);
} DpPage;

/* A bin that builds the page when it is first shown. */
GtkWidget *dp_page_new_lazy(const DpPage *page, DpWorkspace *workspace);

/* Each page but the first is built when it is first shown. */
void dp_pages_fill(AdwViewStack *stack, const DpPage *pages, guint count, DpWorkspace *workspace);
/* Gives the pages' tooltips to a switcher that has their stack. */
void dp_pages_label_switcher(AdwViewSwitcher *switcher, const DpPage *pages, guint count);
