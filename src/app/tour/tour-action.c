#include "tour-action.h"

void dp_tour_action_add(GtkApplicationWindow *window, DpSession *session)
{
}
