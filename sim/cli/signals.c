#include "cli/signals.h"

#include "base/clock.h"
#include "base/memory.h"

#include <signal.h>
#include <stdbool.h>

static const int CAUGHT[] = {SIGINT, SIGTERM, SIGHUP};

static struct sigaction earlier[COUNT_OF(CAUGHT)], earlier_pipe;
static atomic_int stop;
static atomic_llong first_milliseconds;

atomic_int *signals_stop_flag(void) { return &stop; }

/* timeout(1) and job schedulers send one signal twice in an instant, so only a later one means "now". */
static void on_signal(int number) {
    long long now = (long long)(1000 * clock_seconds()), first = 0;
    if (atomic_compare_exchange_strong(&first_milliseconds, &first, now)) {
        stop = number;
    } else if (now - first >= 1000) {
        signal(number, SIG_DFL);
        raise(number);
    }
}

void signals_catch(void) {
    struct sigaction catching = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < COUNT_OF(CAUGHT); i++) {
        sigaction(CAUGHT[i], NULL, &earlier[i]);
        bool is_under_nohup = CAUGHT[i] == SIGHUP && earlier[i].sa_handler == SIG_IGN;
        if (!is_under_nohup) sigaction(CAUGHT[i], &catching, NULL);
    }
    /* Ctrl-C also ends the `tee` that takes the progress lines, which must not end us before the save. */
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = SIG_IGN}, &earlier_pipe);
}

void signals_release(void) {
    for (size_t i = 0; i < COUNT_OF(CAUGHT); i++) sigaction(CAUGHT[i], &earlier[i], NULL);
    sigaction(SIGPIPE, &earlier_pipe, NULL);
}
