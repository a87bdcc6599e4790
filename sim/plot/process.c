#include "plot/process.h"

#include <errno.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STREAMS = 3 }; /* indexed as its standard input, output and error */

static void hang_up(struct pollfd *stream) {
    if (stream->fd >= 0) close(stream->fd);
    stream->fd = -1;
}

/* Sockets, not pipes: they can be written without risking SIGPIPE. Gives 0, or an errno. */
static int start(char *const *argv, struct pollfd streams[STREAMS], pid_t *child) {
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
    if (opened == STREAMS) cause = posix_spawnp(child, argv[0], &actions, NULL, argv, environ);
    while (opened > 0) close(theirs[--opened]);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

static bool worth_retrying(ssize_t result) { return result < 0 && (errno == EINTR || errno == EAGAIN); }

static void feed(struct pollfd *stream, const Text *input, size_t *sent) {
    ssize_t length =
        send(stream->fd, text_string(input) + *sent, input->length - *sent, MSG_NOSIGNAL | MSG_DONTWAIT);
    if (worth_retrying(length)) return;
    if (length > 0) *sent += (size_t)length;
    if (length < 0 || *sent == input->length) hang_up(stream);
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
static void converse(struct pollfd streams[STREAMS], const Text *input, Text *output, Text *complaints) {
    size_t sent = 0;
    while (streams[STDOUT_FILENO].fd >= 0 || streams[STDERR_FILENO].fd >= 0) {
        int ready = poll(streams, STREAMS, -1);
        if (worth_retrying(ready)) continue;
        if (ready < 0) return;
        if (streams[STDIN_FILENO].revents) feed(&streams[STDIN_FILENO], input, &sent);
        if (streams[STDOUT_FILENO].revents) drain(&streams[STDOUT_FILENO], output);
        if (streams[STDERR_FILENO].revents) drain(&streams[STDERR_FILENO], complaints);
    }
}

Ending process_run(char *const *argv, const Text *input, Text *output, Text *complaints) {
    struct pollfd streams[STREAMS] = {{-1, POLLOUT}, {-1, POLLIN}, {-1, POLLIN}};
    pid_t child = 0;
    Ending ending = {start(argv, streams, &child)};
    if (ending.cause == 0) converse(streams, input, output, complaints);
    for (int i = 0; i < STREAMS; i++) hang_up(&streams[i]);
    while (ending.cause == 0 && waitpid(child, &ending.status, 0) < 0 && errno == EINTR) continue;
    return ending;
}
