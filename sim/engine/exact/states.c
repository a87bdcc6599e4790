#include "engine/exact/states.h"

#include "base/memory.h"
#include "scalar.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_INDEX_SIZE = 256 };

static void size_index(States *states, size_t size) {
    states->index = memory_reserve(states->index, &states->index_capacity, size, sizeof *states->index);
    states->index_size = size;
    memset(states->index, 0, size * sizeof *states->index);
}

void states_begin(States *states, const kt_side *defenders) {
    states->defenders = defenders;
    states->count = 0;
    states->width = 1;
    for (int32_t m = 0; m < defenders->member_count; m++)
        states->width += (size_t)slot_count(&defenders->members[m]);
    size_index(states, FIRST_INDEX_SIZE);
}

void states_free(States *states) {
    free(states->keys);
    free(states->index);
}

size_t states_bytes(const States *states) {
    return states->count * states->width * sizeof *states->keys + states->index_size * sizeof *states->index;
}

static kt_amount *pack_fighter(const kt_fighter *fighter, kt_amount *key) {
    const kt_combatant *combatant = fighter->combatant;
    int32_t count = slot_count(combatant);
    if (fighter->slots[SLOT_OUT] != KT_STANDING) {
        memset(key, 0, (size_t)count * sizeof *key);
        key[SLOT_OUT] = KT_KILLED;
        key[slot_left(combatant->vital_layer)] = fighter->slots[slot_left(combatant->vital_layer)];
        return key + count;
    }
    for (int32_t slot = 0; slot < count; slot++) key[slot] = fighter->slots[slot];
    /* A full pool has nothing to wait for, and the damage that lowers it restarts its timer. */
    for (int32_t i = 0; i < combatant->layer_count; i++)
        if (key[slot_left(i)] == combatant->layers[i].size && !combatant->layers[i].regen_overflow)
            key[slot_timer(combatant, i)] = 0;
    return key + count;
}

static bool keys_equal(const kt_amount *a, const kt_amount *b, size_t width) {
    kt_amount difference = 0;
    for (size_t i = 0; i < width; i++) difference |= a[i] ^ b[i];
    return difference == 0;
}

static uint32_t *find(const States *states, const kt_amount *key) {
    uint64_t hash = 0;
    for (size_t i = 0; i < states->width; i++) hash = (hash << 11 | hash >> 53) + (uint64_t)key[i];
    hash = (hash ^ hash >> 31) * UINT64_C(0x9e3779b97f4a7c15);
    for (size_t at = (size_t)((hash ^ hash >> 29) * UINT64_C(0xbf58476d1ce4e5b9) >> 32);; at++) {
        uint32_t *entry = &states->index[at & (states->index_size - 1)];
        if (!*entry || keys_equal(states->keys + (*entry - 1) * states->width, key, states->width))
            return entry;
    }
}

uint32_t states_number(States *states, const Situation *situation) {
    if ((states->count + 1) * states->width > states->key_capacity)
        states->keys = memory_reserve(states->keys, &states->key_capacity,
                                      (states->count + 1) * states->width, sizeof *states->keys);
    kt_amount *key = states->keys + states->count * states->width, *next = key;
    for (int32_t m = 0; m < states->defenders->member_count; m++)
        next = pack_fighter(&situation->fighters[m], next);
    *next = (kt_amount)situation->rolled << 32 | situation->picked;

    uint32_t *entry = find(states, key);
    if (*entry) return *entry - 1;
    *entry = (uint32_t)++states->count;
    if (states->count * 4 > states->index_size) {
        size_index(states, states->index_size * 4);
        for (size_t i = 0; i < states->count; i++)
            *find(states, states->keys + i * states->width) = (uint32_t)i + 1;
    }
    return (uint32_t)states->count - 1;
}

void states_unpack(const States *states, uint32_t number, Situation *situation) {
    const kt_amount *key = states->keys + number * states->width;
    for (int32_t m = 0; m < states->defenders->member_count; m++) {
        size_t count = (size_t)slot_count(&states->defenders->members[m]);
        memcpy(situation->fighters[m].slots, key, count * sizeof *key);
        key += count;
    }
    situation->picked = (uint32_t)*key;
    situation->rolled = (uint32_t)(*key >> 32);
}
