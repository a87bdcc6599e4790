/* Inputs that are nearly right, and what is said of them. */
#include "model/support_model.h"

TestSuite(advice, .timeout = 300);

Test(advice, only_a_typed_number_is_thought_to_lack_its_percent_sign) {
    static const char *const CASES[][2] = {{"12.5", "not 12.5; did you mean 12.5%?"},
                                           {"vars.typed", "not 75; did you mean 75%?"},
                                           {"vars.typed / 65", "; clamp(..., 0%, 100%) keeps"},
                                           {"80% * 3", "; clamp(..., 0%, 100%) keeps"},
                                           {"10% - vars.typed", "; clamp(..., 0%, 100%) keeps"},
                                           {"200%", "not 2\n"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_contains(model_refusal(test_printf(
                            "ruleset: sox\nvars: {typed: 75}\nattacker: {hit_chance: %s}\n", CASES[i][0])),
                        CASES[i][1]);
}

static const char *falloff_warnings(const char *keys) {
    Text text = {0};
    scenario_warnings(model_load(test_printf("ruleset: shooter\n%s\n", keys)), &text);
    const char *kept = test_printf("%s", text_string(&text));
    text_free(&text);
    return kept;
}

Test(advice, a_field_that_is_idle_without_another_gets_a_warning) {
    assert_contains(falloff_warnings("rules: {weapon.smg: {falloff_start: 10}}"),
                    "s.yaml:2:37: warning: `falloff_start` changes nothing for the weapon 'smg'");
    assert_contains(falloff_warnings("sweep: {rules.weapon.smg.falloff_end: [10, 20]}"),
                    "`falloff_end` changes");
    assert_contains(falloff_warnings("rules: {weapon.fields.falloff_start: 10}"), "while every weapon's");
    static const char *const SOUND[] = {
        "rules: {weapon.smg: {falloff_start: 10, falloff_share: 50%}}",
        "rules: {weapon.smg: {falloff_start: 0}}",
        "rules: {weapon.smg: {falloff_start: 10}, weapon.fields.falloff_share: 50%}",
        "rules: {weapon.smg: {falloff_share: 50%}, weapon.fields.falloff_start: 10}",
        "rules: {weapon.smg: {falloff_start: 10}}\nsweep: {rules.weapon.smg.falloff_share: [50%, 100%]}"};
    for (size_t i = 0; i < COUNT_OF(SOUND); i++)
        cr_expect_str_empty(falloff_warnings(SOUND[i]), "%s", SOUND[i]);
    model_assert_refused(
        "ruleset: {extends: shooter, tables: {weapon: {fields: {dot: {idle_while: {dot_secs: 0}}}}}}",
        "s.yaml:1:75", "unknown weapon field");
}

/* The first cell is a fixed script, and its one attack a round must be counted beside the second's. */
Test(advice, abilities_are_counted_where_only_a_default_brings_them_in) {
    static const char *const AXES[] = {"rules.stats.feats.knockdown: [0, 1]",
                                       "rules.stats.rotation: [[mace], [trip]]"};
    for (size_t i = 0; i < COUNT_OF(AXES); i++) {
        write_file("s.yaml",
                   test_printf("ruleset: d20\nengine: exact\nmax_rounds: 1\nsweep: {%s}\n", AXES[i]));
        assert_ok(KILLTIME("run", "s.yaml", "--no-charts", "-o", "s.h5"));
        const char *table = assert_ok(KILLTIME("export", "s.h5", "--table", "abilities"));
        cr_expect_float_eq(csv_number(table, 0, "mean_uses"), 1, 1e-9, "%s", table);
    }
}
