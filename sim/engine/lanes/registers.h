/* Reading and writing the registers of a batch, each of which is a column or one value for every lane. */
#pragma once

#include "engine/lanes/batch.h"

/* subset.c. In a subset, a register whose lanes have not been gathered yet has this for its column. */
extern char SUBSET_UNGATHERED[1];
void *subset_gather(const Batch *batch, Operand operand);

/* NULL if it is the same in every lane. */
static inline void *register_column(const Batch *batch, Operand operand) {
    void *column = batch->columns[operand];
    return column == SUBSET_UNGATHERED ? subset_gather(batch, operand) : column;
}

static inline Input batch_input(const Batch *batch, Operand operand) {
    return (Input){register_column(batch, operand), batch->values[operand]};
}

static inline kt_amount batch_lane(const Batch *batch, Operand operand, size_t at) {
    const void *column = register_column(batch, operand);
    return column ? column_get(column, batch->loops->width, at) : batch->values[operand];
}

static inline void batch_calculate(const Batch *batch, void *out, Opcode opcode, Input a, Input b) {
    batch->loops->calculate[opcode](batch->lanes, out, a, b);
}

/* Gives how many lanes of the mask have that value, and puts them in `out`. */
static inline int64_t batch_equal(const Batch *batch, void *out, const void *column, kt_amount value,
                                  const void *mask) {
    return batch->loops->narrow[DO_EQUAL](batch->lanes, out, (Input){column}, (Input){.value = value}, mask);
}

static inline void batch_fill(const Batch *batch, void *out, kt_amount value) {
    batch_calculate(batch, out, DO_COPY, (Input){.value = value}, (Input){0});
}

/* The operand's column, or `spare` filled with its one value. */
static inline const void *batch_column(const Batch *batch, Operand operand, void *spare) {
    if (batch->columns[operand]) return register_column(batch, operand);
    batch_fill(batch, spare, batch->values[operand]);
    return spare;
}

static inline int64_t batch_sum(const Batch *batch, Operand operand, const void *mask, int64_t count) {
    const void *column = register_column(batch, operand);
    return column ? batch->loops->sum(batch->lanes, column, mask) : batch->values[operand] * count;
}

/* The register has this value in every lane from now on. */
static inline void register_put(Batch *batch, Operand operand, kt_amount value) {
    batch->values[operand] = value;
    batch->columns[operand] = NULL;
    batch->assumers[operand] = NULL;
    batch->has_changed[operand] = true;
}

/* What it holds outside the open block too. */
static inline Input register_in_all_lanes(const Batch *batch, Operand operand) {
    return batch->assumers[operand] ? (Input){batch->homes[operand]} : batch_input(batch, operand);
}

/* Its column, for a kernel that writes every lane; or, filled in, for one that changes only some. NULL if it
 * has no home. */
static inline void *register_to_write(Batch *batch, Operand operand) {
    batch->assumers[operand] = NULL;
    batch->has_changed[operand] = true;
    return batch->columns[operand] = batch->homes[operand];
}

static inline void *register_to_change(Batch *batch, Operand operand) {
    if (!register_column(batch, operand) && !batch->assumers[operand] && batch->homes[operand])
        batch_fill(batch, batch->homes[operand], batch->values[operand]);
    return register_to_write(batch, operand);
}

/* A copy that costs nothing, from a register that has a column and is not read again. */
static inline void register_hand_over(Batch *batch, Operand to, Operand from) {
    void *column = register_column(batch, from);
    batch->homes[from] = batch->homes[to];
    register_put(batch, from, 0);
    batch->homes[to] = column;
    register_to_write(batch, to);
}
