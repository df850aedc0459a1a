#include "cli/interrupt.h"
#include "store/output.h"

#include <signal.h>
#include <stdatomic.h>
#include <time.h>

/* µs. `timeout` and launchers signal a program and then its group, which is one request. */
static const gint64 SAME_REQUEST = 500000;

static atomic_int arrived;
static _Atomic gint64 arrival_time;

static void raise_default(int number)
{
    signal(number, SIG_DFL);
    raise(number);
}

static void record_signal(int number)
{
    struct timespec clock;
    clock_gettime(CLOCK_MONOTONIC, &clock);
    gint64 now = (gint64)clock.tv_sec * G_USEC_PER_SEC + clock.tv_nsec / 1000, first = 0;
    if (atomic_compare_exchange_strong(&arrival_time, &first, now))
        arrived = number;
    else if (now - first > SAME_REQUEST)
        raise_default(number);
}

void interrupt_defer_for_output(const char *output_path)
{
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};
    if (output_is_stream(output_path))
        return;

    struct sigaction action = {.sa_handler = record_signal, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNALS); i++) {
        struct sigaction old;
        if (sigaction(SIGNALS[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaction(SIGNALS[i], &action, NULL);
    }
}

gboolean interrupt_arrived(void)
{
    return arrived != 0;
}

void interrupt_resume(void)
{
    if (arrived)
        raise_default(arrived);
}
