/* Dice as people write them: 2d6, d20, d%, 2D6 + 1, 1d8+1d6-1, 4d6kh3, 2d20kl1, 4d6dl1, 1d6!, 1d6!3. */
#pragma once

#include "base/text.h"
#include "killtime.h"

enum { DICE_DEFAULT_EXPLOSIONS = 10 }; /* for `!` without a depth */

typedef enum { DICE_OK, DICE_NONE, DICE_BAD } DiceStatus;

typedef struct {
    size_t length;       /* bytes read */
    const char *problem; /* with DICE_BAD: the cause, to follow `'4d0': ` */
} DiceScan;

/* The one unsigned term at the start of `text`, inside a formula. Names such as `d20_bonus` are DICE_NONE. */
DiceStatus dice_scan(const char *text, kt_dice_term *term, DiceScan *scan);

/* All of `text`: terms and whole numbers, added and subtracted. DICE_NONE unless it is that, with at least
 * one term. The dice pass kt_dice_check. */
DiceStatus dice_parse(const char *text, kt_dice *dice, DiceScan *scan);

/* Such as `1d8+1d6-1`, in points: the constant is divided by `unit`. Equal dice give equal text. */
void dice_write(const kt_dice *dice, Text *out);
