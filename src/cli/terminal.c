#include "cli/terminal.h"
#include "cli/interrupt.h"
#include "core/methods/motion.h"

#include <stdio.h>
#include <unistd.h>

enum {
    BAR_WIDTH = 30,          /* characters */
    FIRST_DELAY = 400000,    /* µs */
    REDRAW_INTERVAL = 100000 /* µs */
};

static struct {
    gboolean enabled, visible;
    gint64 start, next_redraw;
} bar;

void terminal_message(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    /* A message quotes what was typed, which must not steer the terminal. */
    for (char *at = message; *at; at++) {
        if (g_ascii_iscntrl(*at))
            *at = '?';
    }
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    terminal_clear_progress();
    fprintf(stderr, "pendulum: %s\n", valid);
}

void terminal_warn_unreliable(const char *subject, double energy_error)
{
    terminal_message("warning: %s is unreliable: its energy error reached %.3g%%, past %g%%; "
                     "use --method taylor, or a smaller --dt or --tolerance",
                     subject, 100 * energy_error, 100 * UNRELIABLE_ENERGY_ERROR);
}

void terminal_begin_progress(const char *output_path)
{
    bar.enabled = isatty(STDERR_FILENO) && (output_path || !isatty(STDOUT_FILENO)) &&
                  g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    bar.start = g_get_monotonic_time();
    bar.next_redraw = bar.start + FIRST_DELAY;
}

void terminal_begin_work(const char *output_path)
{
    interrupt_defer_for_output(output_path);
    terminal_begin_progress(output_path);
}

static char *describe_time_left(double fraction, gint64 now)
{
    double seconds = (double)(now - bar.start) / G_USEC_PER_SEC * (1 - fraction) / fraction;
    if (seconds < 100)
        return g_strdup_printf("%.0f s left", seconds);
    if (seconds < 6000)
        return g_strdup_printf("%.0f min left", seconds / 60);
    return seconds < 1e7 ? g_strdup_printf("%.0f h left", seconds / 3600) : g_strdup("");
}

static void draw_bar(double fraction)
{
    if (!bar.enabled)
        return;
    gint64 now = g_get_monotonic_time();
    if (now < bar.next_redraw)
        return;
    bar.next_redraw = now + REDRAW_INTERVAL;
    bar.visible = TRUE;

    fraction = CLAMP(fraction, 1e-12, 1);
    g_autofree char *filled = g_strnfill((gsize)(fraction * BAR_WIDTH), '#');
    g_autofree char *time_left = describe_time_left(fraction, now);
    fprintf(stderr, "\r[%-*s] %3d%%  %s\033[K", BAR_WIDTH, filled, (int)(100 * fraction),
            time_left);
}

void terminal_clear_progress(void)
{
    if (bar.visible)
        fputs("\r\033[K", stderr);
    bar.visible = FALSE;
}

static gboolean on_progress(double fraction, gpointer unused)
{
    draw_bar(fraction);
    return !interrupt_arrived();
}

static void on_message(const char *text, gpointer unused)
{
    terminal_message("%s", text);
}

const Monitor TERMINAL_MONITOR = {on_progress, on_message};
