/* Which characters the installed fonts can draw. For any other, gnuplot's PNG and PDF terminals draw a box so
 * large that it covers the chart. */
#pragma once

#include "base/memory.h"

#include <stdbool.h>
#include <stdint.h>

/* Start from zero. The fonts are listed only once some text needs it. */
typedef struct {
    uint8_t *bits; /* one for each character */
} Glyphs;

/* Gives `text` itself if all of it can be drawn, and otherwise a copy with a ? for each missing character. */
const char *glyphs_substitute(Glyphs *glyphs, Arena *arena, const char *text);
void glyphs_free(Glyphs *glyphs);
