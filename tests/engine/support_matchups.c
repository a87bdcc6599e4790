#include "engine/support_matchups.h"
#include "support/program.h"

#include "base/sweep.h"

#include <criterion/criterion.h>

enum { LAYERS = 6, CONDITIONS = 3 };

typedef struct {
    Arena *arena;
    uint64_t state;
    MatchupKind kind;
} Maker;

static int32_t between(Maker *maker, int32_t least, int32_t most) {
    maker->state = maker->state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return least + (int32_t)((maker->state >> 33) % (uint64_t)(most - least + 1));
}

static bool one_in(Maker *maker, int32_t odds) { return between(maker, 1, odds) == 1; }

static kt_amount amount(Maker *maker, int32_t least, int32_t most) {
    kt_amount scale = maker->kind.scale;
    return between(maker, least, most) * scale +
           (scale > 1 && !maker->kind.is_small ? between(maker, 0, 7) : 0);
}

static kt_layer make_pool(Maker *maker, bool is_last) {
    kt_layer pool = {.kind = KT_LAYER_POOL, .size = amount(maker, 1, maker->kind.is_small ? 5 : 25)};
    pool.is_body = is_last || one_in(maker, 2);
    if (is_last || one_in(maker, 6)) pool.ends = one_in(maker, 3) ? KT_KNOCKED_OUT : KT_KILLED;
    pool.survives_at_zero = one_in(maker, 3);
    if (one_in(maker, 3)) pool.regen = (kt_ratio){amount(maker, 1, 3), between(maker, 1, 4)};
    if (one_in(maker, 4)) pool.regen_delay = between(maker, 1, 3);
    if (one_in(maker, 4)) pool.recharge_after = between(maker, 1, 3);
    pool.disturbed_by = (kt_disturbance)between(maker, 0, 2);
    return pool;
}

static kt_route make_route(Maker *maker, const kt_combatant *target) {
    kt_stage *stages = arena_alloc(maker->arena, LAYERS, sizeof *stages);
    int32_t count = 0;
    for (int32_t layer = 0; layer < target->layer_count; layer++) {
        if (one_in(maker, layer + 1 == target->layer_count ? 12 : 5)) continue;
        kt_stage *stage = &stages[count++];
        *stage = (kt_stage){layer, one_in(maker, 4) ? (kt_part)between(maker, 1, 2) : KT_PART_ALL,
                            one_in(maker, 3), .rounding = (kt_rounding)between(maker, 0, 2)};
        kt_layer_kind kind = target->layers[layer].kind;
        if (kind == KT_LAYER_FLAT)
            stage->amount = one_in(maker, 30) ? amount(maker, 200, 300) : amount(maker, -2, 4);
        if (kind == KT_LAYER_PERCENT || (kind == KT_LAYER_POOL && one_in(maker, 5))) {
            static const int64_t GRAINS[] = {1, 1, 1000, 1000000000000};
            int64_t grain = GRAINS[between(maker, 0, 3)];
            stage->factor = (kt_ratio){between(maker, kind == KT_LAYER_POOL, 8) * grain,
                                       between(maker, 4, 7) * grain + 1};
        }
    }
    return (kt_route){count, stages};
}

static void make_defences(Maker *maker, kt_combatant *member, int32_t foes) {
    int32_t count = member->layer_count = between(maker, 1, maker->kind.is_small ? 3 : LAYERS);
    kt_layer *layers = arena_alloc(maker->arena, LAYERS, sizeof *layers);
    for (int32_t i = 0; i < count; i++) {
        if (i + 1 == count || one_in(maker, 2))
            layers[i] = make_pool(maker, i + 1 == count);
        else
            layers[i].kind = one_in(maker, 2) ? KT_LAYER_FLAT : KT_LAYER_PERCENT;
        layers[i].id = LAYERS - count + i;
    }
    if (layers[0].kind == KT_LAYER_POOL && count > 1 && one_in(maker, 2))
        layers[count - 1].regen_overflow = 1;
    member->layers = layers;
    member->vital_layer = member->condition_layer = count - 1;

    kt_condition *conditions = arena_alloc(maker->arena, CONDITIONS, sizeof *conditions);
    member->conditions = conditions;
    member->condition_count = between(maker, 1, CONDITIONS);
    for (int32_t i = 0; i < member->condition_count; i++)
        conditions[i] =
            (kt_condition){.id = CONDITIONS - 1 - i, .at_most = layers[count - 1].size * (4 - i) / 5};

    kt_effect *effects = arena_alloc(maker->arena, 2, sizeof *effects);
    member->effects = effects;
    member->effect_count = one_in(maker, 3) ? between(maker, 1, 2) : 0;
    for (int32_t i = 0; i < member->effect_count; i++)
        effects[i] = (kt_effect){.damage = amount(maker, 0, 3),
                                 .source = between(maker, 0, foes - 1),
                                 .route = make_route(maker, member)};
}

