/* Works around a fault of GTK 4.8 (seen in 4.8.3 on X11). After a layout, GTK synthesizes a motion
 * event from the pointer's current state. If a release is on its way just then, that motion has no
 * button, and it cancels the click or drag under way: about one quick click in 300. */
#pragma once

/* Holds such events back, in every window and popover from now on. */
void dp_click_guard_install(void);
