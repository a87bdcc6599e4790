#include "cli/progress.h"

#include "base/clock.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { WIDEST_BAR = 40, USUAL_COLUMNS = 80, COLUMNS_BESIDE_BAR = 46 };

/* In a log, the lines thin out as the run goes on: a night makes about a hundred. */
static const double QUIET_SECONDS = 0.25, FEWEST_LOG_SECONDS = 5, MOST_LOG_SECONDS = 300;

static const char *const PHASE_NAMES[] = {"Checking", "Simulating", "Writing", "Weighing feats"};

Progress progress_begin(double share_done) {
    const char *terminal = getenv("TERM");
    double now = clock_seconds();
    return (Progress){.is_terminal = isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0),
                      .phase = PHASE_SIMULATING,
                      .start = now,
                      .start_share = share_done,
                      .last_line = now};
}

static int terminal_columns(void) {
    struct winsize size;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : USUAL_COLUMNS;
}

static void add_bar(Text *line, double share_done, int width) {
    if (width > WIDEST_BAR) width = WIDEST_BAR;
    if (width <= 0) return;
    text_add(line, " [");
    for (int i = 0; i < width; i++) text_add_char(line, i < (int)(share_done * width) ? '#' : '.');
    text_add_char(line, ']');
}

static bool is_due(const Progress *progress, double now) {
    if (progress->is_terminal) return progress->is_drawn || now - progress->start >= QUIET_SECONDS;
    /* A check is long only by surprise, so its first line comes soon. */
    if (progress->phase == PHASE_CHECKING && progress->last_line == progress->start)
        return now - progress->start >= 1;
    return now - progress->last_line >=
           fmin(fmax((now - progress->start) / 4, FEWEST_LOG_SECONDS), MOST_LOG_SECONDS);
}

void progress_show(void *context, RunPhase phase, double share_done) {
    Progress *progress = context;
    double now = clock_seconds();
    if (phase != progress->phase) {
        progress->phase = phase;
        progress->start = now;
        progress->start_share = share_done;
    }
    if (!is_due(progress, now)) return;
    progress->last_line = now;

    Text line = {0};
    int columns = progress->is_terminal ? terminal_columns() : 0;
    text_add(&line, PHASE_NAMES[phase]);
    add_bar(&line, share_done, columns - COLUMNS_BESIDE_BAR);
    text_printf(&line, " %.1f%%", floor(1000 * share_done) / 10);
    double gained = share_done - progress->start_share;
    if (gained > 0)
        text_printf(&line, ", about %s left",
                    duration_text((now - progress->start) * (1 - share_done) / gained).text);
    if (progress->is_terminal)
        fprintf(stderr, "\r%.*s\033[K", columns - 1, line.data);
    else
        fprintf(stderr, "%s\n", line.data);
    progress->is_drawn = progress->is_terminal;
    text_free(&line);
}

void progress_clear(Progress *progress) {
    if (progress->is_drawn) fputs("\r\033[K", stderr);
    progress->is_drawn = false;
}
