/* Works around a fault of GTK 4.8 (seen in 4.8.3 on X11). A popover that is open when its window
 * closes is never freed, and a tooltip that is still due then asks for its lost surface. The
 * context menu of a text box can still do so, because GTK loses the text box as well. */
#pragma once

/* From now on, every popover closes as soon as it leaves the screen. */
void dp_popover_guard_install(void);
