/* A machine's registers as a key. Those that can no longer matter are left out, so that states merge. */
#pragma once

#include "base/memory.h"
#include "fight/machine.h"

/* Where one register lies in a key. */
typedef struct {
    Operand operand;
    uint32_t word, shift;
    uint64_t mask;
    kt_amount least;
} Field;

/* A register that is as good as `first` while another holds `value`. */
typedef struct {
    Operand operand, other;
    kt_amount first, value;
} Lapse;

typedef struct {
    size_t count;
    Operand *operands;
} OperandList;

typedef struct {
    const Program *program;
    Arena *arena;
    Field *fields; /* the state, and then what lasts within a phase */
    size_t state_fields, field_count, state_words, word_count;
    Lapse *lapses;
    size_t lapse_count;
    OperandList temporaries;
    OperandList **live; /* by instruction, once asked for: the temporaries that are still to be read there */
    uint64_t work;      /* spent on those */
} StateLayout;

StateLayout states_lay_out(const Program *program, Arena *arena);

/* A state lies between phases, and takes `state_words`. Packing may change the machine's registers. */
void states_pack(const StateLayout *layout, Machine *machine, uint64_t *key);
void states_unpack(const StateLayout *layout, const uint64_t *key, Machine *machine);
static inline bool states_has_ended(const uint64_t *key) { return key[0] & 1; }

/* A halfway state is that of a machine that waits for a roll. Packing gives its length. */
size_t states_halfway_words(const StateLayout *layout);
size_t states_pack_halfway(StateLayout *layout, const Machine *machine, uint64_t *key);
void states_unpack_halfway(StateLayout *layout, const uint64_t *key, Machine *machine);
