/* A ruleset that extends a built-in keeps the names that the built-in has gained since release 1. */
#include "base/embedded.h"
#include "config/read.h"
#include "model/model.h"
#include "model/ruleset/source.h"
#include "model/support_model.h"
#include "model/tree.h"

TestSuite(own_names, .timeout = 300);

static const Node *edition(const char *folder, const char *name) {
    Source source = {name, embedded_text(test_printf("configs/%s/%s.yaml", folder, name))};
    return yaml_read(test_arena(), arena_copy(test_arena(), &source, 1, sizeof source), &(Error){0});
}

/* The hash holds every formula, with what each of its names resolves to. */
static void expect_as_in_release_1(const char *built_in, const char *keys) {
    const char *first = repository_path(test_printf("configs/release-1/%s.yaml", built_in));
    const Scenario *now = model_load(test_printf("ruleset: {extends: %s, %s}", built_in, keys));
    const Scenario *then = model_load(test_printf("ruleset: {extends: %s, %s}", first, keys));
    cr_expect_str_eq(now->input_hash, then->input_hash, "%s over %s", keys, built_in);
    cr_expect_str_eq(model_load(now->scenario_text)->input_hash, then->input_hash, "%s, stored", keys);
}

static size_t try_gained(const char *built_in, const Node *first, const Node *today, const char *form) {
    size_t tried = 0;
    for (size_t i = 0; i < tree_count(today); i++) {
        const char *name = today->keys[i]->text;
        if (node_get(first, name)) continue;
        Text keys = {0};
        for (const char *at = form; *at; at++) *at == '@' ? text_add(&keys, name) : text_add_char(&keys, *at);
        expect_as_in_release_1(built_in, keys.data);
        text_free(&keys);
        tried++;
    }
    return tried;
}

Test(own_names, every_gained_name_of_every_built_in_may_be_a_rulesets_own) {
    static const char *const BUILT_INS[] = {"sox", "ss13", "d20", "shooter"};
    static const char *const VALUES[] = {"stats", "derived", "rules", "tables"};
    static const char *const GAUGES[] = {"counters", "statuses"};
    static const char *const FORMS[] = {"derived: {@: 7, mine: @}",
                                        "stats: {@: 0}, derived: {mine: @}",
                                        "rules: {@: 7}, derived: {mine: @}",
                                        "stats: {@: [near, far]}",
                                        "stats: {@: 20%}",
                                        "rules: {@: 1}",
                                        "stats: {style: [@, other]}, derived: {mine: @}",
                                        "tables: {@: {one: {size: 1}}}, derived: {mine: @.one.size}"};
    size_t tried = 0;
    for (const char *const *name = BUILT_INS; name < BUILT_INS + COUNT_OF(BUILT_INS); name++) {
        const Node *first = edition("release-1", *name), *today = edition("rulesets", *name);
        for (size_t i = 0; i < COUNT_OF(VALUES) * COUNT_OF(FORMS); i++) {
            const char *section = VALUES[i % COUNT_OF(VALUES)];
            tried += try_gained(*name, node_get(first, section), node_get(today, section),
                                FORMS[i / COUNT_OF(VALUES)]);
        }
        for (size_t i = 0; i < COUNT_OF(GAUGES); i++)
            tried += try_gained(
                *name, NULL, node_get(today, GAUGES[i]),
                test_printf("layers: {@: {pool: 5, before: %s}}", node_get(first, "layers")->keys[0]->text));
        const Node *tables = node_get(first, "tables");
        for (size_t i = 0; i < tree_count(tables); i++) {
            const char *table = tables->keys[i]->text;
            tried += try_gained(*name, node_get(tables->items[i], "fields"),
                                node_get(node_get(node_get(today, "tables"), table), "fields"),
                                test_printf("tables: {%s: {fields: {@: 3}}}", table));
        }
        tried += try_gained(*name, node_get(node_get(first, "attack"), "outcomes"),
                            node_get(node_get(today, "attack"), "outcomes"),
                            "rules: {attack.outcomes.mine.chance: 0, attack.outcomes.@.chance: 0}");
    }
    cr_expect_geq(tried, 20);
}

