#include "config/dice.h"
#include "config/support_reading.h"

TestSuite(dice_text, .timeout = 300);

static const char *parse_to_text(const char *text) {
    kt_dice dice;
    DiceScan scan;
    DiceStatus status = dice_parse(text, &dice, &scan);
    if (status != DICE_OK) return status == DICE_NONE ? "none" : scan.problem;
    Text out = {0};
    dice_write(&dice, &out);
    const char *shown = test_printf("%s: %lld to %lld", out.data, (long long)kt_dice_min(&dice),
                                    (long long)kt_dice_max(&dice));
    text_free(&out);
    return shown;
}

Test(dice_text, takes_every_notation) {
    assert_trees(parse_to_text,
                 READINGS({"2d6", "2d6: 2 to 12"}, {"d20", "1d20: 1 to 20"}, {"d%", "1d100: 1 to 100"},
                          {" 2D6 + 1 ", "2d6+1: 3 to 13"}, {"2 d6", "2d6: 2 to 12"},
                          {"1d8+1d6-1", "1d8+1d6-1: 1 to 13"}, {"10 - 1d4", "-1d4+10: 6 to 9"},
                          {"4d6kh3", "4d6kh3: 3 to 18"}, {"2d20KL1", "2d20kl1: 1 to 20"},
                          {"2d20kh", "2d20kh1: 1 to 20"}, {"4d6dl1", "4d6kh3: 3 to 18"},
                          {"4d6dh1", "4d6kl3: 3 to 18"}, {"3d6k3", "3d6: 3 to 18"}, {"1d6!", "1d6!: 1 to 66"},
                          {"1d6!2", "1d6!2: 1 to 18"}));
}

Test(dice_text, refuses_with_the_cause) {
    assert_trees(parse_to_text,
                 READINGS({"4d0", "a die needs at least 1 side"},
                          {"0d6", "a roll needs at least 1 die; write 0 for no damage"},
                          {"1d1!", "a die with 1 side would explode for ever"},
                          {"999999999d999999999", "a term may have at most 1,000 dice"},
                          {"1d99999999999999999999999", "a die may have at most 1,000,000,000 sides"},
                          {"2d6kh3", "it keeps more dice than it rolls"},
                          {"2d6kh0", "it must keep at least 1 die"},
                          {"4d6!kh3", "dice cannot both explode and be kept or dropped"},
                          {"1d6!21", "the depth after ! must be from 1 to 20"},
                          {"2d6r1", "dice are written like 2d6, 4d6kh3, 2d20kl1 or 1d6!"},
                          {"2d6.5", "dice are written like 2d6, 4d6kh3, 2d20kl1 or 1d6!"},
                          {"1d6!!", "dice are written like 2d6, 4d6kh3, 2d20kl1 or 1d6!"},
                          {"d4+d4+d4+d4+d4+d4+d4+d4+d4", "a roll may have at most 8 terms of dice"},
                          {"1d6+99999999999999999999", "the number added to a roll may be at most 10^15"}));
}

Test(dice_text, leaves_names_and_formulas_alone) {
    assert_trees(parse_to_text,
                 READINGS({"", "none"}, {"12", "none"}, {"dex_mod", "none"}, {"d20_bonus", "none"},
                          {"2d6 + rank", "none"}, {"2d6 3", "none"}, {"2d6+", "none"}));
    kt_dice_term term;
    DiceScan scan;
    cr_assert(dice_scan("1d6!=3", &term, &scan) == DICE_OK && scan.length == 3 && !term.explosions);
}

Test(dice_text, the_constant_is_written_in_points) {
    kt_dice dice = {1, {{.count = 1, .sides = 6}}, .unit = 10, .constant = -15};
    Text out = {0};
    dice_write(&dice, &out);
    cr_assert_str_eq(out.data, "1d6-1.5");
    text_free(&out);
}
