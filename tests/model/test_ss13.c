/* The ss13 ruleset against its formula, by hand. Amounts are in tenths. */
#include "model/support_model.h"

TestSuite(ss13, .timeout = 300);

static kt_hit strike(const char *weapon, const char *defender, const char *rules) {
    const Cell *cell = model_only_cell(test_printf(
        "ruleset: ss13\nattacker: {weapon: %s}\ndefender: {%s}\nrules: {%s}\n", weapon, defender, rules));
    return model_strike(cell, kt_dice_max(&model_outcome(cell, "hit")->dice));
}

Test(ss13, armor_penetration_and_hardiness) {
    static const struct {
        const char *weapon, *defender, *rules;
        kt_amount harm;
    } CASES[] = {{"toolbox", "armor: bulletproof", "", 128},         /* 15 x 0.85 = 12.75 */
                 {"toolbox", "armor: vest, hardiness: 2.5", "", 80}, /* 10.5 - 2.5 */
                 {"welder_off", "hardiness: 5", "", 0},
                 {"pistol_ap", "armor: bulletproof", "", 216}, /* 27 x (1 - 0.20) */
                 {"pistol_ap", "armor: vest", "", 270},        /* 30 - 40 is kept at 0 */
                 {"pistol_hp", "armor: vest", "", 205},        /* 45 x (1 - 30 / 55) = 20.45 */
                 {"pistol_hp", "armor: bulletproof", "", 0},   /* 60 / 0.55 is kept at 100 */
                 {"pistol", "armor: riot", "weapon.pistol.ap: -100", 0},
                 {"pistol", "armor: none", "weapon.pistol.ap: -150", 300},
                 {"laser", "armor: reflective", "weapon.laser.force: 2d6 + 0.5", 50}}; /* 12.5 x 0.4 */
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        cr_expect_eq(strike(CASES[i].weapon, CASES[i].defender, CASES[i].rules).harm, CASES[i].harm,
                     "case %zu", i);
}

Test(ss13, both_readings_of_death) {
    cr_expect_eq(strike("laser", "health: 20", "").out, KT_STANDING);
    cr_expect_eq(strike("laser", "health: 20", "lethal: at").out, KT_KILLED);
    cr_expect_eq(strike("laser", "health: 19.9", "").overkill, 1);
    cr_expect_eq(strike("laser", "health: 10, death_at: -10.1", "lethal: at").out, KT_STANDING);
}

Test(ss13, stamina_knocks_out_humanoids_alone) {
    cr_expect_eq(strike("baton", "health: 1, stamina: 40", "").out, KT_KNOCKED_OUT);
    cr_expect_eq(strike("baton", "health: 1, stamina: 40.1", "").out, KT_STANDING);
    kt_hit ignored = strike("baton", "mob: simple, stamina: 1", "");
    cr_expect(ignored.out == KT_STANDING && ignored.harm == 0 && ignored.ignored == 400);
}

Test(ss13, mistakes) {
    model_assert_refused("ruleset: ss13\ndefender: {hardiness: 0.25}",
                         "s.yaml:2:23:", "multiple of the ruleset's damage_step, 0.1");
    model_assert_refused("ruleset: ss13\ndefender: {death_at: 101}", "s.yaml:2:22:", "starts the fight out");
    model_assert_refused("ruleset: ss13\nrules: {weapon.bat: {force: 9, type: brute}}",
                         "s.yaml:2:", "needs `class`");
}
