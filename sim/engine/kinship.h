/* Cells that differ only in the size of pools which end the fight, and which nothing reads. Until somebody
 * falls in the one with the smaller pools, their fights are the same. */
#pragma once

#include "base/memory.h"
#include "engine/tally.h"
#include "fight/program.h"

typedef struct {
    uint64_t hash[2];   /* of the program without those sizes */
    int32_t pool_count; /* 0 if the cell can have no kin */
    Operand *pools;
} Kinship;

Kinship kinship_of(const Cell *cell, const TallyLayout *layout, Arena *arena);

/* Whether the second cell is kin to the first, with no pool smaller. */
bool kinship_follows(const Kinship *first, const Program *its, const Kinship *second, const Program *own);
