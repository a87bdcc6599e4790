/* The man page and bash completion, from the tables that drive parsing and --help. */
#pragma once

#include "cli/command.h"

void manual_write_page(Text *out);
void manual_write_completion(Text *out);
