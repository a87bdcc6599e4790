/* The fine instructions and the tests of blocks. What is the same in every lane is worked out once. */
#include "engine/lanes/registers.h"

#include "scalar.h"

/* Passing a Calculation through memory stalls the processor. */
#define IN_LINE static inline __attribute__((always_inline))

/* An arithmetic instruction, made as simple as its inputs allow. */
typedef struct {
    Opcode opcode;
    Operand a, b; /* both the same for a COPY */
} Calculation;

static inline Calculation copy_of(Operand operand) { return (Calculation){DO_COPY, operand, operand}; }

static inline kt_amount calculate_once(Opcode opcode, lane a, lane b) {
    const lane c = 0;
    switch (opcode) {
#define X(name, inputs, formula)                                                                             \
    case DO_##name: return (formula);
        FOR_EACH_ARITHMETIC(X)
#undef X
    default: return 0;
    }
}

/* Not for SELECT. A result that is the same in every lane is left in the instruction's own register. */
IN_LINE Calculation simplified(Batch *batch, const Instruction *instruction) {
    const Operand *operands = instruction->operands;
    Opcode opcode = instruction->opcode;
    Operand a = operands[1], b = operands[instruction->operand_count - 1];
    bool a_varies = batch->columns[a], b_varies = batch->columns[b];
    if (a_varies && b_varies) return (Calculation){opcode, a, b};
    if (!a_varies && !b_varies) {
        register_put(batch, operands[0], calculate_once(opcode, batch->values[a], batch->values[b]));
        return copy_of(operands[0]);
    }
    kt_amount known = batch->values[a_varies ? b : a];
    Operand other = a_varies ? a : b;
    if (opcode == DO_AND && (known == 0 || known == -1)) return copy_of(known ? other : OPERAND_ZERO);
    if (opcode == DO_OR) return copy_of(known ? OPERAND_TRUE : other);
    if (opcode == DO_AND_NOT && (a_varies || known == 0))
        return copy_of(a_varies && known == 0 ? a : OPERAND_ZERO);
    if (known == 0 && (opcode == DO_ADD || (opcode == DO_SUBTRACT && a_varies))) return copy_of(other);
    return (Calculation){opcode, a, b};
}

/* For all lanes. A temporary that is not read again hands over its column. */
static inline void copy(Batch *batch, Operand to, Operand from, bool is_spent) {
    void *column = register_column(batch, from);
    if (!column) {
        register_put(batch, to, batch->values[from]);
    } else if (is_spent) {
        register_hand_over(batch, to, from);
    } else if (to != from) {
        batch_calculate(batch, register_to_write(batch, to), DO_COPY, (Input){column}, (Input){0});
    }
}

static inline bool spends(const Instruction *instruction, Hint hint, Operand operand) {
    for (int32_t i = 1; i < instruction->operand_count; i++)
        if (instruction->operands[i] == operand && hint.spent >> i & 1) return true;
    return false;
}

IN_LINE void carry_out(Batch *batch, const Instruction *instruction, Hint hint, Calculation work,
                       Operand to) {
    if (work.opcode == DO_COPY) {
        copy(batch, to, work.a, batch->columns[work.a] && spends(instruction, hint, work.a));
        return;
    }
    Input a = batch_input(batch, work.a), b = batch_input(batch, work.b);
    batch_calculate(batch, register_to_write(batch, to), work.opcode, a, b);
}

void arithmetic_calculate(Batch *batch, const Instruction *instruction, Hint hint) {
    carry_out(batch, instruction, hint, simplified(batch, instruction), instruction->operands[0]);
}

void arithmetic_select(Batch *batch, const Instruction *instruction, Hint hint) {
    const Operand *operands = instruction->operands;
    const void *truth = register_column(batch, operands[1]);
    if (!truth)
        carry_out(batch, instruction, hint, copy_of(operands[batch->values[operands[1]] ? 2 : 3]),
                  operands[0]);
    else
        batch->loops->select(batch->lanes, register_to_write(batch, operands[0]),
                             batch_input(batch, operands[2]), batch_input(batch, operands[3]), truth);
}

