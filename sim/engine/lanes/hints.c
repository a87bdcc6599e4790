#include "engine/lanes/hints.h"

static bool is_temporary(const Program *program, Operand operand) {
    return operand > NOWHERE && program->registers[operand].kind == REGISTER_TEMPORARY;
}

/* Steps `is_read`, by register, from after the instruction to before it. Gives the Hint's `spent`. */
static uint8_t step_back(const Program *program, const Instruction *instruction, bool *is_read) {
    int results = opcode_info(instruction->opcode).result_count;
    unsigned spent = 0;
    for (int32_t i = 0; i < instruction->operand_count; i++) {
        Operand operand = instruction->operands[i];
        if (!is_temporary(program, operand)) continue;
        if (i < 8 && !is_read[operand]) spent |= 1U << i;
        is_read[operand] = i >= results;
    }
    return (uint8_t)spent;
}

/* What a loop reads before it writes must last from one repeat to the next. */
static void keep_for_repeat(const Program *program, int32_t repeat, bool *is_read, int32_t *met_in) {
    for (int32_t at = program->instructions[repeat].jump; at < repeat; at++) {
        const Instruction *instruction = &program->instructions[at];
        for (int32_t i = instruction->operand_count; i-- > 0;) {
            Operand operand = instruction->operands[i];
            if (!is_temporary(program, operand) || met_in[operand] == repeat) continue;
            met_in[operand] = repeat;
            is_read[operand] |= i >= opcode_info(instruction->opcode).result_count;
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

/* A routine's temporaries are its own, and each is written before it is read. So one pass backwards serves.
 */
const Hint *hints_for(const Program *program, Arena *arena) {
    Hint *hints = arena_alloc(arena, (size_t)program->instruction_count, sizeof *hints);
    bool *is_read = arena_alloc(arena, (size_t)program->register_count, sizeof *is_read);
    int32_t *met_in = arena_alloc(arena, (size_t)program->register_count, sizeof *met_in);
    for (int32_t at = program->instruction_count; at-- > 0;) {
        const Instruction *instruction = &program->instructions[at];
        if (instruction->opcode == DO_REPEAT) keep_for_repeat(program, at, is_read, met_in);
        hints[at].spent = step_back(program, instruction, is_read);
        hints[at].manner = (uint8_t)manner_of(instruction, &hints[at]);
    }
    return hints;
}
