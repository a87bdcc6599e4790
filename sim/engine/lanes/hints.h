/* What the column executor can spare itself at each instruction, from the temporaries that are read later and
 * the lengths of blocks. */
#pragma once

#include "base/memory.h"
#include "fight/program.h"

typedef enum {
    PLAY_ALONE,
    PLAY_WITH_IF,  /* arithmetic whose result only the next instruction reads, as its test */
    PLAY_WITH_SET, /* or as its value */
    PLAY_NOT       /* it changes nothing that is read */
} Manner;

typedef struct {
    uint8_t manner;
    uint8_t spent;   /* a bit for each of the first operands that is a temporary and is not read again */
    uint16_t passes; /* of an IF: about how many its block makes over a column; or 0 for no subset */
} Hint;

enum { TRACKED_TEMPORARIES = 64 };

typedef struct {
    Hint *of;          /* by instruction */
    uint64_t *is_read; /* at each END, a bit for each of the first temporaries that is read after it */
    uint8_t *bits;     /* by register: its bit there, or TRACKED_TEMPORARIES */
    bool *is_pool;     /* by register */
} Hints;

Hints hints_for(const Program *program, Arena *arena);

/* Whether anything may read the register's value after that END. */
static inline bool hints_is_read_after(const Hints *hints, int32_t end, Operand operand) {
    return hints->bits[operand] == TRACKED_TEMPORARIES || hints->is_read[end] >> hints->bits[operand] & 1;
}
