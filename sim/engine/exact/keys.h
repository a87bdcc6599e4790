/* Numbers lists of words as they are met. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Start from zero. Its memory is kept from one cell to the next. */
typedef struct {
    uint64_t *words;
    uint32_t *starts; /* of each key, and then the end of the last */
    uint32_t *index;  /* open addressing; 1 + a key's number */
    size_t width;     /* of every key, which spares a look at `starts`; or KEYS_OF_ANY_WIDTH */
    size_t count, word_capacity, start_capacity, index_capacity, index_size;
} Keys;

enum { KEYS_OF_ANY_WIDTH = 0 };

void keys_clear(Keys *keys, size_t width); /* before first use too */
void keys_free(Keys *keys);
size_t keys_bytes(const Keys *keys);

/* Room to write a key of at most that many words in, and then its number. */
uint64_t *keys_draft(Keys *keys, size_t most);
uint32_t keys_number(Keys *keys, size_t length);

static inline const uint64_t *keys_at(const Keys *keys, uint32_t number) {
    return keys->words + keys->starts[number];
}