static kt_dice make_dice(Maker *maker) {
    kt_dice dice = {between(maker, 0, 4) > 0,
                    {{between(maker, 1, 2), between(maker, 2, 6)}},
                    maker->kind.scale,
                    amount(maker, -2, 2)};
    if (maker->kind.is_small) return dice;
    if (one_in(maker, 6))
        dice.terms[0].explosions = 2;
    else if (one_in(maker, 6))
        dice.terms[0] = (kt_dice_term){4, 6, one_in(maker, 2) ? 3 : -2};
    if (one_in(maker, 6))
        dice.terms[dice.term_count++] = (kt_dice_term){1, 4, .subtracted = one_in(maker, 2)};
    if (maker->kind.scale > 1 && one_in(maker, 2)) {
        int32_t sides = maker->kind.scale > 1000 && one_in(maker, 2) ? 1000000 : between(maker, 10, 150);
        dice = (kt_dice){1, {{between(maker, 1, 3), sides}}, maker->kind.scale * 8 / sides};
    }
    return dice;
}

static kt_attack make_attack(Maker *maker, const kt_combatant *target) {
    int32_t count = between(maker, 1, 3);
    kt_outcome *outcomes = arena_alloc(maker->arena, 3, sizeof *outcomes);
    double total = 0;
    for (int32_t i = 0; i < count; i++) {
        kt_outcome *outcome = &outcomes[i];
        total += outcome->chance = between(maker, 1, 100);
        outcome->lands = i > 0 || count == 1 || one_in(maker, 4);
        outcome->dice = make_dice(maker);
        outcome->flat = amount(maker, -1, 4);
        outcome->route = i > 0 && one_in(maker, 2) ? outcomes[i - 1].route : make_route(maker, target);
        if (target->effect_count == 0 || one_in(maker, 2)) continue;
        outcome->effect = between(maker, 0, target->effect_count - 1);
        outcome->effect_rounds = between(maker, 1, 3);
    }
    for (int32_t i = 0; i < count; i++) outcomes[i].chance /= total;
    return (kt_attack){count, outcomes};
}

static kt_action make_action(Maker *maker, const kt_combatant *owner, const kt_side *foes) {
    kt_action action = {.shots = {1, 1}, .condition_count = one_in(maker, 2) ? 1 : owner->condition_count};
    if (one_in(maker, 10)) return (kt_action){.condition_count = 1};
    if (one_in(maker, 3)) action.shots = (kt_ratio){between(maker, 1, 5), between(maker, 1, 3)};
    action.first_shot_ready = one_in(maker, 2);
    action.magazine = one_in(maker, 4) ? between(maker, 1, 4) : 0;
    action.reload_rounds = between(maker, 0, 3);
    action.targets = one_in(maker, 4) ? between(maker, 2, 3) : 0;
    int32_t count = action.condition_count * foes->member_count;
    kt_attack *attacks = arena_alloc(maker->arena, (size_t)count, sizeof *attacks);
    for (int32_t i = 0; i < count; i++) {
        const kt_combatant *target = &foes->members[i % foes->member_count];
        bool is_twin = target > foes->members && target[-1].layers == target->layers;
        attacks[i] = is_twin ? attacks[i - 1] : make_attack(maker, target);
    }
    action.attacks = attacks;
    return action;
}

static void make_offence(Maker *maker, kt_combatant *member, const kt_side *foes) {
    kt_action *actions = arena_alloc(maker->arena, 2, sizeof *actions);
    kt_turn *rotation = arena_alloc(maker->arena, 3, sizeof *rotation);
    member->actions = actions;
    member->rotation = rotation;
    member->action_count = between(maker, 1, 2);
    member->turn_count = between(maker, 1, 3);
    for (int32_t i = 0; i < member->action_count; i++) actions[i] = make_action(maker, member, foes);
    for (int32_t i = 0; i < member->turn_count; i++)
        rotation[i] = (kt_turn){i % member->action_count, between(maker, 1, 3)};
}

void write_cell_program(Cell *cell, Arena *arena) {
    const kt_matchup *matchup = arena_copy(arena, &cell->matchup, 1, sizeof cell->matchup);
    cell->program = program_of_matchup(matchup, (ProgramOptions){.records_conditions = true}, arena);
}

