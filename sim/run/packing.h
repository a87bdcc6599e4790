/* Numbers and strings as bytes that read the same on every machine, for the journal and for MPI. */
#pragma once

#include "base/memory.h"
#include "base/text.h"

/* Seven bits a byte, lowest first; the top bit says that more follow. */
void pack_number(Text *out, uint64_t number);
void pack_string(Text *out, const char *string); /* its length, then its bytes */

/* A read that fails sets `failed` and gives 0 or "", so callers check once, at the end. */
typedef struct {
    const uint8_t *at, *end;
    bool failed;
} Unpacker;

Unpacker unpacker_over(const Text *bytes);
uint64_t unpack_number(Unpacker *in, uint64_t most);
const char *unpack_string(Unpacker *in, Arena *arena);
