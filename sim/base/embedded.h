/* Files built into the program: configs/rulesets/, configs/starters/, and sim's own .css and .js. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *path; /* in the repository, such as configs/rulesets/NAME.yaml */
    const char *text;
} EmbeddedFile;

extern const EmbeddedFile EMBEDDED_FILES[]; /* sorted by path; a NULL path ends it */

const char *embedded_text(const char *path); /* or NULL */
