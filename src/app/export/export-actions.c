#include "export-actions.h"

void dp_export_actions_add(GtkApplicationWindow *window, DpSession *session)
{
}
