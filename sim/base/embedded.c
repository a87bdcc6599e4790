#include "base/embedded.h"

#include <string.h>

const char *embedded_text(const char *path) {
    for (const EmbeddedFile *file = EMBEDDED_FILES; file->path; file++)
        if (strcmp(file->path, path) == 0) return file->text;
    return NULL;
}
