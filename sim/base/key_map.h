/* A hash table from pairs of numbers to pointers. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t low, high;
} Key;

/* Start from zero. */
typedef struct {
    struct KeyEntry *entries;
    size_t count, capacity;
} KeyMap;

void *key_map_get(const KeyMap *map, Key key);       /* or NULL */
void key_map_add(KeyMap *map, Key key, void *value); /* a new key, and a value that is not NULL */
void key_map_free(KeyMap *map);
