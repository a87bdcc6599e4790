/* Damage on its way through one member's layers, and its pools' recovery, in every lane. */
#include "engine/lanes/registers.h"

#include "layer.h"

static void tell(Batch *batch, const Blow *blow, kt_event_kind kind, int32_t subject, int64_t sum,
                 int64_t times) {
    kt_event event = blow_event(blow, kind, subject, sum);
    accounts_add_events(&batch->accounts, &event, times);
}

/* Fights that are fought again to count their shots go into no histogram. */
static void add_to_histogram(const Batch *batch, Histogram *histogram, const void *values, int64_t events) {
    if (batch->accounts.tally != &batch->unwanted) histogram_add(histogram, batch->lanes, values, events);
}

void strike_set_out(Batch *batch, const Instruction *instruction) {
    const Operand *operands = instruction->operands;
    int64_t sum = batch->loops->set_out(batch->lanes, register_to_write(batch, operands[HIT_TOTAL]),
                                        register_to_write(batch, operands[HIT_FLAT]), batch->block->mask,
                                        batch_input(batch, operands[HIT_INPUTS]),
                                        batch_input(batch, operands[HIT_INPUTS + 1]));
    register_put(batch, operands[HIT_HARM], 0);
    batch->hit = (HitSums){.block = batch->block, .left = sum};
    tell(batch, instruction->detail, KT_EVENT_DAMAGE, -1, sum, batch->block->count);
}

static bool stage_touches_flat(const kt_stage *stage, const kt_layer *layer) {
    return stage->takes != KT_PART_ALL || stage->flat_first || layer->kind == KT_LAYER_PERCENT ||
           (layer->kind == KT_LAYER_FLAT && stage->amount < 0);
}

static bool is_narrower(const Batch *batch) { return batch->block->count < batch->hit.block->count; }

static void turn_into_harm(Batch *batch, Operand total, Operand harm, Input harm_before) {
    if (harm_before.column)
        batch_calculate(batch, register_to_write(batch, harm), DO_ADD, harm_before,
                        batch_input(batch, total));
    else
        register_hand_over(batch, harm, total);
    register_put(batch, total, 0);
}

/* A register that the kernel writes in every lane keeps its one value, if no lane's has changed. */
static StageSums meet_pool(Batch *batch, const Instruction *instruction, StageColumns *columns) {
    const Blow *blow = instruction->detail;
    const Fighter *target = &batch->program->fighters[blow->target];
    const kt_layer *layer = columns->layer;
    Operand left = target->left[columns->stage->layer], harm = instruction->operands[HIT_HARM];
    bool is_disturbed_already = blow->is_shot && layer->disturbed_by != KT_BY_DAMAGE;
    bool ends = layer->ends != KT_STANDING;
    columns->left = register_to_change(batch, left);
    columns->timer =
        is_disturbed_already ? NULL : register_to_change(batch, target->timers[columns->stage->layer]);
    bool takes_all =
        ends && layer->is_body && !columns->flat && !stage_scales_pool(columns->stage) && !is_narrower(batch);
    columns->harm = (layer->is_body || ends) && !takes_all ? batch->homes[harm] : NULL;
    columns->harm_before = register_in_all_lanes(batch, harm);
    if (ends) {
        columns->stood = register_in_all_lanes(batch, target->standing);
        columns->standing = batch->homes[target->standing];
        columns->overkill = batch->spare[0];
        columns->knockout = register_to_change(batch, batch->program->knockout);
    }
    StageSums sums = batch->loops->meet_layer(batch->lanes, columns);
    if (takes_all) sums.taken = batch->hit.left - sums.overkill;
    int64_t harm_done = (layer->is_body ? sums.taken : 0) + sums.overkill;
    if (takes_all)
        turn_into_harm(batch, instruction->operands[HIT_TOTAL], harm, columns->harm_before);
    else if (harm_done)
        register_to_write(batch, harm);
    if (sums.falls) register_to_write(batch, target->standing);
    batch->hit.harm += harm_done;
    return sums;
}

static StageSums meet_live_share(const Batch *batch, const StageColumns *columns, const Operand *share) {
    size_t width = batch->loops->width;
    void *total = columns->total, *flat = columns->flat;
    StageSums sums = {0};
    for (size_t at = 0; at < batch->lanes; at++) {
        Damage damage = {column_get(total, width, at), flat ? column_get(flat, width, at) : 0};
        if (damage.total == 0) continue;
        kt_stage stage = stage_with(*columns->stage, columns->layer, batch_lane(batch, share[0], at),
                                    batch_lane(batch, share[1], at));
        sums.taken += percent_layer_meet(&stage, &damage);
        column_set(total, width, at, damage.total);
        if (flat) column_set(flat, width, at, damage.flat);
    }
    return sums;
}

