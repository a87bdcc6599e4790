#include "killtime.h"
#include "support/program.h"

#include <math.h>

TestSuite(core_dice, .timeout = 300);

/* Walks through every sequence of faces, as an odometer whose length may change. */
typedef struct {
    int32_t faces[32], sides[32], rolled, length;
} Odometer;

static int32_t next_face(void *context, int32_t sides) {
    Odometer *odometer = context;
    if (odometer->rolled == odometer->length) odometer->faces[odometer->length++] = 1;
    odometer->sides[odometer->rolled] = sides;
    return odometer->faces[odometer->rolled++];
}

static void assert_table_matches_every_roll(kt_dice dice) {
    cr_assert_null(kt_dice_check(&dice));
    size_t size = kt_dice_table_size(&dice);
    double *table = arena_alloc(test_arena(), size, sizeof *table),
           *counted = arena_alloc(test_arena(), size, sizeof *table);
    cr_assert(kt_dice_tabulate(&dice, table));
    Odometer odometer = {0};
    do {
        odometer.rolled = 0;
        kt_amount roll = kt_dice_roll(&dice, next_face, &odometer);
        double chance = 1;
        for (int32_t i = 0; i < odometer.length; i++) chance /= odometer.sides[i];
        counted[(roll - kt_dice_min(&dice)) / (dice.unit ? dice.unit : 1)] += chance;
        while (odometer.length > 0 &&
               ++odometer.faces[odometer.length - 1] > odometer.sides[odometer.length - 1])
            odometer.length--;
    } while (odometer.length > 0);
    cr_assert(counted[0] > 0 && counted[size - 1] > 0);
    for (size_t i = 0; i < size; i++) cr_assert_float_eq(table[i], counted[i], 1e-13, "value %zu", i);
}

Test(core_dice, tables_match_a_count_of_every_roll) {
    static const kt_dice DICE[] = {
        {0, .constant = 4},
        {1, {{3, 6}}, 10, -5},
        {2, {{1, 8}, {2, 3, .subtracted = 1}}},
        {1, {{4, 6, 3}}},
        {1, {{2, 20, -1}}},
        {2, {{5, 4, -2, .subtracted = 1}, {2, 1}}},
        {2, {{2, 4, .explosions = 3}, {1, 3, .explosions = 1, .subtracted = 1}}},
    };
    for (size_t i = 0; i < COUNT_OF(DICE); i++) assert_table_matches_every_roll(DICE[i]);
}

Test(core_dice, hand_worked_chances_hold_out_to_the_rarest_roll) {
    double chances[501];
    cr_assert(kt_dice_tabulate(&(kt_dice){1, {{4, 6, 3}}}, chances));
    cr_assert_float_eq(chances[15], 21.0 / 1296, 1e-15);
    cr_assert(kt_dice_tabulate(&(kt_dice){1, {{100, 6}}}, chances));
    cr_assert_float_eq(chances[499] / pow(6, -100), 100, 1e-9);
}

Test(core_dice, unsound_and_untabulated_dice_are_told_apart) {
    cr_assert_not_null(kt_dice_check(&(kt_dice){1, {{4, 0}}}));
    cr_assert_not_null(kt_dice_check(&(kt_dice){1, {{1, 1, .explosions = 1}}}));
    cr_assert_not_null(kt_dice_check(&(kt_dice){1, {{2, 6, 3}}}));
    cr_assert_not_null(kt_dice_check(&(kt_dice){1, {{1000, 1000000000}}, 10000}));
    kt_dice large = {1, {{3, 1000000}}};
    cr_assert_null(kt_dice_check(&large));
    cr_assert_eq(kt_dice_table_size(&large), 0);
    cr_assert_eq(kt_dice_max(&large), 3000000);
}
