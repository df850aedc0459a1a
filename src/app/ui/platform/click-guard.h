/* After a layout GTK makes up a motion event from the pointer's present state. If a release is on
 * its way just then, that motion has no button, and it cancels the click or drag under way. */
#pragma once

/* Holds such events back, in every window and popover from now on. */
void dp_click_guard_install(void);
