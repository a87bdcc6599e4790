#include "model/support_model.h"

#include <stdio.h>

TestSuite(scenarios, .timeout = 300);

Test(scenarios, defaults) {
    const Scenario *scenario = model_load("ruleset: sox");
    const Cell *cell = model_cell(scenario, 0);
    cr_expect(scenario->trials == 100000 && scenario->seed == 1 && scenario->precision == 0 &&
              !scenario->is_duel);
    cr_expect(scenario->engine == ENGINE_SAMPLE && scenario->sweep.cell_count == 1 && !scenario->targets);
    cr_expect_eq(scenario->record, RECORD_KILL_ROUND | RECORD_HIT_DAMAGE | RECORD_OVERKILL);
    cr_expect(cell->matchup.max_rounds == 200 && cell->matchup.round_seconds == 6 &&
              model_defender(cell)->turn_count == 0);
    cr_expect_eq(model_load("ruleset: sox\nprecision: 0.1%")->trials, 1000000000);
}

Test(scenarios, top_level_keys) {
    const Scenario *scenario =
        model_load("Ruleset: SoX\nformat: 1\ntitle: 50% `x`\ntrials: 20,000\nseed: vars.s + 1\nvars: {s: 4}\n"
                   "Max Rounds: 2e1\nengine: auto\nprecision: 1 %\nrecord: [condition, Kill-Round]\n"
                   "mode: duel\ninitiative: simultaneous\ntargeting: weakest\n");
    const kt_matchup *matchup = &model_cell(scenario, 0)->matchup;
    cr_expect_str_eq(scenario->title, "50% `x`");
    cr_expect(scenario->trials == 20000 && scenario->seed == 5 && scenario->precision == 0.01 &&
              scenario->engine == ENGINE_AUTO);
    cr_expect_eq(scenario->record, RECORD_CONDITION | RECORD_KILL_ROUND);
    cr_expect(matchup->is_duel && matchup->max_rounds == 20 &&
              matchup->initiative == KT_INITIATIVE_SIMULTANEOUS && matchup->targeting == KT_TARGET_WEAKEST);
}

static const char PLAIN[] =
    "ruleset: sox\nattacker: {weapon: biotic_explosion, rank: 2, hit_chance: 75%}\n"
    "defender: {armor: heavy, con: 1000}\nrules: {armor.heavy.dr: 5, damage_per_rank: level + 2}\n"
    "sweep: {seed: 1..3}\n";

Test(scenarios, the_hash_ignores_spelling_order_and_comments) {
    const char *variant =
        "# A comment.\nSWEEP: {Seed: 1 .. 3}\ntrials: 1e5\nRules:\n  Damage Per Rank: (self.Level)+2\n"
        "  armor: {Heavy: {DR: \"5\"}}\ndefender: {con: 1_000, armor: HEAVY, level: 1}\n"
        "attacker: {hit-chance: 0.75, rank: +2, weapon: Biotic Explosion}\nruleset: SOX\n";
    cr_expect_str_eq(model_load(variant)->input_hash, model_load(PLAIN)->input_hash);
    cr_expect_str_eq(
        MODEL_LOAD("ruleset: sox\nsweep: {seed: 1..9}\nrules: {armor: {heavy: {dr: 1}}}\nattacker: {rank: 1}",
                   "seed=1..3", "attacker.rank=2", "attacker.weapon=biotic explosion",
                   "attacker.hit_chance=75%", "defender={armor: heavy, con: 1000}",
                   "rules.armor.heavy={dr: 5}", "rules.damage_per_rank = level + 2")
            ->input_hash,
        model_load(PLAIN)->input_hash);
}