static StageSums meet_stage(Batch *batch, const Instruction *instruction, StageColumns *columns) {
    const Operand *live = instruction->operands + HIT_INPUTS;
    if (instruction->operand_count == HIT_INPUTS) {
        if (!stage_touches_flat(columns->stage, columns->layer)) columns->flat = NULL;
    } else if (columns->layer->kind == KT_LAYER_PERCENT) {
        return meet_live_share(batch, columns, live);
    } else {
        columns->amounts = batch_column(batch, live[0], batch->spare[1]);
    }
    return columns->layer->kind == KT_LAYER_POOL ? meet_pool(batch, instruction, columns)
                                                 : batch->loops->meet_layer(batch->lanes, columns);
}

static void follow_route(Batch *batch, const Instruction *instruction, void *total, void *flat) {
    const Blow *blow = instruction->detail;
    const kt_layer *layers = batch->program->fighters[blow->target].combatant->layers;
    StageColumns columns; /* a kernel reads only the fields of its kind of layer, and clearing all is slow */
    columns.greatest = batch->program->greatest;
    columns.total = total;
    columns.amounts = NULL;
    for (int32_t i = 0; i < blow->route.stage_count && batch->hit.left != 0; i++) {
        columns.stage = &blow->route.stages[i];
        columns.layer = &layers[columns.stage->layer];
        columns.flat = flat;
        StageSums sums = meet_stage(batch, instruction, &columns);
        batch->hit.left -= sums.taken + sums.overkill;
        if (sums.taken) tell(batch, blow, KT_EVENT_LAYER, columns.stage->layer, sums.taken, 1);
        if (sums.falls == 0) continue;
        batch->has_falls = true;
        batch->is_opening = false;
        tell(batch, blow, KT_EVENT_FALL, -1, sums.overkill, sums.falls);
        add_to_histogram(batch, &batch->overkill[batch->program->fighters[blow->target].side],
                         batch->spare[0], sums.falls);
    }
}

/* The kernels need no mask where a lane has no damage, so that of the lanes outside the block is put by. */
void strike_meet_layers(Batch *batch, const Instruction *instruction) {
    if (batch->hit.left == 0) return;
    void *total = register_to_change(batch, instruction->operands[HIT_TOTAL]), *put_by = batch->spare[2];
    void *flat = register_to_change(batch, instruction->operands[HIT_FLAT]), *flat_before = batch->spare[3];
    Input mask = {batch->block->mask};
    if (is_narrower(batch)) {
        batch_calculate(batch, put_by, DO_AND_NOT, (Input){total}, mask);
        batch_calculate(batch, total, DO_AND, (Input){total}, mask);
        if (flat) batch_calculate(batch, flat_before, DO_COPY, (Input){flat}, mask);
    }
    follow_route(batch, instruction, total, flat);
    if (!is_narrower(batch)) return;
    batch_calculate(batch, total, DO_OR, (Input){total}, (Input){put_by});
    if (flat) batch->loops->select(batch->lanes, flat, (Input){flat}, (Input){flat_before}, mask.column);
}

void strike_end(Batch *batch, const Instruction *instruction) {
    const Blow *blow = instruction->detail;
    if (batch->hit.left != 0) tell(batch, blow, KT_EVENT_IGNORED, -1, batch->hit.left, 1);
    if (!blow->is_shot) return;
    tell(batch, blow, KT_EVENT_HIT, -1, batch->hit.harm, batch->block->count);
    add_to_histogram(batch, &batch->hit_damage[batch->program->fighters[blow->target].side],
                     batch->hit.harm ? register_to_change(batch, instruction->operands[1]) : NULL,
                     batch->block->count);
}

static bool is_everywhere(const Batch *batch, Operand operand, kt_amount value) {
    return !batch->columns[operand] && batch->values[operand] == value;
}

void strike_recover(Batch *batch, const Instruction *instruction) {
    const PoolChoice *choice = instruction->detail;
    const Fighter *owner = &batch->program->fighters[choice->member];
    const kt_layer *layers = owner->combatant->layers, *pool = &layers[choice->layer];
    const Operand *operands = instruction->operands;
    Operand left = owner->left[choice->layer], timer = owner->timers[choice->layer];
    int32_t overflow = instruction->opcode == DO_REGENERATE ? pool->regen_overflow - 1 : -1;
    bool is_quiet = timer == NOWHERE || is_everywhere(batch, timer, 0);
    if (is_quiet && overflow < 0 && is_everywhere(batch, left, pool->size)) return;
    PoolColumns columns = {.pool = pool,
                           .mask = batch->block->mask,
                           .left = register_to_change(batch, left),
                           .timer = register_to_change(batch, timer)};
    if (instruction->opcode == DO_RECHARGE) {
        columns.span = batch->values[operands[0]];
        batch->loops->recharge(batch->lanes, &columns, choice->counts_down);
        return;
    }
    columns.pay = batch_input(batch, operands[0]);
    columns.span = batch->values[operands[1]];
    columns.bias = batch->values[operands[2]];
    if (overflow >= 0) {
        columns.overflow = register_to_change(batch, owner->left[overflow]);
        columns.overflow_size = layers[overflow].size;
    }
    if (columns.pay.column || columns.pay.value > 0 || columns.timer)
        batch->loops->regenerate(batch->lanes, &columns);
}
