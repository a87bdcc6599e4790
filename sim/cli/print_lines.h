#pragma once

#include "base/text.h"

/* Prints lines that hold users' text, with control characters made harmless. */
void print_lines(const Text *lines);
