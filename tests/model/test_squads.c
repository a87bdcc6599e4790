#include "model/support_model.h"

TestSuite(squads, .timeout = 300);

static const char ROSTER[] = "ruleset: sox\nmode: duel\nroster:\n  Scout: {con: 11, weapon: smg}\n  brute: "
                             "{con: 22, fortification: 3, count: 2}\n";

static const Scenario *with_roster(const char *rest) { return model_load(test_printf("%s%s", ROSTER, rest)); }

static const char *lineup(const Scenario *scenario, uint64_t index, int side) {
    const Cell *cell = model_cell(scenario, index);
    const char *all = "";
    for (int i = 0; i < cell->matchup.sides[side].member_count; i++) {
        cr_expect_str_eq(model_member(cell, side, i)->name, scenario->build_names[cell->builds[side][i]]);
        all = test_printf("%s%s %d,", all, model_member(cell, side, i)->name,
                          (int)model_pool(model_member(cell, side, i), "health"));
    }
    return all;
}

Test(squads, lists_names_and_counts) {
    const Scenario *scenario =
        with_roster("attacker: [scout, brute, Scout, {con: 5}]\ndefender: {count: 16}\n");
    cr_expect_str_eq(lineup(scenario, 0, KT_ATTACKER), "scout 11,brute 22,brute 22,scout 11,attacker 5,");
    cr_expect_eq(model_cell(scenario, 0)->matchup.sides[KT_DEFENDER].member_count, 16);
}

Test(squads, all_plays_a_round_robin) {
    const Scenario *scenario = with_roster("sweep: {attacker: all, defender: all}\n");
    cr_assert_eq(scenario->sweep.cell_count, 4);
    cr_expect_str_eq(lineup(scenario, 1, KT_ATTACKER), "scout 11,");
    cr_expect_str_eq(lineup(scenario, 1, KT_DEFENDER), "brute 22,brute 22,");
}

Test(squads, which_value_of_a_stat_wins) {
    const char *text = "roster: {plain: {}, own: {con: 12}}\nruleset: sox\ndefender: {con: 11}\n"
                       "sweep: {defender: [[plain, own, {build: own, con: 13}]]}\n";
    cr_expect_str_eq(lineup(model_load(text), 0, KT_DEFENDER), "plain 11,own 12,own 13,");
    cr_expect_str_eq(lineup(MODEL_LOAD(text, "roster.own.con=20", "roster.plain.con=21"), 0, KT_DEFENDER),
                     "plain 21,own 20,own 13,");
    cr_expect_str_eq(lineup(MODEL_LOAD(text, "defender.con=14"), 0, KT_DEFENDER), "plain 14,own 14,own 14,");
    cr_expect_str_eq(lineup(MODEL_LOAD(text, "sweep.defender.con=15"), 0, KT_DEFENDER),
                     "plain 15,own 15,own 15,");
    cr_expect_str_eq(lineup(MODEL_LOAD(text, "defender=[own, own]"), 0, KT_DEFENDER), "own 12,own 12,");
}

Test(squads, a_count_may_be_swept_down_to_none) {
    const Scenario *scenario = with_roster("defender: [brute, scout]\nsweep: {roster.brute.count: 0..1}\n");
    cr_expect_str_eq(lineup(scenario, 0, KT_DEFENDER), "scout 11,");
    cr_expect_str_eq(lineup(scenario, 1, KT_DEFENDER), "brute 22,scout 11,");
}

Test(squads, each_target_has_its_own_attack) {
    const Cell *cell = model_cell(
        with_roster("attacker: {rank: target.con - 10, targets: 3}\ndefender: [brute, scout]\n"), 0);
    const kt_action *action = model_member(cell, KT_ATTACKER, 0)->actions;
    const kt_amount harms[] = {1 + 3 * 12 - 3, 1 + 3 * 12 - 3, 1 + 3};
    cr_expect_eq(action->targets, 3);
    for (int i = 0; i < 3; i++) {
        kt_fighter target = kt_fighter_start(model_member(cell, KT_DEFENDER, i));
        cr_expect_eq(kt_hit_resolve(&target, action->attacks[i].outcomes, 1).harm, harms[i]);
    }
}

Test(squads, each_member_leaves_its_own_effect) {
    const Cell *cell = model_only_cell("ruleset: shooter\nattacker: {weapon: flare_gun, count: 2, "
                                       "crit_chance: 50%}\ndefender: {count: 2}\n");
    for (int member = 0; member < 2; member++) {
        const kt_combatant *target = model_member(cell, KT_DEFENDER, member);
        cr_assert_eq(target->effect_count, 2);
        const kt_outcome *critical =
            &model_member(cell, KT_ATTACKER, member)->actions->attacks[member].outcomes[1];
        cr_expect(target->effects[critical->effect].source == member && critical->effect_rounds == 40);
    }
}

Test(squads, mistakes) {
    static const char *const CASES[][3] = {
        {"attacker: []", "s.yaml:6:11:", "side is empty"},
        {"defender: {count: 0}", "s.yaml:6:19:", "side is empty"},
        {"attacker: [scout, brtue]", "s.yaml:6:19:", "unknown build 'brtue'; did you mean 'brute'"},
        {"attacker: {count: 33}", "s.yaml:6:19:", "to 32"},
        {"attacker: [brute, {count: 31}]", "s.yaml:6:27:", "33 members; the limit is 32"},
        {"attacker: [[scout]]", "s.yaml:6:12:", "a combatant is"},
        {"attacker: all", "s.yaml:6:11:", "under `sweep`"},
        {"attacker: [{biuld: scout}]", "s.yaml:6:13:", "did you mean 'build'"},
        {"  third: {rnak: 1}", "s.yaml:6:11:", "did you mean 'rank'"},
        {"sweep: {roster.scuot.con: [1]}", "s.yaml:6:9:", "did you mean 'scout'"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        model_assert_refused(test_printf("%s%s\n", ROSTER, CASES[i][0]), CASES[i][1], CASES[i][2]);
    model_assert_refused(test_printf("%sattacker: [%sscout]", ROSTER, model_repeat("scout, ", 32)),
                         "s.yaml:6:236:", "the limit is 32");
    model_assert_refused("ruleset: sox\nattacker: bob", "s.yaml:2:11:", "no `roster`");
}
