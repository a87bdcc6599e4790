/* Each mechanism of the core, worked by hand. */
#include "killtime.h"
#include "support/program.h"

TestSuite(core_fighter, .timeout = 300);

static const kt_condition ONLY_CONDITION = {0};
static const kt_stage IN_ORDER[] = {{0}, {1}, {2}, {3}};
#define HEALTH(points)                                                                                       \
    { .size = (points), .ends = KT_KILLED, .is_body = true }

static kt_combatant combatant_of(const kt_layer *layers, int32_t count) {
    return (kt_combatant){.layer_count = count,
                          .layers = layers,
                          .vital_layer = count - 1,
                          .condition_count = 1,
                          .conditions = &ONLY_CONDITION};
}

static kt_hit hit_with(kt_fighter *target, const kt_stage *stages, int32_t count, kt_amount rolled,
                       kt_amount flat) {
    return kt_hit_resolve(target, &(kt_outcome){.lands = true, .flat = flat, .route = {count, stages}},
                          rolled);
}

Test(core_fighter, the_order_of_using_up_the_parts_decides_what_a_choosy_pool_takes) {
    const kt_layer layers[] = {
        {.size = 4}, {.kind = KT_LAYER_FLAT}, {.size = 20, .is_body = true}, HEALTH(20)};
    kt_combatant combatant = combatant_of(layers, 4);
    kt_stage stages[] = {{0}, {1, .amount = 2}, {2, KT_PART_ROLLED}, {3}};
    kt_fighter fighter = kt_fighter_start(&combatant);
    kt_hit hit = hit_with(&fighter, stages, 4, 7, 9);
    cr_assert(hit.rolled == 16 && hit.taken[0] == 4 && hit.taken[1] == 2);
    cr_assert(hit.taken[2] == 1 && hit.taken[3] == 9 && hit.harm == 10);

    stages[0].flat_first = stages[1].flat_first = true;
    fighter = kt_fighter_start(&combatant);
    hit = hit_with(&fighter, stages, 4, 7, 9);
    cr_assert(hit.taken[2] == 7 && hit.taken[3] == 3);
}

Test(core_fighter, a_negative_part_comes_off_the_other) {
    const kt_layer layers[] = {{.size = 20}, HEALTH(20)};
    kt_combatant combatant = combatant_of(layers, 2);
    const kt_stage stages[] = {{0, KT_PART_ROLLED}, {1}};
    kt_fighter fighter = kt_fighter_start(&combatant);
    cr_assert_eq(hit_with(&fighter, stages, 2, -2, 5).taken[1], 3);
    cr_assert_eq(hit_with(&fighter, stages, 2, 5, -2).taken[0], 3);
    cr_assert_eq(hit_with(&fighter, stages, 2, 1, -2).rolled, 0);
}

Test(core_fighter, percent_layers_round_as_told_and_amplify_below_zero) {
    const kt_layer layers[] = {{.kind = KT_LAYER_PERCENT}, HEALTH(1000)};
    kt_combatant combatant = combatant_of(layers, 2);
    kt_fighter fighter = kt_fighter_start(&combatant);
    kt_stage stages[] = {{0, .factor = {17, 20}}, {1}};
    cr_assert_eq(hit_with(&fighter, stages, 2, 150, 0).harm, 128);
    stages[0].rounding = KT_ROUND_DOWN;
    cr_assert_eq(hit_with(&fighter, stages, 2, 150, 0).harm, 127);
    stages[0] = (kt_stage){0, .factor = {4, 3}, .rounding = KT_ROUND_UP};
    cr_assert_eq(hit_with(&fighter, stages, 2, 10, 0).taken[0], -4);
}

/* A pool of 10 that loses 3 for every 2 stopped holds 6 damage and a bit, so it stops 7. */
Test(core_fighter, a_scaled_pool_lets_the_rest_through_unscaled) {
    const kt_layer layers[] = {{.size = 10}, HEALTH(100)};
    kt_combatant combatant = combatant_of(layers, 2);
    kt_fighter fighter = kt_fighter_start(&combatant);
    kt_hit hit = hit_with(&fighter, (const kt_stage[]){{0, .factor = {3, 2}}, {1}}, 2, 20, 0);
    cr_assert(hit.taken[0] == 7 && hit.taken[1] == 13 && kt_fighter_left(&fighter, 0) == 0);
}

