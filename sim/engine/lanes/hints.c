#include "engine/lanes/hints.h"

#include <string.h>

enum { MOST_PASSES_AROUND_A_SUBSET = 4 };

/* The temporaries that are read later than some instruction. */
typedef struct {
    const Program *program;
    const uint8_t *bits;
    bool *is_read;    /* by register */
    uint64_t tracked; /* the same, for those that have a bit */
    int32_t *met_in;  /* by register: the REPEAT whose loop was last seen to use it */
} Readers;

static void note_reading(Readers *readers, Operand operand, bool is_read) {
    readers->is_read[operand] = is_read;
    if (readers->bits[operand] == TRACKED_TEMPORARIES) return;
    uint64_t bit = UINT64_C(1) << readers->bits[operand];
    readers->tracked = is_read ? readers->tracked | bit : readers->tracked & ~bit;
}

static bool is_temporary(const Program *program, Operand operand) {
    return operand > NOWHERE && program->registers[operand].kind == REGISTER_TEMPORARY;
}

/* Steps from after the instruction to before it. Gives the Hint's `spent`. */
static uint8_t step_back(Readers *readers, const Instruction *instruction) {
    int results = opcode_info(instruction->opcode).result_count;
    unsigned spent = 0;
    for (int32_t i = 0; i < instruction->operand_count; i++) {
        Operand operand = instruction->operands[i];
        if (!is_temporary(readers->program, operand)) continue;
        if (i < 8 && !readers->is_read[operand]) spent |= 1U << i;
        note_reading(readers, operand, i >= results);
    }
    return (uint8_t)spent;
}

/* What a loop reads before it writes must last from one repeat to the next. */
static void keep_for_repeat(Readers *readers, int32_t repeat) {
    const Program *program = readers->program;
    for (int32_t at = program->instructions[repeat].jump; at < repeat; at++) {
        const Instruction *instruction = &program->instructions[at];
        for (int32_t i = instruction->operand_count; i-- > 0;) {
            Operand operand = instruction->operands[i];
            if (!is_temporary(program, operand) || readers->met_in[operand] == repeat) continue;
            readers->met_in[operand] = repeat;
            if (i >= opcode_info(instruction->opcode).result_count) note_reading(readers, operand, true);
        }
    }
}

static Manner manner_of(const Instruction *instruction, const Hint *hint) {
    Opcode opcode = instruction->opcode;
    if (opcode == DO_DICE || opcode == DO_SHARE) return PLAY_NOT;
    if (opcode > DO_SET) return PLAY_ALONE;
    if (hint->spent & 1) return PLAY_NOT;
    if (opcode >= DO_SELECT) return PLAY_ALONE;
    const Instruction *next = instruction + 1;
    if (next->opcode == DO_IF && next->operands[0] == instruction->operands[0] && hint[1].spent & 1)
        return PLAY_WITH_IF;
    bool is_value = next->opcode == DO_SET && next->operands[1] == instruction->operands[0];
    return is_value && hint[1].spent == 2 ? PLAY_WITH_SET : PLAY_ALONE;
}

static size_t passes_of(const Instruction *instruction) {
    switch (instruction->opcode) {
    case DO_ROLL: return 8;
    case DO_DRAW:
    case DO_HIT_END: return 6;
    case DO_LAYERS: return 4 * (size_t)((const Blow *)instruction->detail)->route.stage_count;
    case DO_PICK: return (size_t)instruction->operand_count;
    case DO_HIT:
    case DO_LOOK_UP:
    case DO_REGENERATE:
    case DO_RECHARGE: return 2;
    default: return instruction->opcode <= DO_IF_EQUAL;
    }
}

/* An inner block is not always run, and a call, which is mostly for something rare, counts for nothing. A
 * block that is little more than one inner block leaves the subset to that, which has fewer lanes to move. */
static void count_passes(const Program *program, Hint *hints, Arena *arena) {
    struct {
        size_t all, of_longest;
    } *open = arena_alloc(arena, (size_t)program->depth + 1, sizeof *open);
    for (int32_t at = 0; at < program->instruction_count; at++) {
        const Instruction *instruction = &program->instructions[at];
        open->all += passes_of(instruction);
        if (instruction->opcode == DO_IF || instruction->opcode == DO_IF_EQUAL)
            memset(++open, 0, sizeof *open);
        if (instruction->opcode != DO_END) continue;
        size_t passes = open->all, share = passes - passes / 8;
        if (passes - open->of_longest > MOST_PASSES_AROUND_A_SUBSET)
            hints[instruction->jump].passes = (uint16_t)(passes < UINT16_MAX ? passes : UINT16_MAX);
        open--;
        open->all += share;
        if (share > open->of_longest) open->of_longest = share;
    }
}

static bool *find_pools(const Program *program, Arena *arena) {
    bool *is_pool = arena_alloc(arena, (size_t)program->register_count, sizeof *is_pool);
    for (int32_t member = 0; member < program->fighter_count; member++) {
        const Fighter *fighter = &program->fighters[member];
        for (int32_t layer = 0; layer < fighter->combatant->layer_count; layer++)
            if (fighter->left[layer] > NOWHERE) is_pool[fighter->left[layer]] = true;
    }
    return is_pool;
}

/* A routine's temporaries are its own, and each is written before it is read. So one pass backwards serves.
 */
Hints hints_for(const Program *program, Arena *arena) {
    size_t instructions = (size_t)program->instruction_count, registers = (size_t)program->register_count;
    Hints hints = {.of = arena_alloc(arena, instructions, sizeof(Hint)),
                   .is_read = arena_alloc(arena, instructions, sizeof(uint64_t)),
                   .bits = arena_alloc(arena, registers, 1),
                   .is_pool = find_pools(program, arena)};
    for (Operand operand = 0, next = 0; operand < program->register_count; operand++) {
        bool is_tracked = is_temporary(program, operand) && next < TRACKED_TEMPORARIES;
        hints.bits[operand] = (uint8_t)(is_tracked ? next++ : TRACKED_TEMPORARIES);
    }
    Readers readers = {.program = program,
                       .bits = hints.bits,
                       .is_read = arena_alloc(arena, registers, sizeof(bool)),
                       .met_in = arena_alloc(arena, registers, sizeof(int32_t))};
    for (int32_t at = program->instruction_count; at-- > 0;) {
        const Instruction *instruction = &program->instructions[at];
        if (instruction->opcode == DO_REPEAT) keep_for_repeat(&readers, at);
        hints.is_read[at] = readers.tracked;
        hints.of[at].spent = step_back(&readers, instruction);
        hints.of[at].manner = (uint8_t)manner_of(instruction, &hints.of[at]);
    }
    count_passes(program, hints.of, arena);
    return hints;
}
