#include "config/read.h"
#include "model/support_model.h"

#include <math.h>

#include <stdlib.h>
#include <string.h>

TestSuite(sweeps, .timeout = 300);

static const Scenario *sweep_of(const char *axes) {
    return model_load(test_printf("ruleset: sox\nvars: {n: 1}\nsweep:\n%s", axes));
}

static const char *values_of(const Scenario *scenario, size_t axis) {
    Text text = {0};
    for (size_t i = 0; i < scenario->sweep.axes[axis].count; i++) {
        if (i) text_add_char(&text, '|');
        axis_describe_value(&scenario->sweep.axes[axis], i, &text);
    }
    const char *values = test_printf("%s", text_string(&text));
    text_free(&text);
    return values;
}

Test(sweeps, every_way_to_write_values) {
    static const char *const CASES[][2] = {
        {"attacker.rank: 0..3", "0|1|2|3"},
        {"attacker.rank: 0 .. 10 STEP 4", "0|4|8"},
        {"attacker.rank: 3..1 step -1", "3|2|1"},
        {"attacker.int_mod: -1..1", "-1|0|1"},
        {"attacker.hit_chance: 50%..100% step 25%", "50%|75%|100%"},
        {"attacker.hit_chance: [0.5, 75 %]", "50%|75%"},
        {"attacker.shots: 0.1..0.3 step 0.1", "0.1|0.2|0.3"},
        {"attacker.rank: [9, 1..3, 2 * 3]", "9|1|2|3|6"},
        {"attacker.rank: 2", "2"},
        {"defender.age: 20,000", "20000"},
        {"attacker.rank: [1, vars.n + 1]", "1|vars.n + 1"},
        {"Defender.Armor: ALL", "none|light|medium|heavy"},
        {"attacker.weapon: [Biotic Explosion, tech-power]", "biotic_explosion|tech_power"},
        {"rules.miss_is_fire: [yes, no]", "true|false"},
        {"rules.firearm_dex: all", "false|true"},
        {"rules.weapon.rifle.dice: [2D6 + 1, d12]", "2d6+1|1d12"},
        {"initiative: all", "random|attacker|defender|simultaneous"},
        {"targeting: [focus]", "focus"},
        {"max_rounds: [10, 20]", "10|20"},
        {"vars.n: [10%, 20%]", "10%|20%"},
        {"attacker.rotation: [[rifle, {weapon: hold, repeat: 3}], smg]", "rifle, hold x3|smg"},
        {"attacker.rotation: {Steady Fire: [rifle], Burst: [rifle, hold]}", "Steady Fire|Burst"},
        {"defender: [{con: 5}, [{}, {level: 2}]]", "(con 5)|default + (level 2)"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        cr_expect_str_eq(values_of(sweep_of(test_printf("  %s\n", CASES[i][0])), 0), CASES[i][1]);
}

Test(sweeps, the_last_axis_varies_fastest) {
    const Scenario *scenario = sweep_of("  Attacker.Rank: 1..2\n  defender.con: [5, 6, 7]\n  seed: 8..9\n");
    cr_assert_eq(scenario->sweep.cell_count, 12);
    cr_expect_str_eq(scenario->sweep.axes[0].path, "attacker.rank");
    CellCompiler *compiler = cell_compiler_create(scenario);
    for (int index = 11; index >= 0; index--) {
        Cell cell;
        cr_assert(cell_compile(compiler, (uint64_t)index, test_arena(), &cell, &(Error){0}));
        cr_expect_eq(model_outcome(&cell, "hit")->flat, 3 * (1 + index / 6));
        cr_expect_eq(model_pool(model_defender(&cell), "health"), 5 + index / 2 % 3);
        cr_expect_eq(cell.seed, 8 + (uint64_t)index % 2);
    }
    cell_compiler_free(compiler);
}

static const char PATCHED[] = "ruleset: sox\nvars: {level: 1}\n"
                              "attacker: {weapon: rifle, rank: \"min(3, 1 + floor(vars.level / 2))\"}\n"
                              "defender: {level: vars.level, con: 10 + floor(vars.level / 2)}\n"
                              "sweep:\n  vars.level: 1..20\n  patch:\n"
                              "    Proposed: {rules.damage_per_rank: 4, defender: {con: 99}}\n    live: {}\n";

Test(sweeps, variables_and_labels_move_values_together) {
    const Scenario *scenario = model_load(PATCHED);
    cr_expect_str_eq(values_of(scenario, 1), "Proposed|live");
    CellCompiler *compiler = cell_compiler_create(scenario);
    Cell proposed, live; /* at level 3 */
    cr_assert(cell_compile(compiler, 4, test_arena(), &proposed, &(Error){0}) &&
              cell_compile(compiler, 5, test_arena(), &live, &(Error){0}));
    cr_expect(model_outcome(&proposed, "hit")->flat == 8 &&
              model_pool(model_defender(&proposed), "health") == 99);
    cr_expect(model_outcome(&live, "hit")->flat == 6 && model_pool(model_defender(&live), "health") == 11);
    cell_compiler_free(compiler);
}

Test(sweeps, a_label_may_add_an_entry) {
    const Scenario *scenario = sweep_of("  patch:\n    live: {}\n    new: {rules.weapon.railgun: {dice: 4d6, "
                                        "source: cqc}, attacker.weapon: railgun}\n");
    cr_expect_eq(model_outcome(model_cell(scenario, 0), "hit")->dice.terms[0].count, 1);
    cr_expect_eq(model_outcome(model_cell(scenario, 1), "hit")->dice.terms[0].count, 4);
}

Test(sweeps, set_pins_an_axis) {
    const Scenario *scenario = MODEL_LOAD(PATCHED, "vars.level=40", "patch=LIVE");
    cr_assert(scenario->sweep.axis_count == 2 && scenario->sweep.cell_count == 1);
    cr_expect_str_eq(values_of(scenario, 1), "live");
    cr_expect_eq(model_pool(model_defender(model_cell(scenario, 0)), "health"), 30);
    cr_expect_eq(MODEL_LOAD(PATCHED, "vars.level=1,500")->sweep.axes[0].numbers[0], 1500);
    cr_expect_eq(MODEL_LOAD(PATCHED, "vars.level=3..5")->sweep.cell_count, 6);
    cr_expect_eq(MODEL_LOAD(PATCHED, "sweep.seed=[1, 2]")->sweep.cell_count, 80);
    assert_contains(model_refusal_changed(PATCHED, (const char *[]){"patch=liev", NULL}),
                    "did you mean 'live'");
}

Test(sweeps, the_cell_as_written_has_the_files_own_values) {
    const Scenario *scenario = model_load("ruleset: sox\ndefender: {armor: heavy, con: 7}\nsweep: "
                                          "{defender.armor: all, defender.con: 6..8, defender.level: 0..1}");
    cr_expect_eq(scenario_cell_as_written(scenario), 3 * 6 + 1 * 2 + 0);
}

Test(sweeps, rulings_are_marked_and_listed) {
    const Scenario *scenario = sweep_of("  rules.absorb_first: all\n  rules.damage_per_rank: 3..4\n");
    cr_expect(scenario->sweep.axes[0].is_ruling && !scenario->sweep.axes[1].is_ruling);
    int seen = 0;
    for (const Ruling *ruling = scenario->rulings; ruling->path; ruling++) {
        if (strcmp(ruling->path, "rules.absorb_first") == 0)
            seen += strcmp(ruling->value, "swept") == 0 && ruling->is_changed;
        if (strcmp(ruling->path, "rules.miss_is_fire") == 0)
            seen += strcmp(ruling->value, "true") == 0 && !ruling->is_changed;
    }
    cr_expect_eq(seen, 2);
}

static const char *selected(const Scenario *scenario, size_t axis, const char *yaml) {
    Error error;
    const Source source = {"where", yaml};
    bool chosen[8] = {0};
    if (!scenario_select_values(scenario, axis, yaml_read(test_arena(), &source, &error), chosen, &error))
        return test_printf("%s", error.message);
    char *marks = arena_alloc(test_arena(), sizeof chosen + 1, 1);
    for (size_t i = 0; i < scenario->sweep.axes[axis].count; i++) marks[i] = chosen[i] ? 'x' : '.';
    return marks;
}

Test(sweeps, values_are_selected_by_value_list_or_range) {
    const Scenario *scenario = sweep_of("  attacker.hit_chance: 10%..50% step 10%\n  defender.armor: all\n"
                                        "  rules.firearm_dex: all\n  rules.weapon.smg.dice: [1d6, 2d6+1]\n");
    cr_expect_str_eq(selected(scenario, 0, "30%"), "..x..");
    cr_expect_str_eq(selected(scenario, 0, "[0.1, 35%..1]"), "x..xx");
    cr_expect_str_eq(selected(scenario, 0, "10%..50% step 20%"), "x.x.x");
    cr_expect_str_eq(selected(scenario, 1, "[Heavy, none]"), "x..x");
    cr_expect_str_eq(selected(scenario, 2, "yes"), ".x");
    cr_expect_str_eq(selected(scenario, 3, "2D6 + 1"), ".x");
    assert_contains(selected(scenario, 1, "hevy"), "did you mean 'heavy'");
    assert_contains(selected(scenario, 0, "30"), "it has 10%, 20%");
    assert_contains(selected(scenario, 0, "2..3"), "no cell matches");
}

Test(sweeps, tuned_paths_become_the_first_axes) {
    const char *text =
        "ruleset: sox\nattacker: {rank: 1 + level}\nroster: {a: {}}\nrules: {armor.light.dr: 3}\nsweep: "
        "{seed: 1..2}\n"
        "tune: {rules.armor.light.dr: 5..6, attacker.rank: [1], defender.armor: [heavy], roster.a.con: [4],\n"
        "       rules.armor.none.dr: [1]}\n"
        "require: [rules.armor.light.dr < rules.armor.heavy.dr]\n";
    cr_expect_eq(model_load(text)->sweep.axis_count, 1);
    Error error;
    const Scenario *scenario = model_keep(
        scenario_parse("s.yaml", text, NULL, &(ScenarioOptions){.tune_as_axes = true}, &error), &error);
    cr_assert(scenario->tune_axis_count == 5 && scenario->sweep.cell_count == 4);
    const char *today[] = {"3", "2", "none", "10", "0"};
    for (size_t axis = 0; axis < 5; axis++) {
        double number = 0;
        Text shown = {0};
        cr_assert(scenario_value_today(scenario, axis, &number, &shown, &error));
        cr_expect_str_eq(text_string(&shown), today[axis]);
        cr_expect(axis == 2 ? isnan(number) : number == strtod(today[axis], NULL));
        text_free(&shown);
    }
    CellCompiler *compiler = cell_compiler_create(scenario);
    bool meets = false;
    cr_expect(cell_meets_requirements(compiler, 1, &meets, &error) && meets);
    cr_expect(cell_meets_requirements(compiler, 2, &meets, &error) && !meets);
    cell_compiler_free(compiler);
}

Test(sweeps, mistakes) {
    static const char *const CASES[][3] = {
        {"attacker.rank: []", "s.yaml:3:3:", "empty"},
        {"attacker.rank:", "s.yaml:3:3:", "empty"},
        {"attacker.rank: 3..1", "s.yaml:3:18:", "empty"},
        {"defender.age: 100,200", "s.yaml:3:17:", "in brackets"},
        {"attacker.weapon: rifle, smg", "s.yaml:3:20:", "in brackets"},
        {"patch: {}", "s.yaml:3:3:", "empty"},
        {"attacker: all", "s.yaml:3:13:", "needs a `roster`"},
        {"attacker.rnak: [1]", "s.yaml:3:3:", "unknown stat 'rnak'; did you mean 'rank'"},
        {"atacker.rank: [1]", "s.yaml:3:3:", "did you mean 'attacker'"},
        {"rank: [1]", "s.yaml:3:3:", "did you mean 'attacker.rank'"},
        {"armor.heavy.dr: [1]", "s.yaml:3:3:", "did you mean 'rules.armor.heavy.dr'"},
        {"rules.armor.hevy.dr: [1]", "s.yaml:3:3:", "unknown armor 'hevy'; did you mean 'heavy'"},
        {"rules.armor.heavy: [1]", "s.yaml:3:3:", "such as rules.armor.heavy.dr"},
        {"vars.x: [1]", "s.yaml:3:3:", "no `vars`"},
        {"attacker.weapon: [rifle, snipper]", "s.yaml:3:28:", "did you mean 'sniper'"},
        {"attacker.rank: [1, 2, 1.0]", "s.yaml:3:25:", "lists 1 twice"},
        {"attacker.rank: 0..2 step 0.5", "s.yaml:3:18:", "whole"},
        {"attacker.rank: 0..2 step 0", "s.yaml:3:18:", "cannot be 0"},
        {"attacker.rank: -1..2", "s.yaml:3:18:", "0 or more"},
        {"attacker.rank: 1..x", "s.yaml:3:21:", "plain number"},
        {"attacker.rank: all", "s.yaml:3:18:", "needs a table"},
        {"attacker.hit_chance: 50%..100%", "s.yaml:3:24:", "needs a step"},
        {"attacker.hit_chance: 50..100 step 10", "s.yaml:3:24:", "100%?"},
        {"attacker.hit_chance: 50%..100% step 10", "s.yaml:3:24:", "percent sign"},
        {"trials: [1, 2]", "s.yaml:3:3:", "cannot be an axis"},
        {"attacker: {rank: [1, 2]}", "s.yaml:3:3:", "`attacker.rank: ...`"},
        {"a/b: {x: {}}", "s.yaml:3:3:", "no / in it"},
        {"patch: {x: {rules.damage_per_rnk: 1}}", "s.yaml:3:15:", "did you mean 'damage_per_rank'"},
        {"patch: {x: {rules.armor.hevy.dr: 1}}", "s.yaml:3:15:", "did you mean 'heavy'"},
        {"seed: [1]\n  patch: {x: {seed: 2}}", "s.yaml:4:15:", "only one axis"},
        {"rules.damage_step: [1]", "s.yaml:3:3:", "cannot be swept"},
        {"defender.con: [5, 0]", "s.yaml:", "in the cell defender.con 0"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        model_assert_refused(test_printf("ruleset: sox\nsweep:\n  %s\n", CASES[i][0]), CASES[i][1],
                             CASES[i][2]);
}
