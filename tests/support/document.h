/* Follows a Markdown page as a reader would, in the test's scratch folder, with `killtime` on PATH and the
 * repository's configs/ at hand. Each fenced block says in its opening line what it is:
 *
 *   ```yaml file=NAME      is saved as NAME, in any language; `append=NAME` adds it to the file's end
 *   ```sh                  is run by bash, and must succeed
 *   ```console             has commands after `$ `, each followed by what it prints
 *   ```console exit=2      its last command must end so; from 2 up, what is quoted is standard error
 *   ```text unchecked      is passed over, in any language. Any other block fails the test.
 *
 * Quoted output must match from its first line to its last. A line of `...` stands for any lines, and `...`
 * within a line for any text. A command that is quoted with no output may print anything. */
#pragma once

#include "support/program.h"

/* Fails the test at the first block that does not hold. Gives how many commands were run. */
size_t follow_document(const char *path_in_repository);

/* The same, with what does not hold as the result; NULL if all does. */
const char *document_fault(const char *markdown, size_t *commands);
