/* Saves edited text as its file was saved. */
#pragma once

#include "base/text.h"

/* Appends `edited`, which is a Source's text, in the encoding and with the line ends of the file `original`.
 * Lines that have not changed keep their very bytes. Where that cannot be done, it is plain UTF-8. */
void encode_like(const Text *original, const char *edited, Text *out);
