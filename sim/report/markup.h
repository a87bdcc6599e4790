/* Putting text into the page so that it stays text, and stays within a size. */
#pragma once

#include "base/sweep.h"

/* Bytes of the page that a name, and a sentence, may take. */
enum { NAME_BYTES = 500, SENTENCE_BYTES = 2000 };

/* For content or a quoted attribute. What does not fit in `most` bytes becomes an ellipsis, and gives false.
 */
bool markup_add_text(Text *out, const char *text, size_t most);

/* Likewise, as a quoted JSON string that cannot end its script element. */
void markup_add_json(Text *out, const char *text, size_t most);

void markup_add_base64(Text *out, const Text *bytes);
size_t markup_base64_length(const Text *bytes);

/* A link that shows the cell's distributions. */
void markup_add_cell_link(Text *out, uint64_t cell);
