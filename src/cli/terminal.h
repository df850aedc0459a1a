/* Standard error: messages, and a progress bar if it is a terminal. */
#pragma once

#include "engine/monitor.h"

void terminal_message(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* Warns that an energy error is past UNRELIABLE_ENERGY_ERROR. */
void terminal_warn_unreliable(const char *subject, double energy_error);

/* Starts the clock of a progress bar, which stays hidden if the results go to a terminal too. */
void terminal_begin_progress(const char *output_path);
/* The same, and defers interrupts. Call it before opening the output. */
void terminal_begin_work(const char *output_path);
void terminal_clear_progress(void);

/* Draws the bar, unless the work is quick, and stops the work after an interrupt. */
extern const Monitor TERMINAL_MONITOR;
