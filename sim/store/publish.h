/* For store/ alone. */
#pragma once

#include "base/text.h"

/* Publishes `temporary` as `path`. Unless what is there `is_same`, it is kept under a new name, which is
 * appended to `moved_to`. */
bool publish_keeping_earlier(const char *temporary, const char *path, bool is_same, Text *moved_to,
                             Error *error);
