/* Steps through the program for a whole batch. A block is skipped when no lane needs it. */
#include "engine/lanes/registers.h"

/* A step counts once for each so many bytes of a column, which is all that a sampler's first batch has. */
enum { STEPS_BETWEEN_LOOKS = 256, BYTES_A_STEP = 4096, FINISHED = -1 };

/* For an IF that has been tried. Gives the next instruction. */
static inline int32_t go_into(Batch *batch, bool is_open, const Instruction *test, int32_t at) {
    if (!is_open) return test->jump + 1;
    const Block *block = batch->block;
    size_t passes = batch->memory->hints.of[at].passes;
    bool is_sparse = block->count > 0 && 2 * (size_t)block->count <= batch->lanes;
    if (passes >= FEWEST_PASSES_FOR_A_SUBSET && is_sparse && !batch->subset.block)
        subset_consider(batch, passes);
    return at + 1;
}

static void close_if(Batch *batch, int32_t at) {
    if (batch->block == batch->subset.block) subset_end(batch, at);
    const Block *block = batch->block--;
    for (size_t i = 0; i < COUNT_OF(block->assumed); i++) {
        Operand operand = block->assumed[i];
        if (batch->assumers[operand] != block) continue;
        batch->assumers[operand] = NULL;
        batch->columns[operand] = batch->homes[operand];
    }
}

/* Keeps the loop to the lanes in which the truth holds, and gives whether there are any. */
static bool narrow_loop(Batch *batch, Input truth) {
    Block *block = batch->block;
    if (!truth.column) return truth.value != 0;
    block->count = batch->loops->narrow[DO_COPY](batch->lanes, block->own_mask, truth, truth, block->mask);
    block->mask = block->own_mask;
    return block->count > 0;
}

static void enter(Batch *batch, const Instruction *instruction, int32_t at) {
    block_open(batch)->frame = (Frame){.from = at, .path = batch->path};
    batch->path = path_into(batch->path, instruction->site, instruction->opcode == DO_CALL);
}

static int32_t leave(Batch *batch) {
    const Frame *frame = &batch->block->frame;
    batch->block--;
    batch->path = frame->path;
    return frame->from;
}

static bool must_halt(Batch *batch) {
    batch->work_unwatched +=
        (int32_t)((batch->lanes * batch->loops->width + BYTES_A_STEP - 1) / BYTES_A_STEP);
    if (batch->work_unwatched < STEPS_BETWEEN_LOOKS) return false;
    batch->work_unwatched = 0;
    batch->is_halted = halt_is_due(batch->halt);
    return batch->is_halted;
}

/* Gives the next instruction. */
static int32_t repeat(Batch *batch, const Instruction *instruction, int32_t at) {
    const Instruction *loop = &batch->program->instructions[instruction->jump];
    Frame *frame = &batch->block->frame;
    if (must_halt(batch)) return FINISHED;
    if (++frame->repeats >= batch->values[loop->operands[0]]) {
        leave(batch);
        return at + 1;
    }
    batch->path = path_into(frame->path, loop->site, frame->repeats);
    return instruction->jump + 1;
}

static void note(Batch *batch, const Instruction *instruction) {
    kt_event event = *(const kt_event *)instruction->detail;
    if (event.kind >= KT_EVENT_ROUND) return;
    event.amount = batch_sum(batch, instruction->operands[0], batch->block->mask, batch->block->count);
    accounts_add_events(&batch->accounts, &event, batch->block->count);
}

/* Gives whether any fight goes on. */
static bool end_round(Batch *batch, kt_amount span) {
    int32_t round = (int32_t)batch->values[batch->program->round];
    bool is_last = batch->going_on == 0 || round + span > batch->program->max_rounds;
    if (tally_watches(batch->layout, round, is_last ? 0 : round + (int32_t)span))
        ending_record_stance(batch, round);
    if (!is_last) columns_thin(batch, span);
    return !is_last;
}

