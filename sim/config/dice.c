#include "config/dice.h"

#include "config/number.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(KT_MAX_DICE == 1000 && KT_MAX_SIDES == 1000000000 && KT_MAX_EXPLOSIONS == 20 &&
                   KT_MAX_DICE_TERMS == 8,
               "the messages in this file state these limits");

enum { ABSENT = -1, PERCENTILE_SIDES = 100 };

/* A term as typed, before its numbers are checked. */
typedef struct {
    int64_t count, sides, selected, explosions;
    bool drops, selects_lowest;
} WrittenTerm;

static bool is_letter(char character, char lower) { return tolower((unsigned char)character) == lower; }

static bool continues_name(char character) { return isalnum((unsigned char)character) || character == '_'; }

static const char *skip_spaces(const char *at) { return at + strspn(at, " \t"); }

/* Stops growing once it is past every limit. */
static int64_t take_whole(const char **at, int64_t if_absent) {
    if (!isdigit((unsigned char)**at)) return if_absent;
    int64_t value = 0;
    for (; isdigit((unsigned char)**at); ++*at)
        if (value <= KT_MAX_AMOUNT) value = 10 * value + (**at - '0');
    return value;
}

static void take_modifiers(const char **at, WrittenTerm *term) {
    for (;;) {
        const char *next = *at;
        bool names_end = *next && (is_letter(next[1], 'h') || is_letter(next[1], 'l'));
        if (term->explosions == ABSENT && *next == '!' && next[1] != '=') {
            ++*at;
            term->explosions = take_whole(at, DICE_DEFAULT_EXPLOSIONS);
        } else if (term->selected == ABSENT &&
                   (is_letter(*next, 'k') || (is_letter(*next, 'd') && names_end))) {
            term->drops = is_letter(*next, 'd');
            term->selects_lowest = is_letter(next[1], 'l');
            *at += 1 + names_end;
            term->selected = take_whole(at, 1);
        } else {
            return;
        }
    }
}

static const char *check_term(const WrittenTerm *written, kt_dice_term *term) {
    if (written->count < 1) return "a roll needs at least 1 die; write 0 for no damage";
    if (written->count > KT_MAX_DICE) return "a term may have at most 1,000 dice";
    if (written->sides < 1) return "a die needs at least 1 side";
    if (written->sides > KT_MAX_SIDES) return "a die may have at most 1,000,000,000 sides";
    *term = (kt_dice_term){.count = (int32_t)written->count, .sides = (int32_t)written->sides};
    if (written->explosions != ABSENT) {
        if (written->sides == 1) return "a die with 1 side would explode for ever";
        if (written->selected != ABSENT) return "dice cannot both explode and be kept or dropped";
        if (written->explosions < 1 || written->explosions > KT_MAX_EXPLOSIONS)
            return "the depth after ! must be from 1 to 20";
        term->explosions = (int32_t)written->explosions;
    }
    if (written->selected != ABSENT) {
        int64_t kept = written->drops ? written->count - written->selected : written->selected;
        if (kept < 1) return "it must keep at least 1 die";
        if (kept > written->count) return "it keeps more dice than it rolls";
        if (kept < written->count)
            term->keep = (int32_t)(written->selects_lowest == written->drops ? kept : -kept);
    }
    return NULL;
}

DiceStatus dice_scan(const char *text, kt_dice_term *term, DiceScan *scan) {
    *scan = (DiceScan){0};
    const char *at = text;
    WrittenTerm written = {.count = take_whole(&at, 1), .selected = ABSENT, .explosions = ABSENT};
    bool has_count = at > text;
    if (has_count) at = skip_spaces(at);
    if (!is_letter(*at, 'd')) return DICE_NONE;
    at++;
    written.sides = take_whole(&at, ABSENT);
    if (written.sides == ABSENT) {
        if (*at != '%') return DICE_NONE;
        written.sides = PERCENTILE_SIDES, at++;
    }
    take_modifiers(&at, &written);

    bool has_fraction = *at == '.' && isdigit((unsigned char)at[1]);
    if (continues_name(*at) || has_fraction || (*at == '!' && at[1] != '=')) {
        if (!has_count && continues_name(*at)) return DICE_NONE;
        for (at++; continues_name(*at);) at++;
        scan->problem = "dice are written like 2d6, 4d6kh3, 2d20kl1 or 1d6!";
    } else {
        scan->problem = check_term(&written, term);
    }
    scan->length = (size_t)(at - text);
    return scan->problem ? DICE_BAD : DICE_OK;
}

DiceStatus dice_parse(const char *text, kt_dice *dice, DiceScan *scan) {
    *dice = (kt_dice){0};
    const char *problem = NULL;
    for (const char *start = skip_spaces(text), *at = start; *at; at = skip_spaces(at)) {
        bool is_subtracted = *at == '-', has_sign = is_subtracted || *at == '+';
        if (!has_sign && at > start) return DICE_NONE;
        at = skip_spaces(at + has_sign);
        kt_dice_term term = {0};
        DiceStatus status = dice_scan(at, &term, scan);
        if (status == DICE_BAD) return DICE_BAD;
        if (status == DICE_OK) {
            at += scan->length;
            term.subtracted = is_subtracted;
            if (dice->term_count < KT_MAX_DICE_TERMS)
                dice->terms[dice->term_count++] = term;
            else
                problem = "a roll may have at most 8 terms of dice";
            continue;
        }
        int64_t constant = take_whole(&at, ABSENT);
        if (constant == ABSENT) return DICE_NONE;
        if (!problem) dice->constant += is_subtracted ? -constant : constant;
        if (constant > KT_MAX_AMOUNT || llabs(dice->constant) > KT_MAX_AMOUNT)
            problem = "the number added to a roll may be at most 10^15";
    }
    if (!dice->term_count) return DICE_NONE;
    *scan = (DiceScan){strlen(text), problem ? problem : kt_dice_check(dice)};
    return scan->problem ? DICE_BAD : DICE_OK;
}

void dice_write(const kt_dice *dice, Text *out) {
    for (int64_t i = 0; i < dice->term_count; i++) {
        const kt_dice_term *term = &dice->terms[i];
        if (term->subtracted || i > 0) text_add_char(out, term->subtracted ? '-' : '+');
        text_printf(out, "%dd%d", term->count, term->sides);
        if (term->keep) text_printf(out, "k%c%d", term->keep > 0 ? 'h' : 'l', abs(term->keep));
        if (term->explosions) text_add_char(out, '!');
        if (term->explosions && term->explosions != DICE_DEFAULT_EXPLOSIONS)
            text_printf(out, "%d", term->explosions);
    }
    if (dice->term_count && !dice->constant) return;
    if (dice->term_count && dice->constant > 0) text_add_char(out, '+');
    text_add(out, number_to_text(number_from_ratio(dice->constant, dice->unit ? dice->unit : 1)).text);
}
