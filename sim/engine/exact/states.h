/* The different states that the defenders of an exchange reach, numbered as they are found. */
#pragma once

#include "killtime.h"

/* A state, unpacked. The last two are 0 except part-way through a shot. */
typedef struct {
    kt_fighter fighters[KT_MAX_MEMBERS];
    uint32_t picked; /* its targets not yet struck */
    uint32_t rolled; /* its outcome, or the stretch of luck that an area attack's damage roll fell in */
} Situation;

/* Start from zero. Its memory is kept from one cell to the next. */
typedef struct {
    const kt_side *defenders;
    size_t width, count; /* numbers in a state; states */
    kt_amount *keys;
    uint32_t *index; /* open addressing; 1 + a state's number */
    size_t key_capacity, index_capacity, index_size;
} States;

void states_begin(States *states, const kt_side *defenders);
void states_free(States *states);
size_t states_bytes(const States *states);

/* Situations that differ only in what can no longer matter get one number. */
uint32_t states_number(States *states, const Situation *situation);

static inline bool states_is_mid_shot(const States *states, uint32_t number) {
    return states->keys[(number + 1) * states->width - 1] != 0;
}

/* `situation` must already hold fighters of these defenders. */
void states_unpack(const States *states, uint32_t number, Situation *situation);
