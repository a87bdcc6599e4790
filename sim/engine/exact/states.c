#include "engine/exact/states.h"

#include <stdlib.h>

static bool is_of_kind(const Register *described, bool lasts) {
    if (lasts) return described->kind == REGISTER_STATE;
    return described->kind == REGISTER_SCRATCH || described->kind == REGISTER_LUCK;
}

/* The first word's lowest bit is kept for whether the fight has ended. */
static void lay_out_fields(StateLayout *layout, bool lasts, uint32_t *bits_used) {
    const Program *program = layout->program;
    for (Operand operand = 0; operand < program->register_count; operand++) {
        const Register *described = &program->registers[operand];
        if (!is_of_kind(described, lasts)) continue;
        uint64_t widest = (uint64_t)(described->most - described->least) | 1;
        uint32_t bits = 64 - (uint32_t)__builtin_clzll(widest);
        if (*bits_used + bits > 64) {
            layout->word_count++;
            *bits_used = 0;
        }
        layout->fields[layout->field_count++] = (Field){.operand = operand,
                                                        .word = (uint32_t)layout->word_count - 1,
                                                        .shift = *bits_used,
                                                        .mask = UINT64_MAX >> (64 - bits),
                                                        .least = described->least};
        *bits_used += bits;
    }
}

static void find_lapses(StateLayout *layout) {
    const Program *program = layout->program;
    layout->lapses = arena_alloc(layout->arena, 2 * (size_t)program->register_count, sizeof(Lapse));
    /* A full pool has nothing to wait for, and the damage that lowers it restarts its timer. */
    for (const Fighter *fighter = program->fighters; fighter < program->fighters + program->fighter_count;
         fighter++) {
        for (int32_t i = 0; i < fighter->combatant->layer_count; i++) {
            const kt_layer *pool = &fighter->combatant->layers[i];
            if (fighter->timers[i] != NOWHERE && !pool->regen_overflow)
                layout->lapses[layout->lapse_count++] =
                    (Lapse){fighter->timers[i], fighter->left[i], 0, pool->size};
        }
    }
    for (Operand operand = 0; operand < program->register_count; operand++) {
        const Register *described = &program->registers[operand];
        if (described->ends_with_owner)
            layout->lapses[layout->lapse_count++] =
                (Lapse){operand, program->fighters[described->owner].standing, described->first, 0};
    }
}

StateLayout states_lay_out(const Program *program, Arena *arena) {
    size_t registers = (size_t)program->register_count;
    StateLayout layout = {.program = program, .arena = arena, .word_count = 1};
    layout.fields = arena_alloc(arena, registers, sizeof(Field));
    uint32_t bits_used = 1;
    lay_out_fields(&layout, true, &bits_used);
    layout.state_fields = layout.field_count;
    layout.state_words = layout.word_count;
    lay_out_fields(&layout, false, &bits_used);
    find_lapses(&layout);
    layout.temporaries.operands = arena_alloc(arena, registers, sizeof(Operand));
    for (Operand operand = NOWHERE + 1; operand < program->register_count; operand++)
        if (program->registers[operand].kind == REGISTER_TEMPORARY)
            layout.temporaries.operands[layout.temporaries.count++] = operand;
    layout.live = arena_alloc(arena, (size_t)program->instruction_count, sizeof *layout.live);
    return layout;
}

/* `word` is the first, as far as it is made. */
static inline void pack(const Field *fields, size_t count, const kt_amount *values, uint64_t *key,
                        uint64_t word) {
    for (const Field *field = fields; field < fields + count; field++) {
        if (field->shift == 0) {
            *key++ = word;
            word = 0;
        }
        word |= (uint64_t)(values[field->operand] - field->least) << field->shift;
    }
    *key = word;
}

static inline void unpack(const Field *fields, size_t count, const uint64_t *key, kt_amount *values) {
    for (const Field *field = fields; field < fields + count; field++)
        values[field->operand] = field->least + (kt_amount)(key[field->word] >> field->shift & field->mask);
}

void states_pack(const StateLayout *layout, Machine *machine, uint64_t *key) {
    kt_amount *values = machine->values;
    for (const Lapse *lapse = layout->lapses; lapse < layout->lapses + layout->lapse_count; lapse++)
        if (values[lapse->other] == lapse->value) values[lapse->operand] = lapse->first;
    pack(layout->fields, layout->state_fields, values, key, machine->has_ended);
}