static void forget(Batch *batch, Operand operand) {
    if (batch->homes[operand] && batch->block->count == batch->going_on)
        register_put(batch, operand, batch->program->registers[operand].first);
}

/* Gives the next instruction, or FINISHED when there is none. */
static inline int32_t step(Batch *batch, const Instruction *instruction, Hint hint, int32_t at) {
    const Operand *operands = instruction->operands;
    switch (instruction->opcode) {
    case DO_IF:
    case DO_IF_EQUAL: return go_into(batch, arithmetic_open_if(batch, instruction), instruction, at);
    case DO_END: close_if(batch, at); break;
    case DO_PHASE:
        block_open(batch)->mask = batch->fighting;
        batch->block->count = batch->going_on;
        return must_halt(batch) ? FINISHED : at + 1;
    case DO_PHASE_END: batch->block--; break;
    case DO_LOOP:
        if (batch->values[operands[0]] <= 0) return instruction->jump + 1;
        enter(batch, instruction, at);
        break;
    case DO_WHILE:
        if (narrow_loop(batch, batch_input(batch, operands[0]))) break;
        leave(batch);
        return instruction->jump + 1;
    case DO_REPEAT: return repeat(batch, instruction, at);
    case DO_CALL: enter(batch, instruction, at); return instruction->jump;
    case DO_RETURN: return batch->block == batch->blocks ? FINISHED : leave(batch) + 1;
    case DO_ROUND_END:
        if (!end_round(batch, batch->values[operands[0]])) return FINISHED;
        if (batch->is_opening) opening_save(batch, at + 1);
        break;
    case DO_SELECT: arithmetic_select(batch, instruction, hint); break;
    case DO_SET: arithmetic_set(batch, instruction, hint); break;
    case DO_FORGET: forget(batch, operands[0]); break;
    case DO_SCALE:
    case DO_LOOK_UP:
    case DO_RATE: functions_calculate(batch, instruction); break;
    case DO_SCHEDULE: functions_schedule(batch, instruction); break;
    case DO_PICK: functions_pick(batch, instruction); break;
    case DO_CONDITION: functions_find_condition(batch, instruction); break;
    case DO_TOSS: batch->values[operands[0]] = batch->first_side; break;
    case DO_ROLL: choices_roll(batch, instruction, hint); break;
    case DO_DRAW: choices_draw(batch, instruction); break;
    case DO_HIT: strike_set_out(batch, instruction); break;
    case DO_LAYERS: strike_meet_layers(batch, instruction); break;
    case DO_HIT_END: strike_end(batch, instruction); break;
    case DO_REGENERATE:
    case DO_RECHARGE: strike_recover(batch, instruction); break;
    case DO_NOTE: note(batch, instruction); break;
    case DO_ASK:
        for (int i = 0; i < 2; i++) register_put(batch, operands[i], -1);
        break;
    case DO_JUDGE: ending_judge(batch); break;
    default: arithmetic_calculate(batch, instruction, hint); break;
    }
    return at + 1;
}

void control_run(Batch *batch, int32_t start) {
    CellMemory *memory = batch->memory;
    if (!memory->hints.of) memory->hints = hints_for(batch->program, memory->arena);
    const Instruction *instructions = batch->program->instructions;
    const Hint *hints = memory->hints.of;
    for (int32_t at = start; at != FINISHED;) {
        const Instruction *instruction = &instructions[at];
        Hint hint = hints[at];
        if (hint.manner == PLAY_ALONE) {
            at = step(batch, instruction, hint, at);
        } else if (hint.manner == PLAY_WITH_IF) {
            at = go_into(batch, arithmetic_calculate_and_open_if(batch, instruction, hint), instruction + 1,
                         at + 1);
        } else if (hint.manner == PLAY_WITH_SET) {
            arithmetic_calculate_and_set(batch, instruction, hint);
            at += 2;
        } else {
            at++;
        }
    }
    if (!batch->is_halted) ending_close_survivals(batch);
}
