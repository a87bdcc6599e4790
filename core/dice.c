/* Dice: their limits, their range, and rolling them with the caller's die. */
#include "dice.h"

#include "scale.h"

#include <stdlib.h>

static const char *check_term(const kt_dice_term *term) {
    if (term->count < 1 || term->count > KT_MAX_DICE) return "a term must have from 1 to 1,000 dice";
    if (term->sides < 1 || term->sides > KT_MAX_SIDES) return "a die must have from 1 to 1,000,000,000 sides";
    if (term->keep > term->count || term->keep < -term->count) return "it keeps more dice than it rolls";
    if (term->explosions < 0 || term->explosions > KT_MAX_EXPLOSIONS)
        return "a die may explode at most 20 times";
    if (term->explosions > 0 && term->sides == 1) return "a one-sided die would always explode";
    if (term->explosions > 0 && term->keep != 0) return "dice cannot both explode and be kept";
    return NULL;
}

static WideAmount extreme(const kt_dice *dice, bool greatest) {
    WideAmount pips = 0;
    for (int64_t i = 0; i < dice->term_count; i++) {
        const kt_dice_term *term = &dice->terms[i];
        int64_t end = greatest != (term->subtracted != 0) ? term_max(term) : term_min(term);
        pips += term->subtracted ? -end : end;
    }
    return pips * dice_unit(dice) + dice->constant;
}

const char *kt_dice_check(const kt_dice *dice) {
    if (dice->term_count < 0 || dice->term_count > KT_MAX_DICE_TERMS)
        return "a roll may have at most 8 terms of dice";
    for (int64_t i = 0; i < dice->term_count; i++) {
        const char *fault = check_term(&dice->terms[i]);
        if (fault) return fault;
    }
    if (dice->unit < 0) return "the dice's unit is negative";
    if (extreme(dice, true) > KT_MAX_AMOUNT || extreme(dice, false) < -KT_MAX_AMOUNT ||
        dice->constant > KT_MAX_AMOUNT || dice->constant < -KT_MAX_AMOUNT)
        return "a roll can pass 10^15";
    return NULL;
}

kt_amount kt_dice_min(const kt_dice *dice) { return (kt_amount)extreme(dice, false); }
kt_amount kt_dice_max(const kt_dice *dice) { return (kt_amount)extreme(dice, true); }

static int compare_faces(const void *a, const void *b) {
    int32_t left = *(const int32_t *)a, right = *(const int32_t *)b;
    return (left > right) - (left < right);
}

static int64_t roll_and_keep(const kt_dice_term *term, kt_die_roller *roll_die, void *context) {
    int32_t faces[KT_MAX_DICE] = {0};
    for (int32_t die = 0; die < term->count; die++) faces[die] = roll_die(context, term->sides);
    qsort(faces, (size_t)term->count, sizeof faces[0], compare_faces);
    int32_t first = term->keep > 0 ? term->count - term->keep : 0;
    int64_t sum = 0;
    for (int32_t die = 0; die < abs(term->keep); die++) sum += faces[first + die];
    return sum;
}

static int64_t roll_term(const kt_dice_term *term, kt_die_roller *roll_die, void *context) {
    if (term->keep != 0) return roll_and_keep(term, roll_die, context);
    int64_t sum = 0;
    for (int32_t die = 0; die < term->count; die++) {
        int32_t face = term->sides;
        for (int32_t roll = 0; roll <= term->explosions && face == term->sides; roll++) {
            face = roll_die(context, term->sides);
            sum += face;
        }
    }
    return sum;
}

kt_amount kt_dice_roll(const kt_dice *dice, kt_die_roller *roll_die, void *context) {
    int64_t pips = 0;
    for (int64_t i = 0; i < dice->term_count; i++) {
        int64_t sum = roll_term(&dice->terms[i], roll_die, context);
        pips += dice->terms[i].subtracted ? -sum : sum;
    }
    return pips * dice_unit(dice) + dice->constant;
}
