/* The SoX ruleset against its rule book, by hand. */
#include "model/support_model.h"

TestSuite(sox, .timeout = 300);

static const Cell *sox(const char *attacker, const char *defender, const char *rules) {
    return model_only_cell(test_printf("ruleset: sox\nattacker: {%s}\ndefender: {%s}\nrules: {%s}\n",
                                       attacker, defender, rules));
}

static const kt_layer *layer_of(const Cell *cell, const char *name) {
    return &model_defender(cell)->layers[model_layer(model_defender(cell), name)];
}

Test(sox, a_rank_3_rifle_does_2d6_to_durability_and_9_to_health) {
    const Cell *cell = sox("weapon: rifle, rank: 3", "level: 20, con: 20", "");
    kt_hit hit = model_strike(cell, 7);
    cr_expect_eq(kt_dice_min(&model_outcome(cell, "hit")->dice), 2);
    cr_expect_eq(kt_dice_max(&model_outcome(cell, "hit")->dice), 12);
    cr_expect_eq(model_taken(cell, &hit, "durability"), 7);
    cr_expect_eq(model_taken(cell, &hit, "health"), 9);
}

Test(sox, a_rank_3_sniper_does_16_to_health_on_average) {
    const Cell *cell = sox("weapon: sniper, rank: 3", "level: 20, con: 30", "");
    double chances[11], mean = 0;
    cr_assert_eq(kt_dice_table_size(&model_outcome(cell, "hit")->dice), 11);
    cr_assert(kt_dice_tabulate(&model_outcome(cell, "hit")->dice, chances));
    for (int roll = 2; roll <= 12; roll++) {
        kt_hit hit = model_strike(cell, roll);
        cr_expect_eq(model_taken(cell, &hit, "durability"), 0);
        mean += chances[roll - 2] * (double)model_taken(cell, &hit, "health");
    }
    cr_expect_float_eq(mean, 16, 1e-12);
}

Test(sox, a_rank_2_pistol_that_rolls_3_takes_9_off_a_shield) {
    const Cell *cell = sox("weapon: pistol, rank: 2", "armor: light", "");
    kt_hit hit = model_strike(cell, 3);
    cr_expect_eq(model_taken(cell, &hit, "shields"), 9);
    cr_expect_eq(hit.harm, 0);
}

Test(sox, pools_follow_the_scores) {
    const kt_combatant *defender = model_defender(
        sox("",
            "level: 10, con: 14, athletics: 14, armor: heavy, electronics: 17, int_mod: 2, tech_misc: 1, "
            "defensive_matrix: 4, "
            "tech_armor: 6, barrier: 10, biotics: 9, biotic_stat: wis, wis_mod: 3, age: 149, biotic_misc: -1",
            ""));
    cr_expect_eq(model_pool(defender, "tech_armor"), 6);
    cr_expect_eq(model_pool(defender, "shields"), 45 + 2 * (3 + 2 + 1) + 4);
    cr_expect_eq(model_pool(defender, "barrier"), 10 + 2 * (1 + 3 + 2 - 1));
    cr_expect_eq(model_pool(defender, "durability"), 10 + 2);
    cr_expect_eq(model_pool(defender, "health"), 14);
}

Test(sox, empty_layers_are_dropped_and_keep_their_ids) {
    const kt_combatant *bare =
        model_defender(sox("", "electronics: 50, defensive_matrix: 9, biotics: 50", ""));
    cr_assert_eq(bare->layer_count, 2);
    cr_expect(bare->layers[0].id == 4 && bare->layers[1].id == 5 && bare->vital_layer == 1 &&
              bare->condition_layer == 1);
    cr_expect_eq(model_pool(model_defender(sox("", "armor: light, int_mod: -20", "")), "shields"), -1);
}

Test(sox, each_source_has_its_bonus) {
    static const struct {
        const char *weapon, *rules;
        kt_amount flat;
    } CASES[] = {{"rifle", "", 6 + 2},
                 {"rifle", "firearm_dex: true", 6 + 2 + 4},
                 {"cqc", "", 6},
                 {"reave", "", 6 + 3 + 1},
                 {"tech_power", "", 6 + 5 + 1},
                 {"biotic_explosion", "", 15 + 3 + 1},
                 {"tech_power", "damage_per_rank: -9", 0}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const char *attacker =
            test_printf("weapon: %s, rank: 2, primer_rank: 3, tactics: 14, dex_mod: 4, biotics: 15, "
                        "electronics: 25, int_mod: 1, power_dice: 1d4",
                        CASES[i].weapon);
        cr_expect_eq(model_outcome(sox(attacker, "", CASES[i].rules), "hit")->flat, CASES[i].flat, "case %zu",
                     i);
    }
}

