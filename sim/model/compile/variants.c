/* Puts a variant's values in a compiler, and tells what its feats cost and whether it is allowed. */
#include "model/variants.h"

#include "model/compile/compiler.h"

#include <math.h>

void variant_put_on(CellCompiler *compiler, Variant variant) {
    for (size_t i = 0; i < variant.count; i++)
        compiler->evaluator.settings[variant.items[i].slot] = variant.items[i].setting;
}

void variant_take_off(CellCompiler *compiler, Variant variant) {
    for (size_t i = 0; i < variant.count; i++) {
        int32_t slot = variant.items[i].slot;
        compiler->evaluator.settings[slot] = compiler->model->slots.items[slot].setting;
    }
}

typedef struct {
    int side, roster, stat; /* -1 where it is not a side's, not a build's, or not a stat */
} StatSlot;

static StatSlot place_slot(const ScenarioModel *model, int32_t slot) {
    int32_t stats = (int32_t)model->slots.stats.count, in_roster = slot - model->roster_stats;
    for (int side = 0; side < 2; side++)
        if (slot >= model->side_stats[side] && slot < model->side_stats[side] + stats)
            return (StatSlot){side, -1, slot - model->side_stats[side]};
    if (in_roster >= 0 && in_roster < stats * (int32_t)model->roster.count)
        return (StatSlot){-1, in_roster / stats, in_roster % stats};
    return (StatSlot){-1, -1, -1};
}

int slot_feat(const Scenario *scenario, int32_t slot) {
    int stat = place_slot(scenario->model, slot).stat;
    int feat = stat - scenario->model->ruleset.fight.first_feat_stat;
    return stat >= 0 && feat >= 0 && feat < (int)scenario->feat_count ? feat : -1;
}

static bool read_rank(CellCompiler *compiler, Actor *actor, const Formula *formula, int32_t *rank) {
    Value value = value_number(number_from_int(0));
    if (formula && !evaluate_formula(&compiler->evaluator, actor, formula, &value)) return false;
    *rank = (int32_t)value.number.num;
    return true;
}

static bool check_holder(CellCompiler *compiler, Build *build, Appraisal *appraisal) {
    const FightRules *rules = &compiler->ruleset->fight;
    for (size_t i = 0; i < rules->feat_names.count && appraisal->is_allowed; i++) {
        const Feat *feat = &rules->feats[i];
        const char *name = rules->feat_names.names[i],
                   *holder = compiler->scenario->build_names[build->build];
        int32_t rank = 0, highest = 0, is_met = 0;
        if (!read_rank(compiler, &build->actor, build->actor.stats[feat->stat].formula, &rank)) return false;
        if (rank == 0) continue;
        if (!read_index(compiler, &build->actor, feat->ranks, &highest) ||
            !read_index(compiler, &build->actor, feat->requirement, &is_met))
            return false;
        appraisal->is_allowed = is_met && rank <= highest;
        if (rank > highest)
            error_set(&appraisal->objection, EXIT_BAD_INPUT, "%s cannot have rank %d of the feat '%s'",
                      holder, rank, name);
        else if (!is_met)
            error_set(&appraisal->objection, EXIT_BAD_INPUT, "%s does not meet what the feat '%s' requires",
                      holder, name);
    }
    return true;
}

static bool check_requirements(CellCompiler *compiler, Appraisal *appraisal) {
    Evaluator *evaluator = &compiler->evaluator;
    for (size_t i = 0; i < compiler->model->requirement_count && appraisal->is_allowed; i++) {
        const Formula *requirement = compiler->model->requirements[i];
        Value value;
        if (!evaluate_formula(evaluator, evaluator->first_members[KT_ATTACKER], requirement, &value))
            return false;
        appraisal->is_allowed = value.index;
        if (!value.index)
            error_set(&appraisal->objection, EXIT_BAD_INPUT, "`require` asks for `%.200s`",
                      requirement->node->text);
    }
    return true;
}

/* The first whom the slot reaches. A cost that is a formula is worked out for that one. */
static Actor *find_buyer(CellCompiler *compiler, StatSlot slot) {
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < compiler->sides[side].member_count; i++) {
            Build *build = compiler->sides[side].members[i];
            if (slot.side == side || (slot.roster >= 0 && slot.roster == build->member->roster))
                return &build->actor;
        }
    }
    return compiler->evaluator.first_members[KT_ATTACKER];
}

static bool add_cost(CellCompiler *compiler, Override override, double *points) {
    int index = slot_feat(compiler->scenario, override.slot);
    if (index < 0) return true;
    const Feat *feat = &compiler->ruleset->fight.feats[index];
    Actor *buyer = find_buyer(compiler, place_slot(compiler->model, override.slot));
    int32_t rank = 0, cost = 0, last = (int32_t)feat->cost_count - 1;
    if (!read_rank(compiler, buyer, override.setting.formula, &rank)) return false;
    for (int32_t i = 0; i < rank; i++) {
        if (!read_index(compiler, buyer, feat->first_cost + (i < last ? i : last), &cost)) return false;
        *points += cost;
    }
    return true;
}

static bool appraise_cell(CellCompiler *compiler, Variant variant, Appraisal *appraisal) {
    double points = 0;
    for (size_t i = 0; i < variant.count; i++)
        if (!add_cost(compiler, variant.items[i], &points)) return false;
    appraisal->points = fmax(appraisal->points, points);
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < compiler->sides[side].build_count; i++) {
            Build *build = compiler->sides[side].builds[i];
            if (build->count > 0 && !check_holder(compiler, build, appraisal)) return false;
        }
    }
    return check_requirements(compiler, appraisal);
}

static bool appraise_cells(CellCompiler *compiler, Variant variant, uint64_t first, uint64_t end,
                           Appraisal *appraisal, Error *error) {
    appraisal->points = 0;
    appraisal->is_allowed = true;
    variant_put_on(compiler, variant);
    bool ok = true;
    for (uint64_t cell = first; ok && appraisal->is_allowed && cell < end; cell++)
        ok = (compiler_enter_cell(compiler, cell, 0, error) && appraise_cell(compiler, variant, appraisal)) ||
             compiler_name_cell(compiler, cell);
    variant_take_off(compiler, variant);
    return ok;
}

bool variant_appraise(CellCompiler *compiler, Variant variant, Appraisal *appraisal, Error *error) {
    return appraise_cells(compiler, variant, 0, compiler->scenario->sweep.cell_count, appraisal, error);
}

bool variant_appraise_in(CellCompiler *compiler, Variant variant, uint64_t cell, Appraisal *appraisal,
                         Error *error) {
    return appraise_cells(compiler, variant, cell, cell + 1, appraisal, error);
}
