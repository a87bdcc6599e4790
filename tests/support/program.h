/* Runs the built program as a user would. Criterion gives each test its own process, and these give it its
 * own scratch folder as the working directory. All that they return lasts until the test ends. */
#pragma once

#include "base/memory.h"

#include <criterion/criterion.h>

typedef struct {
    int status; /* 128 + the signal if it was killed */
    const char *out, *err;
} Ran;

Arena *test_arena(void);
#define test_printf(...) arena_printf(test_arena(), __VA_ARGS__)

void enter_scratch(void); /* the functions below call it */
const char *repository_path(const char *relative);
const char *build_path(const char *relative);
void write_file(const char *path, const char *text);
const char *read_file(const char *path);

/* `argv` ends with NULL, and its first word is looked up on PATH. No shell is involved. */
Ran run_command(const char *const *argv);
#define RUN(...) run_command((const char *const[]){__VA_ARGS__, NULL})
#define KILLTIME(...) RUN(build_path("killtime"), __VA_ARGS__)

/* Each fails the test, showing what was printed. assert_ok gives standard output. */
const char *assert_ok(Ran ran);
void assert_status(Ran ran, int status);
void assert_contains(const char *text, const char *part);

/* CSV as `export` writes it. Rows count from 0 after the header. An empty field's number is NaN. */
size_t csv_rows(const char *csv);
const char *csv_field(const char *csv, size_t row, const char *column);
double csv_number(const char *csv, size_t row, const char *column);
