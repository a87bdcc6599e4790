#include "engine/kinship.h"

#include "engine/lanes/batch.h"
#include "fight/encoding.h"

#include <stdlib.h>
#include <xxhash.h>

/* Sharing copies a tally at the end of each round. */
enum { MOST_TALLY_FIGURES = 4096 };

typedef struct {
    bool *is_read;         /* by register, other than by a hit */
    bool *reads_condition; /* by member */
} Readings;

static Readings readings_of(const Program *program, Arena *arena) {
    Readings readings = {arena_alloc(arena, (size_t)program->register_count, sizeof(bool)),
                         arena_alloc(arena, (size_t)program->fighter_count, sizeof(bool))};
    for (int32_t at = 0; at < program->instruction_count; at++) {
        const Instruction *instruction = &program->instructions[at];
        for (int32_t i = 0; i < instruction->operand_count; i++)
            if (instruction->operands[i] > NOWHERE) readings.is_read[instruction->operands[i]] = true;
        if (instruction->opcode == DO_CONDITION) readings.reads_condition[instruction->jump] = true;
    }
    return readings;
}

static bool only_falls(const kt_combatant *combatant, int32_t layer) {
    const kt_layer *pool = &combatant->layers[layer];
    for (int32_t other = 0; other < combatant->layer_count; other++)
        if (combatant->layers[other].regen_overflow == 1 + layer) return false;
    return pool->kind == KT_LAYER_POOL && pool->ends != KT_STANDING && !pool->survives_at_zero &&
           pool->regen.num == 0 && pool->recharge_after == 0;
}

/* Lists the member's pools that may differ, and rubs their sizes out of a copy of the program. */
static void rub_out(Fighter *fighter, Register *registers, bool reads_condition, const bool *is_read,
                    Kinship *kinship, Arena *arena) {
    kt_combatant *combatant = arena_copy(arena, fighter->combatant, 1, sizeof *combatant);
    kt_layer *layers = arena_copy(arena, combatant->layers, (size_t)combatant->layer_count, sizeof *layers);
    fighter->combatant = combatant;
    combatant->layers = layers;
    if (!reads_condition) combatant->condition_count = 0;
    for (int32_t layer = 0; layer < combatant->layer_count; layer++) {
        Operand left = fighter->left[layer];
        if (left <= NOWHERE || is_read[left] || !only_falls(combatant, layer)) continue;
        if (reads_condition && layer == combatant->condition_layer) continue;
        kinship->pools[kinship->pool_count++] = left;
        layers[layer].size = registers[left].most = registers[left].first = 0;
    }
}

Kinship kinship_of(const Cell *cell, const TallyLayout *layout, Arena *arena) {
    Package package = {*cell->program, 0, cell->seed};
    Program *program = &package.program;
    /* Only a fixed script's layers say all that refills a pool. */
    if (cell->is_scripted || layout->stance_size > 0 ||
        layout->count_total + 2 * layout->sum_total > MOST_TALLY_FIGURES || program_tosses_coin(program))
        return (Kinship){0};
    Kinship kinship = {.pools = arena_alloc(arena, (size_t)program->register_count, sizeof(Operand))};
    Arena passing = {0};
    Readings readings = readings_of(program, &passing);
    Register *registers =
        arena_copy(&passing, program->registers, (size_t)program->register_count, sizeof *registers);
    Fighter *fighters =
        arena_copy(&passing, program->fighters, (size_t)program->fighter_count, sizeof *fighters);
    for (int32_t member = 0; member < program->fighter_count; member++)
        rub_out(&fighters[member], registers, readings.reads_condition[member], readings.is_read, &kinship,
                &passing);
    program->registers = registers;
    program->fighters = fighters;
    program->greatest = program_width_index(program);
    program->most_harm = 0;
    Bytes bytes = {0};
    if (kinship.pool_count > 0 && !kt_package_list_numbers(&package, &bytes)) memory_exhausted();
    XXH128_hash_t hash = XXH3_128bits(bytes.data, bytes.size);
    kinship.hash[0] = hash.low64;
    kinship.hash[1] = hash.high64;
    free(bytes.data);
    arena_free(&passing);
    return kinship;
}

bool kinship_follows(const Kinship *first, const Program *its, const Kinship *second, const Program *own) {
    bool follows = first->pool_count > 0 && first->pool_count == second->pool_count &&
                   first->hash[0] == second->hash[0] && first->hash[1] == second->hash[1];
    for (int32_t i = 0; i < first->pool_count && follows; i++)
        follows = first->pools[i] == second->pools[i] &&
                  its->registers[first->pools[i]].first <= own->registers[first->pools[i]].first;
    return follows;
}
