/* The instructions that give a function of other registers, with a table or a rule of their own. */
#include "engine/lanes/registers.h"

#include "scalar.h"

LaneTable lane_table_for(const Batch *batch, size_t count) {
    return (LaneTable){count, arena_alloc(batch->memory->arena, lanes_padded(count), batch->loops->width)};
}

void lane_table_finish(const Batch *batch, LaneTable *table) {
    if (batch->loops->width != 2 || table->count > MOST_VECTOR_ENTRIES) return;
    size_t room = (table->count + PART_LANES - 1) / PART_LANES * PART_LANES;
    int8_t *bytes = table->low = arena_alloc(batch->memory->arena, 2, room);
    for (size_t i = 0; i < table->count; i++) {
        uint16_t value = ((const uint16_t *)table->values)[i];
        bytes[i] = (int8_t)value;
        bytes[room + i] = (int8_t)(value >> 8);
        if (value > UINT8_MAX) table->high = bytes + room;
    }
}

static const LaneTable *table_in_lanes(const Batch *batch, const Instruction *instruction) {
    const void **kept = batch_prepared(batch, instruction);
    if (*kept) return *kept;
    const ValueTable *values = instruction->detail;
    LaneTable table = lane_table_for(batch, (size_t)values->count);
    for (size_t i = 0; i < table.count; i++)
        column_set(table.values, batch->loops->width, i, values->values[i]);
    lane_table_finish(batch, &table);
    return *kept = arena_copy(batch->memory->arena, &table, 1, sizeof table);
}

void functions_calculate(Batch *batch, const Instruction *instruction) {
    Operand result = instruction->operands[0];
    const void *input =
        instruction->opcode == DO_RATE ? NULL : register_column(batch, instruction->operands[1]);
    if (!input) {
        kt_machine_calculate(instruction, batch->values);
        register_put(batch, result, batch->values[result]);
    } else if (instruction->opcode == DO_SCALE) {
        batch->loops->scale(batch->lanes, register_to_write(batch, result), input,
                            *(const Scaling *)instruction->detail, batch->program->greatest);
    } else {
        batch->loops->look_up(batch->lanes, register_to_write(batch, result), input,
                              table_in_lanes(batch, instruction));
    }
}

/* Neighbouring lanes are often at the same point of their schedules. */
static void schedule_lane_by_lane(Batch *batch, const Instruction *instruction) {
    const Operand *operands = instruction->operands;
    for (int i = 0; i < SCHEDULE_OPERANDS; i++)
        if (schedule_changes(instruction, i)) register_to_change(batch, operands[i]);
    kt_amount before[SCHEDULE_OPERANDS] = {0};
    bool is_known = false;
    for (size_t at = 0; at < batch->lanes; at++) {
        if (!column_get(batch->block->mask, batch->loops->width, at)) continue;
        for (int i = SCHEDULE_VARIANT; i < SCHEDULE_OPERANDS; i++) {
            kt_amount value = batch_lane(batch, operands[i], at);
            is_known = is_known && value == before[i];
            before[i] = value;
        }
        for (int i = SCHEDULE_VARIANT; !is_known && i < SCHEDULE_OPERANDS; i++)
            batch->values[operands[i]] = before[i];
        if (!is_known) kt_machine_calculate(instruction, batch->values);
        is_known = true;
        for (int i = 0; i < SCHEDULE_OPERANDS; i++)
            if (schedule_changes(instruction, i))
                column_set(batch->columns[operands[i]], batch->loops->width, at, batch->values[operands[i]]);
    }
}

void functions_schedule(Batch *batch, const Instruction *instruction) {
    const Operand *operands = instruction->operands;
    if (batch->homes[operands[SCHEDULE_ACTION]]) {
        bool varies = batch->block->count < batch->going_on;
        for (int i = SCHEDULE_VARIANT; i < SCHEDULE_OPERANDS; i++)
            varies = varies || batch->columns[operands[i]];
        if (varies) {
            schedule_lane_by_lane(batch, instruction);
            return;
        }
        for (int i = 0; i < SCHEDULE_OPERANDS; i++)
            if (schedule_changes(instruction, i))
                register_put(batch, operands[i], batch->values[operands[i]]);
    }
    kt_machine_calculate(instruction, batch->values);
}

void functions_find_condition(Batch *batch, const Instruction *instruction) {
    const Fighter *fighter = &batch->program->fighters[instruction->jump];
    Input left = batch_input(batch, fighter->left[fighter->combatant->condition_layer]);
    if (left.column)
        batch->loops->condition(batch->lanes, register_to_write(batch, instruction->operands[0]), left.column,
                                fighter->combatant);
    else
        register_put(batch, instruction->operands[0], condition_at(fighter->combatant, left.value));
}

/* From the first who is eligible in every lane, back to the first of all. */
static void pick_the_first(Batch *batch, const Instruction *instruction) {
    const Operand *eligible = instruction->operands + PICK_CANDIDATES;
    Operand result = instruction->operands[PICK_CHOICE];
    ptrdiff_t count = (instruction->operand_count - PICK_CANDIDATES) / 2, sure = 0;
    while (sure < count && (batch->columns[eligible[2 * sure]] || !batch->values[eligible[2 * sure]])) sure++;
    register_put(batch, result, sure < count ? sure : -1);
    for (ptrdiff_t member = sure; member-- > 0;) {
        const void *mask = register_column(batch, eligible[2 * member]);
        Input later = batch_input(batch, result);
        if (mask)
            batch->loops->select(batch->lanes, register_to_write(batch, result), (Input){.value = member},
                                 later, mask);
    }
}

void functions_pick(Batch *batch, const Instruction *instruction) {
    const Operand *operands = instruction->operands;
    kt_targeting targeting = (kt_targeting)instruction->jump;
    if (targeting == KT_TARGET_FOCUS) {
        pick_the_first(batch, instruction);
        return;
    }
    int32_t count = (instruction->operand_count - PICK_CANDIDATES) / 2;
    Input eligible[KT_MAX_MEMBERS];
    void *choice = register_to_write(batch, operands[PICK_CHOICE]);
    for (int32_t member = 0; member < count; member++) {
        const Operand *own = operands + PICK_CANDIDATES + (ptrdiff_t)2 * member;
        eligible[member] = batch_input(batch, own[0]);
        if (targeting == KT_TARGET_WEAKEST)
            batch->loops->consider_weakest(batch->lanes, choice, batch->spare[0], member, eligible[member],
                                           batch_input(batch, own[1]));
    }
    if (targeting == KT_TARGET_RANDOM)
        batch->loops->pick_by_rank(batch->lanes, choice, batch_input(batch, operands[PICK_RANK]), eligible,
                                   count);
}
