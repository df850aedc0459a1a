#include "analysis-button.h"

GtkWidget *dp_analysis_button_new(GtkApplicationWindow *window, DpSession *session, AdwBin *panel)
{
    return adw_bin_new();
}
