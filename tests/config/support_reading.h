/* Reads text as a file called `f`, and shows the tree on one line: {a: [1, 2], b: ~}. */
#pragma once

#include "config/read.h"
#include "support/program.h"

/* The tree, or the error's message. The CSV columns are dice, source, ap and hit_chance. */
const char *read_as_yaml(const char *text);
const char *read_as_csv(const char *text);

Node *yaml_tree(const char *text); /* fails the test if it is refused */
const char *show_tree(const Node *node);
const char *repeated(const char *part, size_t times);

typedef struct {
    const char *text, *expected;
} Reading;

/* Each text gives exactly that tree. */
void assert_trees(const char *(*read)(const char *), const Reading *readings, size_t count);

/* Each text gives a message that starts with `f:` and then what is expected. */
void assert_refusals(const char *(*read)(const char *), const Reading *readings, size_t count);

#define READINGS(...) (const Reading[]){__VA_ARGS__}, COUNT_OF(((const Reading[]){__VA_ARGS__}))
