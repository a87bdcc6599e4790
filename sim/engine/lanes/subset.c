/* A long block in which few lanes run is played on short columns of those lanes alone. A register's lanes are
 * gathered when the block first reads it, and put back at the end if it has changed. */
#include "engine/lanes/registers.h"

#include <string.h>

/* Costs are in the time that it takes to move one lane, which is about what a pass takes for one vector. */
enum { COST_OF_A_REGISTER = 4, COST_OF_STARTING = 400, MOST_MOVES = 32 };

char SUBSET_UNGATHERED[1];

static bool pays(const Batch *batch, size_t passes) {
    size_t count = (size_t)batch->block->count, spared = batch->lanes - lanes_padded(count);
    size_t moves = 5 + passes / 6 < MOST_MOVES ? 5 + passes / 6 : MOST_MOVES;
    size_t cost =
        COST_OF_STARTING + COST_OF_A_REGISTER * (size_t)batch->program->register_count + count * moves;
    size_t saving = (passes - FEWEST_PASSES_FOR_A_SUBSET / 2) * spared * batch->loops->width;
    return saving > cost * batch->kernels->vector_bytes;
}

static void put_registers_by(Batch *batch) {
    Subset *subset = &batch->subset;
    size_t count = (size_t)batch->program->register_count;
    size_t stride = (batch->lanes + LANE_GROUP) * batch->loops->width;
    if (!subset->outside) subset->outside = arena_alloc(&batch->arena, count, sizeof *subset->outside);
    for (size_t i = NOWHERE + 1; i < count; i++) {
        subset->outside[i] =
            (PutBy){batch->values[i], batch->columns[i], batch->homes[i], batch->assumers[i]};
        if (batch->columns[i]) batch->columns[i] = SUBSET_UNGATHERED;
        if (batch->homes[i]) batch->homes[i] = subset->memory + i * stride;
        batch->assumers[i] = NULL;
    }
    memset(batch->has_changed, 0, count);
}

void subset_consider(Batch *batch, size_t passes) {
    if (!pays(batch, passes)) return;
    Subset *subset = &batch->subset;
    Block *block = batch->block;
    size_t count = (size_t)block->count, width = batch->loops->width;
    uint64_t bits[KEPT_WORDS];
    batch->loops->nonzero_bits(batch->lanes, bits, block->mask);
    subset->places = rolls_begin_subset(batch->rolls, bits, count);
    subset->block = block;
    subset->lanes_outside = batch->lanes;
    subset->going_on_outside = batch->going_on;
    batch->lanes = lanes_padded(count);
    batch->going_on = block->count;
    block->mask = memset(block->own_mask, 0xff, count * width);
    memset((char *)block->own_mask + count * width, 0, (batch->lanes - count) * width);
    put_registers_by(batch);
}

void *subset_gather(const Batch *batch, Operand operand) {
    const Subset *subset = &batch->subset;
    batch->loops->gather(batch->lanes, batch->homes[operand], subset->outside[operand].column,
                         subset->places);
    return batch->columns[operand] = batch->homes[operand];
}

static void put_back(Batch *batch, Operand operand, Input inside) {
    const Subset *subset = &batch->subset;
    if (!inside.column && !batch->columns[operand] && inside.value == batch->values[operand]) return;
    batch->loops->scatter((size_t)subset->block->count, register_to_change(batch, operand), inside,
                          subset->places);
}

void subset_end(Batch *batch, int32_t end) {
    Subset *subset = &batch->subset;
    batch->lanes = subset->lanes_outside;
    batch->going_on = subset->going_on_outside;
    for (Operand i = NOWHERE + 1; i < batch->program->register_count; i++) {
        const PutBy *outside = &subset->outside[i];
        Input inside = {batch->columns[i], batch->values[i]};
        batch->values[i] = outside->value;
        batch->columns[i] = outside->column;
        batch->homes[i] = outside->home;
        batch->assumers[i] = outside->assumer;
        if (batch->has_changed[i] && outside->home && hints_is_read_after(&batch->memory->hints, end, i))
            put_back(batch, i, inside);
    }
    subset->block = NULL;
    rolls_end_subset(batch->rolls);
}