Cell random_cell(Arena *arena, uint64_t seed, MatchupKind kind) {
    Maker maker = {arena, seed * UINT64_C(0x9e3779b97f4a7c15), kind};
    Cell cell = {.matchup = kt_matchup_defaults(), .seed = one_in(&maker, 2) ? 1 : maker.state};
    kt_matchup *matchup = &cell.matchup;
    matchup->is_duel = kind.is_duel;
    matchup->initiative = (kt_initiative)between(&maker, 0, 3);
    matchup->targeting = (kt_targeting)between(&maker, 0, 2);
    matchup->max_rounds = between(&maker, 1, 30);
    kt_combatant *members[2];
    for (int side = 0; side < 2; side++) {
        members[side] = arena_alloc(arena, KT_MAX_MEMBERS, sizeof *members[side]);
        matchup->sides[side] = (kt_side){between(&maker, 1, kind.most_members), members[side]};
    }
    for (int side = 0; side < 2; side++) {
        for (int32_t m = 0; m < matchup->sides[side].member_count; m++) {
            if (m > 0 && one_in(&maker, 3))
                members[side][m] = members[side][m - 1];
            else
                make_defences(&maker, &members[side][m], matchup->sides[!side].member_count);
        }
    }
    for (int side = 0; side < (kind.is_duel ? 2 : 1); side++)
        for (int32_t m = 0; m < matchup->sides[side].member_count; m++)
            make_offence(&maker, &members[side][m], &matchup->sides[!side]);
    const char *fault = kt_matchup_check(matchup);
    cr_assert_null(fault, "matchup %llu: %s", (unsigned long long)seed, fault);
    write_cell_program(&cell, arena);
    return cell;
}

TallyLayout layout_for(const Cell *cells, size_t count) {
    SweepBounds bounds = {0};
    for (size_t i = 0; i < count; i++) bounds_include_cell(&bounds, &cells[i]);
    unsigned everything = RECORD_KILL_ROUND | RECORD_HIT_DAMAGE | RECORD_OVERKILL | RECORD_CONDITION;
    return tally_layout(&bounds, everything, cells->matchup.is_duel, KT_MAX_LAYERS, KT_MAX_CONDITIONS);
}

Tally sampled_tally(const Cell *cell, const TallyLayout *layout, const Kernels *kernels, uint64_t first_trial,
                    uint64_t trials) {
    Tally tally;
    tally_init(&tally, layout);
    Sampler *sampler = sampler_create_with(layout, kernels);
    sampler_load(sampler, cell, 1);
    cr_assert_eq(sampler_run(sampler, &(TrialRange){first_trial, trials}, &tally), trials);
    sampler_free(sampler);
    return tally;
}

Tally scalar_tally(const Cell *cell, const TallyLayout *layout, uint64_t first_trial, uint64_t trials) {
    Tally tally;
    tally_init(&tally, layout);
    OneTrial fight = one_trial_open(cell);
    for (uint64_t trial = first_trial; trial < first_trial + trials; trial++)
        one_trial_tally(&fight, trial, layout, &tally);
    one_trial_close(&fight);
    return tally;
}

void assert_tallies_equal(const Tally *got, const Tally *expected, const TallyLayout *layout,
                          const char *what) {
    cr_assert_eq(got->trials, expected->trials, "%s", what);
    for (size_t i = 0; i < layout->count_total; i++)
        if (got->counts[i] != expected->counts[i])
            cr_assert_fail("%s: count %zu is %lld, not %lld", what, i, (long long)got->counts[i],
                           (long long)expected->counts[i]);
    for (size_t i = 0; i < layout->sum_total; i++)
        if (got->sums[i] != expected->sums[i])
            cr_assert_fail("%s: sum %zu is %.17g, not %.17g", what, i, (double)got->sums[i],
                           (double)expected->sums[i]);
}

extern const Kernels wide_kernels;
const char *const BUILD_NAMES[KERNEL_BUILDS] = {"wide", "avx512", "avx2", "off", "portable", "subsets"};

const Kernels *kernel_build(size_t index) {
    static Kernels eager;
    if (index == 0) return &wide_kernels;
    if (index <= SIMD_OFF) return simd_is_supported((Simd)index) ? simd_kernels((Simd)index) : NULL;
    if (index < KERNEL_BUILDS - 1) return &portable_kernels;
    eager = *simd_kernels(SIMD_AUTO);
    eager.vector_bytes = 0;
    return &eager;
}

void compare_builds(const Cell *cell, const TallyLayout *layout, uint64_t first_trial, uint64_t trials,
                    const char *what) {
    Tally expected = scalar_tally(cell, layout, first_trial, trials);
    cr_assert(tally_ledger_balances(&expected, layout), "%s", what);
    for (size_t build = 0; build < KERNEL_BUILDS; build++) {
        if (!kernel_build(build)) continue;
        Tally got = sampled_tally(cell, layout, kernel_build(build), first_trial, trials);
        assert_tallies_equal(&got, &expected, layout, test_printf("%s\non %s", what, BUILD_NAMES[build]));
        tally_free(&got);
    }
    tally_free(&expected);
}