Test(sox, races) {
    const Cell *krogan = sox("", "race: krogan, con: 15", ""), *zhasa = sox("", "race: zhasa", "");
    cr_expect_eq(layer_of(krogan, "health")->size, 22);
    cr_expect(layer_of(krogan, "health")->regen.num == 1 && layer_of(krogan, "durability")->regen.num == 1);
    cr_expect(layer_of(zhasa, "health")->regen.num == 1 && layer_of(zhasa, "health")->regen.den == 2);
    cr_expect_eq(layer_of(zhasa, "health")->regen_overflow,
                 1 + model_layer(model_defender(zhasa), "durability"));
    cr_expect_eq(layer_of(zhasa, "durability")->regen.num, 0);
    cr_expect_eq(
        layer_of(sox("", "race: zhasa, level: 7", "race.zhasa.regen: level / 2"), "health")->regen.num, 7);

    const Cell *rachni = sox("", "race: rachni, armor: light, fortification: 1", "armor.light.shields: 0");
    cr_expect(layer_of(rachni, "health")->size == 20 && layer_of(rachni, "durability")->size == 11);
    cr_expect_eq(model_strike(rachni, 6).harm, 6 - (4 + 1));
    cr_expect_eq(
        model_strike(sox("", "race: rachni, armor: light", "armor.light.shields: 0, chitin_stacks: yes"), 6)
            .harm,
        0);
    cr_expect_eq(model_strike(sox("weapon: reed", "race: rachni, fortification: 3", ""), 6).harm, 6);
}

Test(sox, a_geth_takes_everything_on_durability) {
    const Cell *cell = sox("weapon: sniper, rank: 3", "race: geth", "");
    kt_hit hit = model_strike(cell, 7);
    const kt_layer *durability = layer_of(cell, "durability");
    cr_expect_eq(model_taken(cell, &hit, "durability"), 16);
    cr_expect(durability->size == 41 && durability->ends == KT_KILLED && durability->regen.num == 1 &&
              durability->regen.den == 300);
    cr_expect_eq(model_pool(model_defender(cell), "health"), -1);
    cr_expect_eq(model_defender(cell)->condition_count, 1);
}

/* Evade is 10 + 3 + 2 - 4 = 11 and the bonus 1 + 2, so the dice need 8: 181 of 216 ways, 10 of them critical.
 */
Test(sox, the_to_hit_roll) {
    const Cell *cell =
        sox("rank: 1, dex_mod: 1, hit_chance: 1%", "armor: heavy, dex_mod: 3, wis_mod: 2", "to_hit: roll");
    cr_expect_float_eq(model_outcome(cell, "miss")->chance, 35 / 216.0, 1e-15);
    cr_expect_float_eq(model_outcome(cell, "hit")->chance, 171 / 216.0, 1e-15);
    cr_expect_float_eq(model_outcome(cell, "critical")->chance, 10 / 216.0, 1e-15);
    cr_expect(model_outcome(cell, "hit")->flat == 3 && model_outcome(cell, "critical")->flat == 6);

    const Cell *hard = sox("", "evade_misc: 7", "to_hit: roll");
    cr_expect_null(model_outcome(hard, "hit"));
    cr_expect_float_eq(model_outcome(hard, "critical")->chance, 4 / 216.0, 1e-15);
}

/* 7 + 6 meets 5 of tech armor. */
Test(sox, the_rulings_switch) {
    const char *attacker = "weapon: rifle, rank: 2", *defender = "tech_armor: 5, level: 20, con: 20";
    const Cell *dice_first = sox(attacker, defender, ""),
               *flat_first = sox(attacker, defender, "absorb_first: flat");
    kt_hit hit = model_strike(dice_first, 7);
    cr_expect(model_taken(dice_first, &hit, "durability") == 2 &&
              model_taken(dice_first, &hit, "health") == 6);
    hit = model_strike(flat_first, 7);
    cr_expect(model_taken(flat_first, &hit, "durability") == 7 &&
              model_taken(flat_first, &hit, "health") == 1);
    cr_expect_eq(model_strike(sox("weapon: sniper", defender, ""), 7).harm, 2);
    cr_expect_eq(model_strike(sox("weapon: sniper", defender, "direct_skips_shields: true"), 7).harm, 7);
    cr_expect_eq(layer_of(sox("", "armor: light", ""), "shields")->disturbed_by, KT_BY_SHOT);
    cr_expect_eq(layer_of(sox("", "armor: light", "miss_is_fire: false"), "shields")->disturbed_by,
                 KT_BY_HIT);
    cr_expect_eq(layer_of(sox("", "armor: light", ""), "shields")->recharge_after, 4);
}

Test(sox, wounds_change_attacks_only_where_they_have_penalties) {
    const char *duel = "ruleset: sox\nmode: duel\nattacker: {con: 14, hit_chance: 75%}\n";
    cr_expect_eq(model_member(model_only_cell(duel), KT_ATTACKER, 0)->actions[0].condition_count, 1);
    const kt_combatant *attacker = model_member(
        model_cell(MODEL_LOAD(duel, "rules.wound_penalty.moderate=2", "rules.wound_penalty.severe=20"), 0),
        KT_ATTACKER, 0);
    cr_assert_eq(attacker->actions[0].condition_count, 4);
    const double misses[] = {0.25, 0.25, 0.35, 1};
    const kt_amount at_most[] = {0, 10, 7, 3};
    for (int i = 0; i < 4; i++) {
        cr_expect_float_eq(attacker->actions[0].attacks[i].outcomes[0].chance, misses[i], 1e-15);
        if (i) cr_expect_eq(attacker->conditions[i].at_most, at_most[i]);
    }
    const Cell *rolled = model_cell(MODEL_LOAD(duel, "rules.to_hit=roll", "rules.wound_penalty.minor=1"), 0);
    cr_expect_float_eq(model_member(rolled, KT_ATTACKER, 0)->actions[0].attacks[1].outcomes[0].chance, 0.5,
                       1e-15);
}
