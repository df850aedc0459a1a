#include "interrupt.h"
#include "failure.h"
#include "output.h"

#include <signal.h>
#include <stdatomic.h>

static atomic_int arrived;

static void note_signal(int number)
{
    arrived = number;
}

void interrupt_defer_for_output(const char *output_path)
{
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};
    if (output_is_stream(output_path))
        return;

    struct sigaction note = {.sa_handler = note_signal, .sa_flags = SA_RESETHAND | SA_RESTART};
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNALS); i++) {
        struct sigaction old;
        if (sigaction(SIGNALS[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaction(SIGNALS[i], &note, NULL);
    }
}

gboolean interrupt_arrived(void)
{
    return arrived != 0;
}

gboolean interrupt_check(GError **error)
{
    return !arrived || fail(error, FAILURE_FAILED, "interrupted; the output was not written");
}

void interrupt_resume(void)
{
    if (arrived)
        raise(arrived);
}