Test(core_fighter, a_pool_ends_the_fight_at_zero_or_past_it) {
    kt_layer layers[] = {HEALTH(10)};
    kt_combatant combatant = combatant_of(layers, 1);
    kt_fighter fighter = kt_fighter_start(&combatant);
    cr_assert_eq(hit_with(&fighter, IN_ORDER, 1, 10, 0).out, KT_KILLED);
    cr_assert_eq(hit_with(&fighter, IN_ORDER, 1, 10, 0).rolled, 0);

    layers[0].survives_at_zero = true;
    fighter = kt_fighter_start(&combatant);
    cr_assert_eq(hit_with(&fighter, IN_ORDER, 1, 10, 0).out, KT_STANDING);
    cr_assert_eq(hit_with(&fighter, IN_ORDER, 0, 4, 0).ignored, 4);
    kt_hit hit = hit_with(&fighter, IN_ORDER, 1, 3, 0);
    cr_assert(hit.out == KT_KILLED && hit.overkill == 3 && hit.harm == 3);
}

Test(core_fighter, a_pool_recharges_after_its_quiet_rounds) {
    const kt_layer layers[] = {{.size = 10, .recharge_after = 2, .disturbed_by = KT_BY_SHOT}, HEALTH(10)};
    kt_combatant combatant = combatant_of(layers, 2);
    kt_fighter fighter = kt_fighter_start(&combatant);
    const kt_amount left_after[] = {4, 4, 4, 4, 10};
    hit_with(&fighter, IN_ORDER, 2, 6, 0);
    for (int round = 1; round <= 5; round++) {
        if (round == 3) kt_hit_resolve(&fighter, &(kt_outcome){.lands = false}, 0);
        kt_round_end(&fighter, round);
        cr_assert_eq(kt_fighter_left(&fighter, 0), left_after[round - 1], "round %d", round);
    }
}

/* 1.5 a round pays 1, 2, 1, 2. */
Test(core_fighter, regeneration_pays_a_rate_and_overflows) {
    const kt_layer layers[] = {{.size = 5},
                               {.size = 10, .ends = KT_KILLED, .regen = {3, 2}, .regen_overflow = 1}};
    kt_combatant combatant = combatant_of(layers, 2);
    kt_fighter fighter = kt_fighter_start(&combatant);
    const kt_amount left_after[][2] = {{0, 9}, {1, 10}, {2, 10}, {4, 10}, {5, 10}, {5, 10}};
    hit_with(&fighter, IN_ORDER, 2, 7, 0);
    for (int round = 1; round <= 6; round++) {
        kt_round_end(&fighter, round);
        for (int i = 0; i < 2; i++) cr_assert_eq(kt_fighter_left(&fighter, i), left_after[round - 1][i]);
    }
}

Test(core_fighter, a_timed_effect_is_refreshed_and_never_stacks) {
    const kt_layer layers[] = {HEALTH(100)};
    kt_combatant combatant = combatant_of(layers, 1);
    combatant.effect_count = 1;
    combatant.effects = &(kt_effect){.damage = 4, .route = {1, IN_ORDER}};
    kt_fighter fighter = kt_fighter_start(&combatant);
    const kt_outcome burn = {.lands = true, .effect_rounds = 3};
    kt_hit hit;
    kt_hit_resolve(&fighter, &burn, 0);
    cr_assert(kt_effect_tick(&fighter, 0, &hit));
    kt_hit_resolve(&fighter, &burn, 0);
    cr_assert_eq(kt_fighter_effect_rounds(&fighter, 0), 3);
    while (kt_effect_tick(&fighter, 0, &hit)) cr_assert_eq(hit.harm, 4);
    cr_assert_eq(kt_fighter_left(&fighter, 0), 100 - 4 * 4);
}

Test(core_fighter, a_schedule_follows_rates_magazines_and_reloads) {
    const kt_attack attack = {0};
    const kt_action action = {
        .shots = {3, 2}, .first_shot_ready = true, .magazine = 4, .reload_rounds = 2, .attacks = &attack};
    const kt_combatant combatant = {
        .action_count = 1, .actions = &action, .turn_count = 1, .rotation = &(kt_turn){0, 1}};
    const int32_t expected[] = {2, 1, 1, 0, 0, 2, 1, 1, 0};
    kt_schedule schedule = {0};
    for (size_t round = 0; round < COUNT_OF(expected); round++) {
        int32_t shots = 0;
        kt_schedule_next(&schedule, &combatant, &shots);
        cr_assert_eq(shots, expected[round], "round %zu", round + 1);
    }
}

