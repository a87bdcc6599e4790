/* What the column executor can spare itself at each instruction, from the temporaries that are read later. */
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
    uint8_t spent; /* a bit for each of the first operands that is a temporary and is not read again */
} Hint;

/* One for each instruction. */
const Hint *hints_for(const Program *program, Arena *arena);
