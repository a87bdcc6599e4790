#include "fuzz/harness.h"

#include "config/dice.h"
#include "config/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_TABLE = 200 };

static void check_table(const kt_dice *dice, const char *text) {
    double chances[LARGEST_TABLE], total = 0;
    size_t size = kt_dice_table_size(dice);
    if (size > LARGEST_TABLE || !kt_dice_tabulate(dice, chances)) return;
    for (size_t i = 0; i < size; i++) total += chances[i];
    require(fabs(total - 1) < 1e-9, "the chances of a roll sum to 1", text);
}

static void check_dice(const char *text) {
    kt_dice dice, again;
    DiceScan scan;
    DiceStatus status = dice_parse(text, &dice, &scan);
    require(status != DICE_BAD || scan.problem, "bad dice have a cause", text);
    if (status != DICE_OK) return;
    Text written = {0};
    dice_write(&dice, &written);
    require(dice_parse(written.data, &again, &scan) == DICE_OK && memcmp(&dice, &again, sizeof dice) == 0,
            "written dice read back the same", written.data);
    require(kt_dice_min(&dice) <= kt_dice_max(&dice), "the least roll is at most the greatest", text);
    check_table(&dice, text);
    text_free(&written);
}

static void check_number(const char *text) {
    NumberLiteral literal, again;
    if (number_parse(text, &literal) != NUMBER_OK) return;
    NumberText written = number_to_text(literal.value);
    require(number_is_finite(literal.value), "a number is finite", text);
    if (strchr(written.text, '/')) return;
    require(number_parse(written.text, &again) == NUMBER_OK &&
                fabs(number_to_double(literal.value) - number_to_double(again.value)) <=
                    1e-15 * fabs(number_to_double(literal.value)),
            "a written number reads back the same", written.text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = memcpy(memory_zeroed(size + 1, 1), data, size);
    if (size && text[size - 1] == '\n') text[size - 1] = '\0';
    check_dice(text);
    check_number(text);
    free(text);
    return 0;
}