/* A lane that is out of play may hold anything. But hits meet pools with no mask, so those are kept sound. */
static inline bool sets_every_lane(const Batch *batch, Operand target) {
    if (!batch->homes[target]) return true;
    return batch->block->count == batch->going_on && !batch->memory->hints.is_pool[target];
}

static inline void set_within_block(Batch *batch, Operand target, Operand source) {
    Input value = batch_input(batch, source);
    if (!value.column && !batch->columns[target] && value.value == batch->values[target]) return;
    Input before = register_in_all_lanes(batch, target);
    batch->loops->select(batch->lanes, register_to_write(batch, target), value, before, batch->block->mask);
}

void arithmetic_set(Batch *batch, const Instruction *instruction, Hint hint) {
    const Operand *operands = instruction->operands;
    if (sets_every_lane(batch, operands[0]))
        copy(batch, operands[0], operands[1], hint.spent & 2);
    else
        set_within_block(batch, operands[0], operands[1]);
}

void arithmetic_calculate_and_set(Batch *batch, const Instruction *instruction, Hint hint) {
    Operand target = instruction[1].operands[0];
    Calculation work = simplified(batch, instruction);
    if (sets_every_lane(batch, target)) {
        carry_out(batch, instruction, hint, work, target);
    } else if (work.opcode == DO_COPY) {
        set_within_block(batch, target, work.a);
    } else if (batch->loops->calculate_within[work.opcode] && batch->columns[target]) {
        batch->loops->calculate_within[work.opcode](batch->lanes, register_to_change(batch, target),
                                                    batch_input(batch, work.a), batch_input(batch, work.b),
                                                    batch->block->mask);
    } else {
        carry_out(batch, instruction, hint, work, instruction->operands[0]);
        set_within_block(batch, target, instruction->operands[0]);
    }
}

/* Within the block, the register is known to have this value. */
static inline void assume(Batch *batch, int which, Operand operand, kt_amount value) {
    Block *block = batch->block;
    if (!batch->columns[operand]) return;
    batch->values[operand] = value;
    batch->columns[operand] = NULL;
    if (block->count == batch->going_on && batch->program->registers[operand].kind == REGISTER_STATE) return;
    batch->assumers[operand] = block;
    block->assumed[which] = operand;
}

IN_LINE bool open_where(Batch *batch, Calculation test) {
    Block *outer = batch->block, *block = outer + 1;
    Input a = batch_input(batch, test.a), b = batch_input(batch, test.b);
    if (!a.column && !b.column) {
        bool holds = test.opcode == DO_EQUAL ? a.value == b.value : a.value != 0;
        if (holds) block_open(batch);
        return holds;
    }
    int64_t count = batch->loops->narrow[test.opcode](batch->lanes, block->own_mask, a, b, outer->mask);
    if (count == 0) return false;
    block_open(batch);
    if (count < outer->count) block->mask = block->own_mask;
    block->count = count;
    if (test.opcode == DO_EQUAL && !b.column) assume(batch, 0, test.a, b.value);
    if (test.opcode == DO_COPY || test.opcode == DO_AND || test.opcode == DO_AND_NOT) {
        assume(batch, 0, test.a, -1);
        assume(batch, 1, test.b, test.opcode == DO_AND_NOT ? 0 : -1);
    }
    return true;
}

bool arithmetic_open_if(Batch *batch, const Instruction *instruction) {
    const Operand *operands = instruction->operands;
    return open_where(batch, instruction->opcode == DO_IF
                                 ? copy_of(operands[0])
                                 : (Calculation){DO_EQUAL, operands[0], operands[1]});
}

bool arithmetic_calculate_and_open_if(Batch *batch, const Instruction *instruction, Hint hint) {
    Calculation test = simplified(batch, instruction);
    if (!batch->loops->narrow[test.opcode]) {
        carry_out(batch, instruction, hint, test, instruction->operands[0]);
        test = copy_of(instruction->operands[0]);
    }
    return open_where(batch, test);
}
