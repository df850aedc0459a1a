/* Corrects what GTK 4.8's own controls report to a screen reader, in every window of the program.
 */
#pragma once

/* Call it once, before the first window is shown. */
void dp_accessibility_install(void);