Test(core_fighter, each_kind_of_targeting_skips_the_fallen) {
    const kt_layer layers[] = {HEALTH(10)};
    kt_combatant combatant = combatant_of(layers, 1);
    const kt_amount wounds[] = {10, 2, 7, 7};
    kt_fighter side[4];
    for (int i = 0; i < 4; i++) {
        side[i] = kt_fighter_start(&combatant);
        hit_with(&side[i], IN_ORDER, 1, wounds[i], 0);
    }
    cr_assert_eq(kt_target_pick(KT_TARGET_FOCUS, side, 4, 0, 0), 1);
    cr_assert_eq(kt_target_pick(KT_TARGET_WEAKEST, side, 4, 0, 0), 2);
    cr_assert_eq(kt_target_pick(KT_TARGET_WEAKEST, side, 4, 1 << 2, 0), 3);
    cr_assert_eq(kt_target_pick(KT_TARGET_RANDOM, side, 4, 0, 0x55555555), 1);
    cr_assert_eq(kt_target_pick(KT_TARGET_RANDOM, side, 4, 0, 0x55555556), 2);
    cr_assert_eq(kt_target_pick(KT_TARGET_RANDOM, side, 4, 0, UINT32_MAX), 3);
    cr_assert_eq(kt_target_pick(KT_TARGET_FOCUS, side, 4, 0xe, 0), -1);
}

Test(core_fighter, the_check_names_what_is_unsound) {
    kt_layer layers[] = {HEALTH(10)};
    kt_stage stage = {0};
    kt_outcome outcome = {.chance = 1, .lands = true, .route = {1, &stage}};
    kt_combatant combatant = combatant_of(layers, 1);
    combatant.action_count = 1;
    combatant.actions = &(kt_action){.condition_count = 1, .attacks = &(kt_attack){1, &outcome}};
    kt_matchup matchup = kt_matchup_defaults();
    assert_contains(kt_matchup_check(&matchup), "members");
    matchup.sides[0] = matchup.sides[1] = (kt_side){1, &combatant};
    cr_assert_null(kt_matchup_check(&matchup));
    outcome.flat = outcome.dice.constant = KT_MAX_AMOUNT;
    assert_contains(kt_matchup_check(&matchup), "10^15");
    outcome.chance = 0.5;
    assert_contains(kt_matchup_check(&matchup), "sum to 1");
    stage.layer = 1;
    assert_contains(kt_matchup_check(&matchup), "not there");
    layers[0].size = 0;
    assert_contains(kt_matchup_check(&matchup), "starts the fight out");
}

Test(core_fighter, a_game_can_heal_a_pool_by_name_but_not_raise_the_dead) {
    const kt_layer layers[] = {{.size = 1}, {"health", .size = 10, .ends = KT_KILLED}};
    kt_combatant combatant = combatant_of(layers, 2);
    kt_fighter fighter = kt_fighter_start(&combatant);
    hit_with(&fighter, IN_ORDER, 2, 5, 0);
    cr_assert_eq(kt_fighter_restore(&fighter, kt_layer_find(&combatant, "health"), 9), 4);
    cr_assert_eq(kt_fighter_restore(&fighter, kt_layer_find(&combatant, "shield"), 9), 0);
    hit_with(&fighter, IN_ORDER, 2, 10, 0);
    cr_assert_eq(kt_fighter_restore(&fighter, 1, 9), 0);
    cr_assert_eq(kt_fighter_left(&fighter, -1), 0);
}

Test(core_fighter, luck_picks_outcomes_by_their_chances) {
    const kt_outcome outcomes[] = {{.chance = 0}, {.chance = 0.25}, {.chance = 0.75}, {.chance = 0}};
    const kt_attack attack = {4, outcomes};
    cr_assert_eq(kt_attack_pick(&attack, 0), &outcomes[1]);
    cr_assert_eq(kt_attack_pick(&attack, 0x3fffffff), &outcomes[1]);
    cr_assert_eq(kt_attack_pick(&attack, 0x40000000), &outcomes[2]);
    cr_assert_eq(kt_attack_pick(&attack, UINT32_MAX), &outcomes[2]);
}