void states_unpack(const StateLayout *layout, const uint64_t *key, Machine *machine) {
    unpack(layout->fields, layout->state_fields, key, machine->values);
    for (size_t i = layout->state_fields; i < layout->field_count; i++)
        machine->values[layout->fields[i].operand] =
            layout->program->registers[layout->fields[i].operand].first;
    machine->has_ended = states_has_ended(key);
    machine->depth = 0;
}

typedef enum { UNSEEN, OVERWRITTEN, IS_READ } Fate;

/* A temporary is written before it is read on every way through its routine, so its next mention tells.
 * With `follows_loops`, `fates` has room for a second set. */
static void find_fates(StateLayout *layout, int32_t from, int32_t until, Fate *fates, bool follows_loops) {
    Fate *repeated = fates + layout->program->register_count;
    const Instruction *instructions = layout->program->instructions;
    for (int32_t at = from; at < until; at++) {
        const Instruction *instruction = &instructions[at];
        if (instruction->opcode == DO_RETURN || instruction->opcode == DO_PHASE_END) return;
        layout->work++;
        if (follows_loops && instruction->opcode == DO_REPEAT && instruction->jump < from) {
            for (Operand i = 0; i < layout->program->register_count; i++) repeated[i] = fates[i];
            find_fates(layout, instruction->jump, from, repeated, false);
            for (Operand i = 0; i < layout->program->register_count; i++)
                if (repeated[i] == IS_READ) fates[i] = IS_READ;
        }
        int results = opcode_info(instruction->opcode).result_count;
        for (int32_t i = instruction->operand_count; i-- > 0;) {
            Operand operand = instruction->operands[i];
            if (operand > NOWHERE && fates[operand] == UNSEEN)
                fates[operand] = i < results ? OVERWRITTEN : IS_READ;
        }
    }
}

static const OperandList *live_at(StateLayout *layout, int32_t at) {
    if (layout->live[at]) return layout->live[at];
    size_t registers = (size_t)layout->program->register_count;
    Fate *fates = memory_zeroed(2 * registers, sizeof *fates);
    find_fates(layout, at, layout->program->instruction_count, fates, true);
    OperandList *list = layout->live[at] = arena_alloc(layout->arena, 1, sizeof *list);
    list->operands = arena_alloc(layout->arena, layout->temporaries.count + 1, sizeof(Operand));
    for (size_t i = 0; i < layout->temporaries.count; i++)
        if (fates[layout->temporaries.operands[i]] == IS_READ)
            list->operands[list->count++] = layout->temporaries.operands[i];
    free(fates);
    layout->work += registers;
    return list;
}

size_t states_halfway_words(const StateLayout *layout) {
    return layout->word_count + 1 + (size_t)layout->program->depth + layout->temporaries.count;
}

/* Where each routine that is under way has got to: frame `depth` stands for the machine itself. NULL for the
 * frame of a loop. */
static const OperandList *live_in_frame(StateLayout *layout, const Machine *machine, int32_t depth) {
    if (depth == machine->depth) return live_at(layout, machine->at);
    int32_t from = machine->frames[depth].from;
    return layout->program->instructions[from].opcode == DO_CALL ? live_at(layout, from) : NULL;
}

size_t states_pack_halfway(StateLayout *layout, const Machine *machine, uint64_t *key) {
    pack(layout->fields, layout->field_count, machine->values, key, 0);
    size_t length = layout->word_count;
    key[length++] = (uint64_t)machine->at << 32 | (uint32_t)machine->depth;
    for (int32_t depth = 0; depth < machine->depth; depth++)
        key[length++] =
            (uint64_t)machine->frames[depth].from << 32 | (uint32_t)machine->frames[depth].repeats;
    for (int32_t depth = 0; depth <= machine->depth; depth++) {
        const OperandList *live = live_in_frame(layout, machine, depth);
        for (size_t i = 0; live && i < live->count; i++)
            key[length++] = (uint64_t)machine->values[live->operands[i]];
    }
    return length;
}

void states_unpack_halfway(StateLayout *layout, const uint64_t *key, Machine *machine) {
    unpack(layout->fields, layout->field_count, key, machine->values);
    key += layout->word_count;
    machine->has_ended = false;
    machine->at = (int32_t)(*key >> 32);
    machine->depth = (int32_t)(uint32_t)*key++;
    for (int32_t depth = 0; depth < machine->depth; depth++, key++)
        machine->frames[depth] = (Frame){.from = (int32_t)(*key >> 32), .repeats = (int32_t)(uint32_t)*key};
    for (int32_t depth = 0; depth <= machine->depth; depth++) {
        const OperandList *live = live_in_frame(layout, machine, depth);
        for (size_t i = 0; live && i < live->count; i++)
            machine->values[live->operands[i]] = (kt_amount)*key++;
    }
}
