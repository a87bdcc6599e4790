/* Saves edited text as its file was saved. */
#pragma once

#include "base/text.h"

/* Appends `edited` in the encoding and with the line ends of `original`, the bytes that were read as
 * `decoded`. Lines that have not changed keep their very bytes. Where that cannot be done, it is plain UTF-8.
 */
void encode_like(const Text *original, const char *decoded, const char *edited, Text *out);
