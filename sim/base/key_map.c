#include "base/key_map.h"

#include "base/memory.h"

#include <stdlib.h>
#include <xxhash.h>

enum { FIRST_CAPACITY = 1024 };

typedef struct KeyEntry {
    Key key;
    void *value;
} KeyEntry;

static KeyEntry *entry_for(const KeyMap *map, Key key) {
    for (size_t at = XXH3_64bits(&key, sizeof key);; at++) {
        KeyEntry *entry = &map->entries[at & (map->capacity - 1)];
        if (!entry->value || (entry->key.low == key.low && entry->key.high == key.high)) return entry;
    }
}

void *key_map_get(const KeyMap *map, Key key) { return map->count ? entry_for(map, key)->value : NULL; }

static void grow(KeyMap *map) {
    KeyMap old = *map;
    map->capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
    map->entries = memory_zeroed(map->capacity, sizeof *map->entries);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].value) *entry_for(map, old.entries[i].key) = old.entries[i];
    free(old.entries);
}

void key_map_add(KeyMap *map, Key key, void *value) {
    if (4 * map->count >= 3 * map->capacity) grow(map);
    *entry_for(map, key) = (KeyEntry){key, value};
    map->count++;
}

void key_map_free(KeyMap *map) {
    free(map->entries);
    *map = (KeyMap){0};
}