Test(own_names, a_ruleset_may_remove_or_take_what_only_the_additions_need) {
    static const char *const CASES[][2] = {
        {"d20", "layers: {hp: , vitality: {pool: hp}}"},
        {"d20", "tables: {weapon: {fireball: }}"},
        {"d20", "stats: {roll: }, derived: {attack_die: 3d6}"},
        {"d20", "stats: {roll: [plain, lucky]}, derived: {attack_die: 3d6}"},
        {"d20", "attack: {outcomes: {critical: }}"},
        {"d20", "rules: {feats: {power_attack: {bonus: 2}}}"},
        {"d20", "rules: {turn_order: 1}"},
        {"sox", "derived: {feats: 1}"},
        {"sox", "rules: {weapon.reave: }"},
        {"shooter", "attack: {reload_rounds: }"},
        {"ss13", "damage_types: [brute, burn, stamina], words: {tox: , oxy: }"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) expect_as_in_release_1(CASES[i][0], CASES[i][1]);

    write_file("middle.yaml", "extends: d20\nstats: {luck: 1}\n");
    const Scenario *scenario = model_load("ruleset: {extends: middle.yaml, tables: {weapon: {fireball: }}}");
    assert_contains(scenario->ruleset_text, "has no `fireball`");
}

Test(own_names, removing_what_the_additions_do_not_need_keeps_them) {
    model_only_cell("ruleset: {extends: sox, layers: {armor: , barrier: }}\nattacker: {feats: {pistol: 2}}");
    model_only_cell("ruleset: {extends: d20, tables: {weapon: {fireball: }}, abilities: {fireball: }}\n"
                    "attacker: {feats: [hardy]}");
    model_only_cell("ruleset: {extends: d20, rules: {feats.hardy.ranks: 5}}\nattacker: {feats: {hardy: 5}}");
}

static kt_amount most_on_the_dice(const Cell *cell) {
    const kt_attack *attack = cell->matchup.sides[KT_ATTACKER].members[0].actions[0].attacks;
    kt_amount most = 0;
    for (int32_t i = 0; i < attack->outcome_count; i++)
        if (attack->outcomes[i].lands && kt_dice_max(&attack->outcomes[i].dice) > most)
            most = kt_dice_max(&attack->outcomes[i].dice);
    return most / cell->matchup.steps_per_point;
}

Test(own_names, a_rotation_still_means_a_value_that_holds_a_weapon) {
    static const char *const FORMS[] = {
        "stats: {@: {default: dagger, table: weapon}}",
        "stats: {@: dagger}",
        "stats: {@: [dagger, mace]}",
        "rules: {spare: dagger}, derived: {@: spare}",
        "derived: {@: 'if(ac > 0, spare, 0)', spare: dagger}",
        "tables: {kit: {light: {arm: dagger}}}, derived: {@: kit.light.arm}",
        "tables: {kit: {a: {b: dagger}}}, stats: {kit: a}, derived: {@: kit.b}"};
    static const char *const NAMES[] = {"trip", "attack"};
    for (size_t i = 0; i < COUNT_OF(FORMS) * COUNT_OF(NAMES); i++) {
        const char *form = FORMS[i / COUNT_OF(NAMES)], *name = NAMES[i % COUNT_OF(NAMES)];
        int before = (int)strcspn(form, "@");
        const char *yaml = test_printf("ruleset: {extends: d20, %.*s%s%s}\nattacker: {rotation: [%s]}",
                                       before, form, name, form + before + 1, name);
        const Cell *cell = model_only_cell(yaml);
        cr_assert_not(cell->is_scripted, "%s", yaml);
        cr_expect_eq(most_on_the_dice(cell), 8, "%s", yaml); /* a critical 1d4 */
    }
}

Test(own_names, any_other_value_leaves_a_rotation_its_ability_or_attack) {
    static const char RULESET[] = "ruleset: {extends: d20, stats: {trip: 2}, rules: {cure: mace},\n"
                                  "  derived: {attack: 'if(weapon = dagger, 1, trip)'}}\n"
                                  "attacker: {rotation: [%s]}";
    cr_expect(model_only_cell(test_printf(RULESET, "trip"))->is_scripted);
    cr_expect_eq(most_on_the_dice(model_only_cell(test_printf(RULESET, "cure"))), 12);
    cr_expect(model_only_cell(test_printf(RULESET, "{ability: cure}"))->is_scripted);
    cr_expect_eq(most_on_the_dice(model_only_cell(test_printf(RULESET, "attack"))), 16);
}

static double mean_hit(const char *ruleset, const char *rest) {
    write_file("s.yaml", test_printf("ruleset: {extends: shooter, %s}\nengine: exact\n%s\n", ruleset, rest));
    assert_ok(KILLTIME("run", "s.yaml", "--no-charts", "-o", "s.h5"));
    return csv_number(assert_ok(KILLTIME("export", "s.h5")), 0, "mean_hit_damage");
}

/* The assault rifle does 14. */
Test(own_names, an_own_name_has_its_own_value_and_the_built_ins_goes_on_under_another) {
    static const char FALLOFF[] =
        "defender: {health: 1000}\nrules: {weapon.assault_rifle: {falloff_share: 50%}}\n";
    static const char OWN_RULE[] = "rules: {range: 30}, attack: {flat: range / 10}";
    cr_expect_eq(mean_hit(OWN_RULE, FALLOFF), 17);
    cr_expect_eq(mean_hit(OWN_RULE, test_printf("%sattacker: {built_in_range: 5}", FALLOFF)), 8.5);
    cr_expect_eq(mean_hit("stats: {headshot_share: 50%}, attack: {flat: 2 * headshot_share}", FALLOFF), 15);
    cr_expect_eq(mean_hit("stats: {range: 30}", FALLOFF), 14);
    cr_expect_eq(mean_hit("family: shooter, stats: {range: 30}", FALLOFF), 7);
    cr_expect_eq(mean_hit("tables: {weapon: {fields: {range: 10}}}, derived: {gap: range - weapon.range}, "
                          "attack: {flat: gap}",
                          "defender: {health: 1000}\nattacker: {range: 12}"),
                 16);
    cr_expect_eq(mean_hit("attack: {flat: range / 10}", test_printf("%sattacker: {range: 20}", FALLOFF)), 8);
}

static const char *warnings_of(const char *ruleset) {
    write_file("s.yaml", test_printf("ruleset: {%s}\n", ruleset));
    const Ran ran = KILLTIME("check", "s.yaml");
    assert_ok(ran);
    return ran.err;
}

Test(own_names, one_that_nothing_reads_is_pointed_to_the_built_ins) {
    assert_contains(warnings_of("extends: shooter, stats: {headshot_share: 20%}"), "add `family: shooter`");
    assert_contains(warnings_of("extends: shooter, tables: {weapon: {fields: {rpm: 0}}}"), "this `rpm` is");
    assert_contains(warnings_of("extends: ss13, rules: {weigh_type: true}"), "did you mean 'weigh_types'");
    cr_expect_str_empty(warnings_of("extends: shooter, family: shooter, stats: {headshot_share: 20%}"));
    cr_expect_str_empty(warnings_of("extends: shooter, stats: {range: 20}, attack: {flat: range}"));
}

Test(own_names, a_file_called_as_a_later_built_in_is_still_read) {
    write_file("rpg", "attack: {dice: 1}\nlayers: {own_pool: {pool: 3}}\n");
    cr_expect_eq(model_pool(model_defender(model_only_cell("ruleset: rpg")), "own_pool"), 3);
}

/* Whatever `all` can run over: entries, choices and damage types. */
Test(own_names, no_built_in_has_gained_a_value_for_all) {
    static const char *const BUILT_INS[] = {"sox", "ss13", "d20", "shooter"};
    size_t compared = 0;
    for (const char *const *name = BUILT_INS; name < BUILT_INS + COUNT_OF(BUILT_INS); name++) {
        const char *path = repository_path(test_printf("configs/release-1/%s.yaml", *name));
        const Slots *first = &model_load(test_printf("ruleset: %s", path))->model->slots;
        const Slots *today = &model_load(test_printf("ruleset: %s", *name))->model->slots;
        for (const Slot *slot = first->items; slot < first->items + first->count; slot++) {
            if (slot->domain.kind != KIND_NAME) continue;
            const NameSet *then = slot->domain.names,
                          *now = today->items[slots_find(today, slot->path)].domain.names;
            cr_assert_eq(now->count, then->count, "%s in %s", slot->path, *name);
            for (size_t i = 0; i < then->count; i++) cr_expect_str_eq(now->names[i], then->names[i]);
            compared++;
        }
    }
    cr_expect_gt(compared, 100);
}
