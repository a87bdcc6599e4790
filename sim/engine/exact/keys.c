#include "engine/exact/keys.h"

#include "base/memory.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_INDEX_SIZE = 64 };

static void size_index(Keys *keys, size_t size) {
    keys->index = memory_reserve(keys->index, &keys->index_capacity, size, sizeof *keys->index);
    keys->index_size = size;
    memset(keys->index, 0, size * sizeof *keys->index);
}

void keys_clear(Keys *keys, size_t width) {
    keys->width = width;
    keys->count = 0;
    keys->starts = memory_reserve(keys->starts, &keys->start_capacity, 2, sizeof *keys->starts);
    keys->starts[0] = 0;
    size_index(keys, FIRST_INDEX_SIZE);
}

void keys_free(Keys *keys) {
    free(keys->words);
    free(keys->starts);
    free(keys->index);
}

size_t keys_bytes(const Keys *keys) {
    return keys->starts[keys->count] * sizeof *keys->words +
           (keys->count + keys->index_size) * sizeof(uint32_t);
}

uint64_t *keys_draft(Keys *keys, size_t most) {
    size_t start = keys->starts[keys->count];
    if (start + most > keys->word_capacity)
        keys->words = memory_reserve(keys->words, &keys->word_capacity, start + most, sizeof *keys->words);
    return keys->words + start;
}

static inline bool holds(const Keys *keys, uint32_t number, const uint64_t *key, size_t length) {
    if (!keys->width && keys->starts[number + 1] - keys->starts[number] != length) return false;
    const uint64_t *own = keys->width ? keys->words + number * length : keys_at(keys, number);
    for (size_t i = 0; i < length; i++)
        if (own[i] != key[i]) return false;
    return true;
}

static inline uint32_t *find(const Keys *keys, const uint64_t *key, size_t length) {
    uint64_t hash = 0;
    for (size_t i = 0; i < length; i++) hash = ((hash ^ hash >> 29) + key[i]) * UINT64_C(0x9e3779b97f4a7c15);
    for (size_t at = (size_t)((hash ^ hash >> 31) * UINT64_C(0xbf58476d1ce4e5b9) >> 32);; at++) {
        uint32_t *entry = &keys->index[at & (keys->index_size - 1)];
        if (!*entry || holds(keys, *entry - 1, key, length)) return entry;
    }
}

static uint32_t add(Keys *keys, uint32_t *entry, size_t length) {
    uint32_t start = keys->starts[keys->count];
    *entry = (uint32_t)++keys->count;
    if (keys->count == keys->start_capacity)
        keys->starts =
            memory_reserve(keys->starts, &keys->start_capacity, keys->count + 1, sizeof *keys->starts);
    keys->starts[keys->count] = start + (uint32_t)length;
    if (keys->count * 3 > keys->index_size) {
        size_index(keys, keys->index_size * 4);
        for (uint32_t i = 0; i < keys->count; i++)
            *find(keys, keys_at(keys, i), keys->starts[i + 1] - keys->starts[i]) = i + 1;
    }
    return (uint32_t)keys->count - 1;
}

uint32_t keys_number(Keys *keys, size_t length) {
    const uint64_t *key = keys_at(keys, (uint32_t)keys->count);
    /* Most states are one word, for which the search needs no inner loops. */
    uint32_t *entry = keys->width == 1 ? find(keys, key, 1) : find(keys, key, length);
    return *entry ? *entry - 1 : add(keys, entry, length);
}
