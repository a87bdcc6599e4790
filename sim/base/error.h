/* Errors travel up with a message and the exit status that they earn. Only cli/ prints them. */
#pragma once

#include <stdbool.h>

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

enum { EXIT_DONE, EXIT_MISSED, EXIT_BAD_INPUT, EXIT_FAILED, EXIT_OUT_OF_TIME };

typedef struct {
    int status;
    bool has_place; /* the message begins with file:line:column */
    char message[2048];
} Error;

void error_set(Error *error, int status, const char *format, ...) PRINTF_LIKE(3);
void error_append(Error *error, const char *format, ...) PRINTF_LIKE(2);

/* For `return error_input(...)`. A function, so that a call whose value is dropped draws no warning. */
static inline bool error_false(void) { return false; }
#define error_input(error, ...) (error_set(error, EXIT_BAD_INPUT, __VA_ARGS__), error_false())
#define error_failed(error, ...) (error_set(error, EXIT_FAILED, __VA_ARGS__), error_false())
