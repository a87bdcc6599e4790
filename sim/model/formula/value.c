#include "model/formula/value.h"

#include "base/names.h"
#include "config/dice.h"
#include "model/formula/live.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_CHOICES_SHOWN = 20 };

static int compare_with_entry(const void *name, const void *entry) {
    return name_order(name, **(const char *const *const *)entry);
}

int name_set_find(const NameSet *set, const char *name) {
    const Table *table = set->table;
    if (!table || set != &table->entries) return name_find(name, set->names, set->count);
    const char *const **found =
        bsearch(name, table->sorted_entries, set->count, sizeof *found, compare_with_entry);
    return found ? (int)(*found - set->names) : -1;
}

int switch_from_text(const char *text) {
    static const char *const WORDS[] = {"false", "true", "no", "yes", "off", "on"};
    int index = name_find(text, WORDS, COUNT_OF(WORDS));
    return index < 0 ? -1 : index % 2;
}

static void write_dice(const Dice *dice, Text *out) {
    bool is_scaled = number_compare(dice->unit, number_from_int(1)) != 0;
    if (is_scaled) text_printf(out, "%s * (", number_to_text(dice->unit).text);
    dice_write(&dice->pips, out);
    if (is_scaled) text_add_char(out, ')');
    if (number_is_zero(dice->constant)) return;
    text_printf(out, "%s%s", number_to_double(dice->constant) > 0 ? "+" : "",
                number_to_text(dice->constant).text);
}

void value_write(Value value, Text *out) {
    switch (value.type) {
    case VALUE_NUMBER: text_add(out, number_to_text(value.number).text); break;
    case VALUE_SWITCH: text_add(out, value.index ? "true" : "false"); break;
    case VALUE_NAME: text_add(out, value_text_of_name(value)); break;
    case VALUE_DICE: write_dice(value.dice, out); break;
    case VALUE_LIVE:
        text_printf(out, "a live %s",
                    value.term->gives == VALUE_NAME     ? "name"
                    : value.term->gives == VALUE_SWITCH ? "condition"
                                                        : "number");
        break;
    }
}

void value_write_for(Value value, const Domain *domain, Text *out) {
    if (domain->kind == KIND_CHANCE && value.type == VALUE_NUMBER)
        text_printf(out, "%.6g%%", 100 * number_to_double(value.number));
    else
        value_write(value, out);
}

static void write_choices(const NameSet *set, Text *out) {
    size_t shown = set->count < MOST_CHOICES_SHOWN ? set->count : MOST_CHOICES_SHOWN;
    for (size_t i = 0; i < shown; i++)
        text_printf(out, "%s%s", i == 0 ? "" : i + 1 == set->count ? " or " : ", ", set->names[i]);
    if (shown < set->count) text_printf(out, " or %zu more", set->count - shown);
}

static NumberText bound_text(double bound) {
    if (bound > 0 && bound < 1e-4)
        return number_to_text(number_from_ratio(llround(bound * 1e15), 1000000000000000));
    return bound >= 0 && bound < 0x1p63 && bound == floor(bound) ? number_grouped((uint64_t)bound)
                                                                 : number_exact(bound);
}

/* Rounded, since 100 x 0.07 is not 7 in doubles. */
static NumberText percent_text(double share) { return bound_text(round(share * 1e12) / 1e10); }

void domain_write(const Domain *domain, Text *out) {
    static const char *const WORDS[] = {[KIND_ANY] = "any value",
                                        [KIND_NUMBER] = "a number",
                                        [KIND_WHOLE] = "a whole number",
                                        [KIND_CHANCE] = "a chance",
                                        [KIND_DICE] = "a number or dice",
                                        [KIND_SWITCH] = "true or false",
                                        [KIND_NAME] = "",
                                        [KIND_ROTATION] = "a list of actions",
                                        [KIND_SQUAD] = "a combatant or a list of them"};
    text_add(out, WORDS[domain->kind]);
    if (domain->kind == KIND_NAME)
        write_choices(domain->names, out);
    else if (domain->kind == KIND_CHANCE)
        text_printf(out, " from %s%% to %s%%", percent_text(domain->has_min ? domain->min : 0).text,
                    percent_text(domain->has_max ? domain->max : 1).text);
    else if (domain->has_min && domain->has_max)
        text_printf(out, " from %s to %s", bound_text(domain->min).text, bound_text(domain->max).text);
    else if (domain->has_min)
        text_printf(out, ", %s or more", bound_text(domain->min).text);
    else if (domain->has_max)
        text_printf(out, ", %s or less", bound_text(domain->max).text);
}

static bool number_fits(Number number, const Domain *domain) {
    int64_t whole = 0;
    if (domain->kind == KIND_WHOLE && !(number_is_exact(number) && number_to_int(number, &whole)))
        return false;
    double real = number_to_double(number);
    if (domain->kind == KIND_CHANCE && (real < 0 || real > 1)) return false;
    return !(domain->has_min && real < domain->min) && !(domain->has_max && real > domain->max);
}

static bool convert_to_name(Value *value, const NameSet *set) {
    if (value->type != VALUE_NAME) return false;
    int index = value->names == set ? value->index : name_set_find(set, value_text_of_name(*value));
    if (index >= 0) *value = value_name(set, index);
    return index >= 0;
}

static bool convert_to_switch(Value *value) {
    if (value->type == VALUE_NUMBER && value->number.den == 1 && (uint64_t)value->number.num <= 1)
        *value = value_switch(value->number.num);
    return value_gives(*value) == VALUE_SWITCH;
}

static bool convert(Value *value, const Domain *domain) {
    switch (domain->kind) {
    case KIND_ANY: return true;
    case KIND_NAME: return convert_to_name(value, domain->names);
    case KIND_SWITCH: return convert_to_switch(value);
    default:
        if (value->type == VALUE_DICE) return domain->kind == KIND_DICE;
        return value->type == VALUE_NUMBER && number_fits(value->number, domain);
    }
}

bool value_fit(Value *value, const Domain *domain, const char *path, Error *error) {
    if (convert(value, domain)) return true;
    Text message = {0};
    text_printf(&message, "%s must be ", path);
    domain_write(domain, &message);
    text_add(&message, ", not ");
    value_write(*value, &message);
    if (value->type == VALUE_NUMBER) {
        if (domain->kind == KIND_WHOLE && !number_is_whole(value->number))
            text_add(&message, "; floor(), ceil() or round() makes a formula whole");
        else if (domain->kind == KIND_WHOLE && !number_is_exact(value->number))
            text_add(&message, ", which is too large");
    }
    error_set(error, EXIT_BAD_INPUT, "%s", text_string(&message));
    text_free(&message);
    return false;
}

void value_advise_on_chance(Value value, const Domain *domain, bool is_as_typed, Error *error) {
    if (domain->kind != KIND_CHANCE || value.type != VALUE_NUMBER) return;
    double real = number_to_double(value.number);
    if (is_as_typed && real > 1 && real <= 100)
        error_append(error, "; did you mean %s%%?", number_to_text(value.number).text);
    else if (!is_as_typed && (real < 0 || real > 1))
        error_append(error, "; clamp(..., 0%%, 100%%) keeps a formula within them");
}