Test(scenarios, the_hash_follows_every_input) {
    static const char *const CHANGES[] = {"title=x",
                                          "trials=5",
                                          "seed=1..4",
                                          "seed=2..4",
                                          "seed=1..5 step 2",
                                          "max_rounds=5",
                                          "engine=exact",
                                          "precision=1%",
                                          "mode=duel",
                                          "record=[overkill]",
                                          "attacker.rank=3",
                                          "defender.rank=3",
                                          "attacker.rotation=[rifle, hold]",
                                          "attacker.rotation=[hold, rifle]",
                                          "attacker.rotation=[{weapon: rifle, repeat: 2}, hold]",
                                          "defender=[{con: 3}, {con: 4}]",
                                          "defender=[{con: 4}, {con: 3}]",
                                          "rules.armor.heavy.dr=4",
                                          "rules.damage_per_rank=level - 2",
                                          "rules.damage_per_rank=con + 2",
                                          "rules.damage_per_rank=target.level + 2",
                                          "rules.layers.health.regen=1",
                                          "targets=[{metric: p50_rounds, max: 4}]",
                                          "targeting=random",
                                          "sweep.x={a: {}}",
                                          "sweep.x={b: {}}"};
    const char *hashes[COUNT_OF(CHANGES) + 1] = {model_load(PLAIN)->input_hash};
    for (size_t i = 0; i < COUNT_OF(CHANGES); i++) {
        hashes[i + 1] = MODEL_LOAD(PLAIN, CHANGES[i])->input_hash;
        for (size_t other = 0; other <= i; other++)
            cr_expect_str_neq(hashes[i + 1], hashes[other], "%s", CHANGES[i]);
    }
}

Test(scenarios, the_stored_text_alone_repeats_the_run) {
    write_file("game.yaml", "extends: sox\nrules: {damage_per_rank: 5}\n");
    write_file("guns.csv", "name,dice,source\nRail Gun,4d6,firearm\n");
    const Scenario *first =
        MODEL_LOAD("ruleset: game.yaml\ntables: {weapon: guns.csv}\nrules: {armor.ceramic.dr: 3}\n"
                   "attacker: [{weapon: rail gun}]\nsweep: {defender.armor: [heavy, ceramic]}\n",
                   "attacker.rank=2", "defender.armor=heavy", "trials=7");
    cr_assert(remove("game.yaml") == 0 && remove("guns.csv") == 0);
    const Scenario *again = model_load(first->scenario_text);
    Error error;
    const Scenario *with_ruleset =
        model_keep(scenario_parse("x", first->scenario_text, first->ruleset_text, NULL, &error), &error);
    cr_expect_str_eq(again->input_hash, first->input_hash);
    cr_expect_str_eq(with_ruleset->input_hash, first->input_hash);
    cr_expect_str_eq(again->ruleset_name, "game");
    cr_expect_str_eq(again->scenario_text, first->scenario_text);
    assert_contains(first->tables_text, "4d6");
    const kt_outcome *hit = model_outcome(model_cell(again, 0), "hit");
    cr_expect(hit->flat == 10 && hit->dice.terms[0].count == 4 && again->trials == 7);
}

Test(scenarios, a_spreadsheet_adds_and_changes_entries_and_rules_outrank_it) {
    write_file("w.csv", "Name;Dice;Source;Skips Armor\nM1.5;3d8;firearm;yes\nrifle;5d6;;\nsmg;7d6;;\n");
    const Scenario *scenario =
        model_load("ruleset: sox\ntables: {weapon: w.csv}\nrules: {weapon.smg.dice: 9d6}\n"
                   "defender: {fortification: 2}\nsweep: {attacker.weapon: [m1.5, rifle, smg]}\n");
    const int counts[] = {3, 5, 9};
    for (uint64_t i = 0; i < 3; i++) {
        cr_expect_eq(model_outcome(model_cell(scenario, i), "hit")->dice.terms[0].count, counts[i]);
        cr_expect_eq(model_strike(model_cell(scenario, i), 9).harm, i == 0 ? 9 : 7);
    }
}

