#include "run/packing.h"

#include <string.h>

void pack_number(Text *out, uint64_t number) {
    for (; number >= 0x80; number >>= 7) text_add_char(out, (char)(number | 0x80));
    text_add_char(out, (char)number);
}

void pack_string(Text *out, const char *string) {
    pack_number(out, strlen(string));
    text_add(out, string);
}

Unpacker unpacker_over(const Text *bytes) {
    const uint8_t *first = (const uint8_t *)text_string(bytes);
    return (Unpacker){first, first + bytes->length};
}

uint64_t unpack_number(Unpacker *in, uint64_t most) {
    uint64_t number = 0;
    for (int shift = 0; !in->failed && shift < 64 && in->at < in->end; shift += 7) {
        uint8_t byte = *in->at++;
        number |= (uint64_t)(byte & 0x7f) << shift;
        if (number > most) break;
        if (byte < 0x80) return number;
    }
    in->failed = true;
    return 0;
}

const char *unpack_string(Unpacker *in, Arena *arena) {
    uint64_t length = unpack_number(in, UINT32_MAX);
    in->failed |= length > (uint64_t)(in->end - in->at);
    if (in->failed) return "";
    in->at += length;
    return arena_text(arena, (const char *)in->at - length, length);
}
