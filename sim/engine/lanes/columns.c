/* Where a batch's columns lie, and packing them as fights end. */
#include "engine/lanes/batch.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    char *next;
    size_t stride;
} Allotter;

static void *allot(Allotter *allotter) {
    allotter->next += allotter->stride;
    return allotter->next - allotter->stride;
}

static void clear_padding(const Batch *batch, void *column, size_t count) {
    memset((char *)column + count * batch->loops->width, 0, (batch->lanes - count) * batch->loops->width);
}

static void set_fighting(Batch *batch, size_t count) {
    batch->going_on = (int64_t)count;
    batch->lanes = lanes_padded(count);
    memset(batch->fighting, 0xff, count * batch->loops->width);
    clear_padding(batch, batch->fighting, count);
}

static Allotter reserve(Batch *batch, size_t trials) {
    size_t columns = (size_t)(batch->program->register_count + batch->program->depth) + SPARE_COLUMNS + 1;
    /* The spare lanes also keep columns from lying a whole page apart, where they would share cache sets. */
    size_t stride = (lanes_padded(trials) + LANE_GROUP) * batch->loops->width + 128;
    size_t subset_stride = (lanes_padded(trials) / 2 + (size_t)2 * LANE_GROUP) * batch->loops->width;
    size_t bytes = columns * stride + (size_t)batch->program->register_count * subset_stride;
    if (bytes > batch->column_bytes) {
        free(batch->column_memory);
        batch->column_bytes = bytes;
        batch->column_memory = memory_aligned(batch->column_bytes, 1);
    }
    batch->subset = (Subset){.memory = batch->column_memory + columns * stride};
    return (Allotter){batch->column_memory, stride};
}

static void start_registers(Batch *batch, Allotter *allotter) {
    const Program *program = batch->program;
    size_t operands = (size_t)program->constant_count + (size_t)program->register_count;
    batch->values =
        (kt_amount *)arena_alloc(&batch->arena, operands, sizeof(kt_amount)) + program->constant_count;
    batch->columns = (void **)arena_alloc(&batch->arena, operands, sizeof(void *)) + program->constant_count;
    batch->homes = (void **)arena_alloc(&batch->arena, operands, sizeof(void *)) + program->constant_count;
    batch->assumers =
        (const Block **)arena_alloc(&batch->arena, operands, sizeof(void *)) + program->constant_count;
    batch->has_changed = (bool *)arena_alloc(&batch->arena, operands, sizeof(bool)) + program->constant_count;
    for (int32_t i = 0; i < program->constant_count; i++) batch->values[-1 - i] = program->constants[i];
    for (int32_t i = NOWHERE + 1; i < program->register_count; i++) {
        const Register *described = &program->registers[i];
        batch->values[i] = described->first;
        if (described->kind != REGISTER_SHARED && described->kind != REGISTER_LUCK)
            batch->homes[i] = allot(allotter);
    }
}

void columns_start(Batch *batch, size_t trials) {
    Allotter allotter = reserve(batch, trials);
    arena_reset(&batch->arena);
    batch->trials = trials;
    batch->has_falls = false;
    batch->path = 0;
    batch->fighting = allot(&allotter);
    set_fighting(batch, trials);
    for (size_t i = 0; i < SPARE_COLUMNS; i++) batch->spare[i] = allot(&allotter);
    batch->block = batch->blocks =
        arena_alloc(&batch->arena, (size_t)batch->program->depth + 1, sizeof(Block));
    for (int32_t depth = 1; depth <= batch->program->depth; depth++)
        batch->blocks[depth].own_mask = allot(&allotter);
    start_registers(batch, &allotter);
    size_t stance = batch->layout->stance_size;
    batch->stance = arena_alloc(&batch->arena, 3 * stance, sizeof(WideSum));
    batch->ended_stance = batch->stance + stance;
    batch->recorded = batch->stance + 2 * stance;
}

/* Packing costs less than a round, and pays at once where it comes just before new numbers are drawn. */
void columns_thin(Batch *batch, kt_amount span) {
    const Program *program = batch->program;
    size_t lanes = batch->lanes, count = (size_t)batch->going_on;
    bool draws_next = (batch->values[program->round] - 1) % WORDS_PER_CALL + span >= WORDS_PER_CALL &&
                      rolls_are_own(batch->rolls);
    if (lanes_padded(count) * 10 > lanes * (draws_next ? 9 : 7)) return;
    uint64_t kept[KEPT_WORDS];
    batch->loops->nonzero_bits(lanes, kept, batch->fighting);
    kept[lanes / LANE_GROUP] = kept[lanes / LANE_GROUP + 1] = 0;
    const Packing *packing = rolls_keep(batch->rolls, kept, count);
    set_fighting(batch, count);
    for (int32_t i = 0; i < program->register_count; i++) {
        if (!batch->columns[i] || program->registers[i].kind != REGISTER_STATE) continue;
        batch->kernels->pack_as_planned(packing, batch->columns[i], batch->columns[i], batch->loops->width);
        clear_padding(batch, batch->columns[i], count);
    }
}