Test(scenarios, a_spreadsheets_mistakes_name_its_line) {
    static const char *const CASES[][3] = {
        {"name,dice,sorce\na,1d6,cqc\n", "w.csv:1:", "did you mean 'source'"},
        {"name,dice,source\na,1d6,cqc\nA,1d6,cqc\n", "w.csv:3:", "line 2"},
        {"name,dice,source\na,1d6,cqc\nb,1d6,\n", "w.csv:3:", "needs `source`"},
        {"name,dice,source\na,1d0,cqc\n", "w.csv:2:3:", "1d0"},
        {"name,dice,source\nhold,1d6,cqc\n", "w.csv:2:1:", "another name"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        write_file("w.csv", CASES[i][0]);
        model_assert_refused("ruleset: sox\ntables: {weapon: w.csv}\n", CASES[i][1], CASES[i][2]);
    }
    model_assert_refused("ruleset: sox\ntables: {weapon: gone.csv}\n", "s.yaml:2:18:", "gone.csv");
    model_assert_refused("ruleset: sox\ntables: {wepon: w.csv}\n", "s.yaml:2:10:", "did you mean 'weapon'");
}

Test(scenarios, mistakes) {
    static const char *const CASES[][3] = {
        {"trails: 5", "s.yaml:2:1:", "did you mean 'trials'"},
        {"zzz: 5", "s.yaml:2:1:", "unknown key 'zzz'"},
        {"rank: 5", "s.yaml:2:1:", "did you mean 'attacker.rank'"},
        {"seed: 1\nSeed: 2", "s.yaml:3:1:", "line 2"},
        {"format: 2", "s.yaml:2:9:", "upgrade"},
        {"trials: 0", "s.yaml:2:9:", "from 1"},
        {"mode: dual", "s.yaml:2:7:", "did you mean 'duel'"},
        {"record: [overkil]", "s.yaml:2:10:", "did you mean 'overkill'"},
        {"precision: 5", "s.yaml:2:12:", "did you mean 5%"},
        {"attacker: {wepon: rifle}", "s.yaml:2:12:", "unknown stat 'wepon'; did you mean 'weapon'"},
        {"attacker: {weapon: snipr}", "s.yaml:2:20:", "unknown weapon 'snipr'; did you mean 'sniper'"},
        {"attacker: {weapon: Biotic Explsion}", "s.yaml:2:20:", "did you mean 'biotic_explosion'"},
        {"attacker: {weapon: rifle.}", "s.yaml:2:20:", "did you mean 'rifle'"},
        {"attacker: {rank: level\u20131}", "s.yaml:2:23:", "write -"},
        {"attacker: {hit_chance: 75}", "s.yaml:2:24:", "did you mean 75%?"},
        {"attacker: {power_dice: 4d0}", "s.yaml:2:24:", "'4d0'"},
        {"attacker: {rank: 1.5}", "s.yaml:2:18:", "whole"},
        {"attacker: {rank: [1, 2]}", "s.yaml:2:18:", "under `sweep`"},
        {"attacker: {rank: 1..2}", "s.yaml:2:19:", "under `sweep`"},
        {"attacker: {rank: }", "s.yaml:2:", "needs a value"},
        {"attacker: {rank: true}", "s.yaml:2:18:", "attacker.rank"},
        {"defender: {Health: 50}", "s.yaml:2:12:", "or change rules.layers.health.pool"},
        {"sweep: {defender.shields: [1, 2]}", "s.yaml:2:9:", "or change rules.layers.shields.pool"},
        {"attacker.evade: 3", "s.yaml:2:1:", "or change rules.derived.evade"},
        {"rules: {rules.armor.heavy.dr: 2}", "s.yaml:2:9:", "write armor.heavy.dr"},
        {"sweep: {attacker.rank: 0 to 3}", "s.yaml:2:26:", "range is written 1..5"},
        {"trials: 10k", "s.yaml:2:11:", "the number in full"},
        {"precision: 1", "s.yaml:2:12:", "from 0.000001% to 50%"},
        {"attacker: {dice: 3d8}", "s.yaml:2:12:", "change rules.weapon.NAME.dice"},
        {"defender.dr: 3", "s.yaml:2:1:", "rules.race.NAME.dr or rules.armor.NAME.dr"},
        {"attacker: {evade: 3}", "s.yaml:2:12:", "worked out from other stats"},
        {"attacker: {rank: 99999999999999999999}", "s.yaml:2:18:", "out of range"},
        {"attacker: {rank: 1e999}", "s.yaml:2:18:", "1e999"},
        {"attacker: {rank: 9e18}", "s.yaml:2:18:", "too large"},
        {"defender: {con: 1e16}", "s.yaml:2:17:", "too large"},
        {"attacker: {rank: 1 + levl}", "s.yaml:2:22:", "did you mean 'level'"},
        {"attacker: {rank: target.levl}", "s.yaml:2:25:", "did you mean 'level'"},
        {"vars: {tier: 1}\nattacker: {rank: tier}", "s.yaml:3:18:", "did you mean 'vars.tier'"},
        {"vars: {x: level}", "s.yaml:2:11:", "attacker.level"},
        {"attacker: {rank: 3 / (level - 1)}", "s.yaml:2:18:", "divides by zero"},
        {"defender: {aim_misc: 1 / rank}", "s.yaml:2:22:", "divides by zero"},
        {"defender: {level: 2}\nrules: {skill_divisor: 0}", "s.yaml:3:24:", "divides by zero"},
        {"attacker: {rank: rank + 1}", "s.yaml:2:18:", "refers to itself: attacker.rank -> attacker.rank"},
        {"defender: {int_mod: tech_score}",
         "s.yaml:2:21:", "defender.int_mod -> rules.derived.tech_score -> defender.int_mod"},
        {"vars: {a: vars.b, b: vars.a}", "s.yaml:2:11:", "vars.a -> vars.b -> vars.a"},
        {"rules: {armor.light.dr: rules.armor.light.dr + 1}", "s.yaml:2:25:", "refers to itself"},
        {"defender: {con: target.level}", "s.yaml:2:17:", "only during an attack"},
        {"attacker: {rank: 1, weapon: biotic_power}", "s.yaml:2:29:", "needs power_dice"},
        {"defender: {con: 0}", "s.yaml:2:17:", "starts the fight out"},
        {"attacker: {rank: 1}\nrules: {damage_per_rank: 2.5}", "s.yaml:3:26:", "must be whole"},
        {"rules: {damage_per_rnk: 4}", "s.yaml:2:9:", "did you mean 'damage_per_rank'"},
        {"rules: {armor.hevy.dr: 4}", "s.yaml:2:9:", "did you mean 'heavy'"},
        {"rules: {armor: {hevy: {dr: 4}}}", "s.yaml:2:", "did you mean 'heavy'"},
        {"rules: {armor.xyz.dr: 4}", "s.yaml:2:9:", "unknown armor 'xyz'"},
        {"rules: {armor.heavy.shelds: 4}", "s.yaml:2:9:", "did you mean 'shields'"},
        {"rules: {weapon.rifel.dice: 1d6}", "s.yaml:2:9:", "did you mean 'rifle'"},
        {"rules: {weapon.railgun: {dice: 4d6}}", "s.yaml:2:", "needs `source`"},
        {"rules: {layers.sheilds.regen: 1}", "s.yaml:2:9:", "unknown layer 'sheilds'"},
        {"rules: {absorb_first: flta}", "s.yaml:2:23:", "did you mean 'flat'"},
        {"rules: {armor.heavy.dr: 4, armor: {heavy: {dr: 5}}}", "s.yaml:2:44:", "set twice"},
        {"rules: [1]", "s.yaml:2:8:", "must be a map"},
        {"tune: {rules.armor.hevy.dr: 1..2}", "s.yaml:2:8:", "did you mean 'heavy'"},
        {"require: [rules.nope < 1]", "s.yaml:2:11:", "unknown rule 'nope'"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        model_assert_refused(test_printf("ruleset: sox\n%s\n", CASES[i][0]), CASES[i][1], CASES[i][2]);
    model_assert_refused("", "s.yaml:1:1:", "needs `ruleset`");
    model_assert_refused("- 1", "s.yaml:1:1:", "key: value");
    model_assert_refused("ruleset: sxo", "s.yaml:1:10:", "did you mean 'sox'");
}

Test(scenarios, a_bad_change_is_blamed_on_the_command_line) {
    static const char *const CASES[][2] = {{"attacker.rnak=1", "did you mean 'rank'"},
                                           {"rank=1", "did you mean 'attacker.rank'"},
                                           {"armor.heavy.dr=1", "'rules.armor.heavy.dr'"},
                                           {"vars.tpyo=1", "did you mean 'typo'"},
                                           {"roster.nobody.rank=1", "no `roster`"},
                                           {"attacker.rank", "PATH=VALUE"},
                                           {"attacker.rank=", "needs a value"},
                                           {"attacker.hit_chance=75", "1:21:"},
                                           {"trails=5", "did you mean 'trials'"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const char *message =
            model_refusal_changed("ruleset: sox\nvars: {typo: 1}", (const char *[]){CASES[i][0], NULL});
        cr_expect(strstr(message, "command line:") == message && strstr(message, CASES[i][1]), "%s", message);
    }
}
