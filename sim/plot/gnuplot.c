#include "plot/gnuplot.h"

#include <errno.h>
#include <poll.h>
#include <spawn.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STREAMS = 3 }; /* indexed as its standard input, output and error */

static void hang_up(struct pollfd *stream) {
    if (stream->fd >= 0) close(stream->fd);
    stream->fd = -1;
}

/* Sockets, not pipes: they can be written without risking SIGPIPE. Gives 0, or an errno. */
static int start(struct pollfd streams[STREAMS], pid_t *child) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int theirs[STREAMS], opened = 0, cause = 0;
    for (int ends[2]; opened < STREAMS; opened++) {
        if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
            cause = errno;
            break;
        }
        streams[opened].fd = ends[0];
        theirs[opened] = ends[1];
        posix_spawn_file_actions_adddup2(&actions, ends[1], opened);
    }
    char *const argv[] = {"gnuplot", "-d", NULL}; /* -d skips the user's start-up file */
    if (opened == STREAMS) cause = posix_spawnp(child, argv[0], &actions, NULL, argv, environ);
    while (opened > 0) close(theirs[--opened]);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

static bool worth_retrying(ssize_t result) { return result < 0 && (errno == EINTR || errno == EAGAIN); }

static void feed(struct pollfd *stream, const Text *script, size_t *sent) {
    ssize_t length =
        send(stream->fd, text_string(script) + *sent, script->length - *sent, MSG_NOSIGNAL | MSG_DONTWAIT);
    if (worth_retrying(length)) return;
    if (length > 0) *sent += (size_t)length;
    if (length < 0 || *sent == script->length) hang_up(stream);
}

static void drain(struct pollfd *stream, Text *into) {
    char buffer[1 << 15];
    ssize_t length = read(stream->fd, buffer, sizeof buffer);
    if (length > 0)
        text_add_bytes(into, buffer, (size_t)length);
    else if (!worth_retrying(length))
        hang_up(stream);
}

/* Writes and reads by turns, since either side blocks once a buffer is full. */
static void converse(struct pollfd streams[STREAMS], const Text *script, Text *output, Text *complaints) {
    size_t sent = 0;
    while (streams[STDOUT_FILENO].fd >= 0 || streams[STDERR_FILENO].fd >= 0) {
        int ready = poll(streams, STREAMS, -1);
        if (worth_retrying(ready)) continue;
        if (ready < 0) return;
        if (streams[STDIN_FILENO].revents) feed(&streams[STDIN_FILENO], script, &sent);
        if (streams[STDOUT_FILENO].revents) drain(&streams[STDOUT_FILENO], output);
        if (streams[STDERR_FILENO].revents) drain(&streams[STDERR_FILENO], complaints);
    }
}

/* gnuplot echoes the command that failed; the cause comes last. */
static const char *last_line(Text *text) {
    while (text->length > 0 && text->data[text->length - 1] == '\n') text->data[--text->length] = '\0';
    const char *all = text_string(text), *newline = strrchr(all, '\n'), *line = newline ? newline + 1 : all;
    return line + strspn(line, " \t");
}

static bool await(pid_t child, Text *complaints, Error *error) {
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    if (WIFSIGNALED(status))
        return error_failed(error, "cannot draw charts: gnuplot was stopped by signal %d", WTERMSIG(status));
    if (WEXITSTATUS(status) == 0) return true;
    return error_failed(error, "cannot draw charts: gnuplot failed with status %d%s%.500s",
                        WEXITSTATUS(status), complaints->length ? ": " : "", last_line(complaints));
}

bool gnuplot_run(const Text *script, Text *output, Error *error) {
    struct pollfd streams[STREAMS] = {{-1, POLLOUT}, {-1, POLLIN}, {-1, POLLIN}};
    Text complaints = {0};
    pid_t child = 0;
    int cause = start(streams, &child);
    if (cause == 0) converse(streams, script, output, &complaints);
    for (int i = 0; i < STREAMS; i++) hang_up(&streams[i]);

    bool ok = cause == 0 && await(child, &complaints, error);
    if (cause == ENOENT)
        error_failed(error, "cannot draw charts: gnuplot is not installed.\n"
                            "Install it with `sudo apt install gnuplot-nox` (Debian, Ubuntu) or "
                            "`sudo dnf install gnuplot` (Fedora).\n"
                            "Then `killtime plot RESULTS` draws the charts without running again.");
    else if (cause != 0)
        error_failed(error, "cannot draw charts: cannot start gnuplot: %s", strerror(cause));
    text_free(&complaints);
    return ok;
}
