#include "atlas-button.h"

GtkWidget *dp_atlas_button_new(GtkApplicationWindow *window, DpSession *session)
{
    return adw_bin_new();
}
