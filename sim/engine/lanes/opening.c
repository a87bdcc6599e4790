/* The rounds before anybody falls are fought once for a family of cells. Each cell starts where the last
 * one's fight stood at the end of its last such round, with its own pools that much fuller. */
#include "engine/lanes/registers.h"

#include <stdlib.h>
#include <string.h>

static void copy_tally(Tally *to, const Tally *from, const TallyLayout *layout) {
    memcpy(to->counts, from->counts, layout->count_total * sizeof *to->counts);
    memcpy(to->sums, from->sums, layout->sum_total * sizeof *to->sums);
}

static bool is_state(const Program *program, Operand operand) {
    return program->registers[operand].kind == REGISTER_STATE;
}

Tally *opening_lend_tally(Batch *batch) {
    Opening *opening = &batch->opening;
    if (!opening->tally.counts) {
        tally_init(&opening->tally, batch->layout);
        tally_init(&opening->lent, batch->layout);
    }
    if (opening->family != batch->memory->family) {
        opening->family = NULL;
        tally_clear(&opening->tally, batch->layout);
    }
    copy_tally(&opening->lent, &opening->tally, batch->layout);
    opening->lent.trials = 0;
    return &opening->lent;
}

void opening_save(Batch *batch, int32_t next) {
    Opening *opening = &batch->opening;
    const Program *program = batch->program;
    size_t bytes = batch->lanes * batch->loops->width;
    batch_flush_histograms(batch);
    copy_tally(&opening->tally, &opening->lent, batch->layout);
    arena_reset(&opening->arena);
    opening->registers = arena_alloc(&opening->arena, (size_t)program->register_count, sizeof(Input));
    size_t columns = 0;
    for (Operand i = NOWHERE + 1; i < program->register_count; i++)
        columns += is_state(program, i) && batch->columns[i];
    opening->columns = memory_reserve(opening->columns, &opening->capacity, columns * bytes, 1);
    char *column = opening->columns;
    for (Operand i = NOWHERE + 1; i < program->register_count; i++) {
        opening->registers[i].value = batch->values[i];
        if (!is_state(program, i) || !batch->columns[i]) continue;
        opening->registers[i].column = memcpy(column, batch->columns[i], bytes);
        column += bytes;
    }
    opening->family = batch->memory->family;
    opening->program = program;
    opening->next = next;
    opening->rounds = batch->block->frame;
    opening->path = batch->path;
    opening->shots = batch->accounts.shots;
}

int32_t opening_resume(Batch *batch) {
    const Opening *opening = &batch->opening;
    const Program *program = batch->program;
    if (!opening->family) return program->start;
    for (Operand i = NOWHERE + 1; i < program->register_count; i++) {
        Input saved = opening->registers[i];
        kt_amount more = program->registers[i].first - opening->program->registers[i].first;
        register_put(batch, i, saved.value + more);
        if (!saved.column) continue;
        void *column = memcpy(register_to_write(batch, i), saved.column, batch->lanes * batch->loops->width);
        if (more) batch_calculate(batch, column, DO_ADD, (Input){column}, (Input){.value = more});
    }
    block_open(batch)->frame = opening->rounds;
    batch->path = opening->path;
    batch->accounts.shots = opening->shots;
    return opening->next;
}

void opening_free(Opening *opening) {
    tally_free(&opening->tally);
    tally_free(&opening->lent);
    arena_free(&opening->arena);
    free(opening->columns);
}
