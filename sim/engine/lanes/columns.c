/* Where a batch's columns lie, and packing them as fights end. */
#include "engine/lanes/batch.h"

#include "scalar.h"

#include <stdlib.h>
#include <string.h>

enum { SCRATCH_COLUMNS = 11 + SPARE_COLUMNS, SCRATCH_PER_MEMBER = 3 };

typedef struct {
    Batch *batch;
    char *next;
    size_t stride;
} Allotter;

static void *allot(Allotter *allotter) {
    allotter->next += allotter->stride;
    return allotter->next - allotter->stride;
}

static void *allot_state(Allotter *allotter, kt_amount start) {
    Batch *batch = allotter->batch;
    void *column = batch->state[batch->state_count++] = allot(allotter);
    batch->loops->fill(batch->lanes, column, start);
    return column;
}

static void clear_padding(const Batch *batch, void *column, size_t count) {
    memset((char *)column + count * batch->loops->width, 0, (batch->lanes - count) * batch->loops->width);
}

static void *allot_mask(Allotter *allotter) {
    void *mask = allot_state(allotter, -1);
    clear_padding(allotter->batch, mask, allotter->batch->trials);
    return mask;
}

static void allot_member(Allotter *allotter, Member *member) {
    const kt_combatant *combatant = member->combatant;
    member->standing = allot_mask(allotter);
    for (int32_t i = 0; i < combatant->layer_count; i++) {
        const kt_layer *layer = &combatant->layers[i];
        member->left[i] = layer->kind == KT_LAYER_POOL ? allot_state(allotter, layer->size) : NULL;
        member->timers[i] = pool_wait(layer) > 0 ? allot_state(allotter, 0) : NULL;
    }
    for (int32_t i = 0; i < combatant->effect_count; i++) member->effects[i] = allot_state(allotter, 0);
    member->acts = allot(allotter);
    member->condition = allot(allotter);
    member->picked = allot(allotter);
}

static void start_member(Member *member, const kt_combatant *combatant) {
    member->combatant = combatant;
    member->standing = NULL;
    member->schedule = (kt_schedule){0};
    member->shots_scheduled = 0;
    kt_fighter fresh = kt_fighter_start(combatant);
    member->fixed_condition = kt_fighter_condition(&fresh);
}

static Allotter reserve(Batch *batch) {
    size_t columns = SCRATCH_COLUMNS + 2;
    for (int side = batch->first_struck; side < 2; side++)
        for (int32_t m = 0; m < batch->sides[side].count; m++)
            columns += SCRATCH_PER_MEMBER + (size_t)slot_count(batch->sides[side].members[m].combatant);
    /* The spare lanes also keep columns from lying a whole page apart, where they would share cache sets. */
    size_t stride = (batch->lanes + LANE_GROUP) * batch->loops->width + 128;
    if (columns * stride > batch->memory_bytes) {
        free(batch->memory);
        batch->memory_bytes = columns * stride;
        batch->memory = memory_aligned(batch->memory_bytes, 1);
    }
    return (Allotter){batch, batch->memory, stride};
}

void columns_start(Batch *batch, size_t trials) {
    batch->trials = batch->going_on = trials;
    batch->lanes = lanes_padded(trials);
    batch->state_count = 0;
    for (int side = 0; side < 2; side++) {
        const kt_side *members = &batch->matchup->sides[side];
        batch->sides[side].count = members->member_count;
        for (int32_t m = 0; m < members->member_count; m++)
            start_member(&batch->sides[side].members[m], &members->members[m]);
    }
    Allotter allotter = reserve(batch);
    void **scratch[] = {
        &batch->dealt.total,    &batch->dealt.flat,    &batch->dealt.path,    &batch->harm,  &batch->overkill,
        &batch->followed.total, &batch->followed.flat, &batch->followed.path, &batch->stood, &batch->aimed};
    for (size_t i = 0; i < COUNT_OF(scratch); i++) *scratch[i] = allot(&allotter);
    for (size_t i = 0; i < SPARE_COLUMNS; i++) batch->spare[i] = allot(&allotter);
    batch->zeros = memset(allot(&allotter), 0, batch->lanes * batch->loops->width);
    for (int side = batch->first_struck; side < 2; side++)
        for (int32_t m = 0; m < batch->sides[side].count; m++)
            allot_member(&allotter, &batch->sides[side].members[m]);

    bool has_squads = batch->layout->has_squad_tables;
    batch->fighting = has_squads ? allot_mask(&allotter) : batch->sides[KT_DEFENDER].members[0].standing;
    batch->by_knockout = has_squads && batch->plan->has_knockouts ? allot_state(&allotter, 0) : NULL;
}

void columns_keep(Batch *batch, const uint64_t *kept, size_t kept_count) {
    size_t lanes = batch->lanes;
    batch->lanes = lanes_padded(kept_count);
    batch->going_on = kept_count;
    for (size_t i = 0; i < batch->state_count; i++) {
        batch->kernels->pack(lanes, batch->state[i], batch->state[i], batch->loops->width, kept);
        clear_padding(batch, batch->state[i], kept_count);
    }
    rolls_keep(batch->rolls, kept, kept_count);
}
