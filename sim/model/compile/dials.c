/* The numbers in the formulas that a fight reads. */
#include "model/dials.h"

#include "base/embedded.h"
#include "base/names.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { CONTEXT_BYTES = 16 };

typedef struct {
    const Scenario *scenario;
    Arena *arena;
    const char *built_in; /* the text of the ruleset's family, without its spaces */
    Dials *dials;
    size_t capacity;
} Collector;

static const char *without_spaces(Arena *arena, const char *text) {
    char *bare = arena_alloc(arena, strlen(text) + 1, 1), *end = bare;
    for (; *text; text++)
        if (!isspace((unsigned char)*text)) *end++ = *text;
    return bare;
}

static const char *text_of_family(const Scenario *scenario, Arena *arena) {
    const Node *ruleset = node_get(scenario->model->root, "ruleset");
    const Node *name = node_get(ruleset, "family");
    if (!name) name = node_get(ruleset, "extends");
    const char *family = name_canonical(arena, name ? name->text : scenario->ruleset_name);
    const char *text = embedded_text(arena_printf(arena, "configs/rulesets/%s.yaml", family));
    return without_spaces(arena, text ? text : "");
}

static Number mean_of_dice(const Dice *dice) {
    size_t size = kt_dice_table_size(&dice->pips);
    double *chances = memory_zeroed(size + 1, sizeof *chances), least = (double)kt_dice_min(&dice->pips);
    double mean = (least + (double)kt_dice_max(&dice->pips)) / 2;
    if (kt_dice_tabulate(&dice->pips, chances)) {
        mean = least;
        for (size_t i = 0; i < size; i++) mean += (double)i * chances[i];
    }
    free(chances);
    Number millionths = number_round(number_from_double(mean * 1e6));
    Number pips = number_divide(millionths, number_from_int(1000000));
    return number_add(number_multiply(dice->unit, pips), dice->constant);
}

/* The part in brackets, among the whole words near it. */
static void write_part(const char *text, const Expr *part, Text *out) {
    size_t length = strlen(text), begin = part->begin > CONTEXT_BYTES ? part->begin - CONTEXT_BYTES : 0;
    size_t end = part->end + CONTEXT_BYTES < length ? part->end + CONTEXT_BYTES : length;
    while (begin > 0 && text[begin - 1] != ' ') begin--;
    end += strcspn(text + end, " ");
    text_printf(out, "%s%.*s[%.*s]%.*s%s", begin > 0 ? "... " : "", (int)(part->begin - begin), text + begin,
                (int)(part->end - part->begin), text + part->begin, (int)(end - part->end), text + part->end,
                end < length ? " ..." : "");
}

static const char *write_dial(const Collector *collector, const Dial *dial) {
    const char *const *stats = collector->scenario->model->slots.stats.names;
    const Site *site = dial->site;
    Text text = {0};
    if (site->squad) text_printf(&text, "member %zu, %s", site->member + 1, stats[site->member_stat]);
    if (site->rotation)
        text_printf(&text, "%saction %zu, %s", site->squad ? ", " : "", site->turn + 1,
                    site->turn_part == SITE_REPEAT      ? "repeat"
                    : site->turn_part == SITE_CONDITION ? "if"
                                                        : stats[site->turn_part]);
    if (text.length) text_add(&text, ": ");
    if (dial->part)
        write_part(site->formula->node->text, dial->part, &text);
    else if (text.length || dial->is_dice)
        text_printf(&text, "[%s]", site->formula->node->text);
    const char *written = arena_text(collector->arena, text_string(&text), text.length);
    text_free(&text);
    return written;
}

static void add_dial(Collector *collector, Dial dial, Value value) {
    Dials *dials = collector->dials;
    dial.path = collector->scenario->model->slots.items[dial.site->slot].path;
    dial.is_dice = value.type == VALUE_DICE;
    dial.is_percent &= !dial.is_dice;
    dial.value = dial.is_dice ? mean_of_dice(value.dice) : value.number;
    dial.written = write_dial(collector, &dial);
    dials->items = memory_reserve(dials->items, &collector->capacity, dials->count + 1, sizeof dial);
    dials->items[dials->count++] = dial;
}

/* A 0 in a formula is a floor or a test, and no amount. */
static bool is_amount(const Expr *expr) {
    return expr->kind == EXPR_CONSTANT &&
           (expr->constant.type == VALUE_DICE ||
            (expr->constant.type == VALUE_NUMBER && !number_is_zero(expr->constant.number)));
}

static bool has_amounts(const Expr *expr) {
    for (size_t i = 0; i < MAX_OPERANDS; i++)
        if (expr->operands[i] && has_amounts(expr->operands[i])) return true;
    return is_amount(expr);
}

static void add_parts(Collector *collector, const Site *site, const Expr *expr, bool is_compared) {
    if (is_amount(expr))
        add_dial(collector,
                 (Dial){.is_percent = site->formula->node->text[expr->end - 1] == '%',
                        .is_whole = is_compared,
                        .site = site,
                        .part = expr},
                 expr->constant);
    bool compares = expr->kind == EXPR_OPERATION && OPERATIONS[expr->index].binding == BIND_COMPARE;
    for (size_t i = 0; i < MAX_OPERANDS; i++)
        if (expr->operands[i]) add_parts(collector, site, expr->operands[i], compares);
}

/* A tenth of a shot is fired in the tenth round, which most fights never see. */
static bool counts_shots(const Collector *collector, const Site *site) {
    const Slots *slots = &collector->scenario->model->slots;
    const char *path = slots->items[site->slot].path, *dot = strrchr(path, '.');
    const char *name = dot ? dot + 1 : path;
    if (site->squad) name = slots->stats.names[site->member_stat];
    if (site->rotation && site->turn_part >= 0) name = slots->stats.names[site->turn_part];
    return name_equal(name, "shots");
}

/* A built-in ruleset gives each of its game's numbers a name, and those in its formulas are arithmetic. */
static void add_site(Collector *collector, const Site *site) {
    const Formula *formula = site->formula;
    if (!formula->root)
        add_dial(collector,
                 (Dial){.is_percent = formula->domain.kind == KIND_CHANCE || strchr(formula->node->text, '%'),
                        .is_whole = formula->domain.kind == KIND_WHOLE || counts_shots(collector, site),
                        .site = site},
                 formula->constant);
    else if (!formula->is_given &&
             strstr(collector->built_in, without_spaces(collector->arena, formula->node->text)))
        collector->dials->skips_built_in |= has_amounts(formula->root);
    else
        add_parts(collector, site, formula->root, false);
}

bool scenario_list_dials(const Scenario *scenario, Leash leash, Arena *arena, Dials *dials, Error *error) {
    Site *sites = NULL;
    size_t count = 0;
    *dials = (Dials){0};
    if (!scenario_list_sites(scenario, leash, arena, &sites, &count, error)) return false;
    Collector collector = {
        .scenario = scenario, .arena = arena, .built_in = text_of_family(scenario, arena), .dials = dials};
    for (size_t i = 0; i < count; i++) add_site(&collector, &sites[i]);
    Dial *gathered = dials->items;
    if (gathered) dials->items = arena_copy(arena, gathered, dials->count, sizeof *gathered);
    free(gathered);
    return true;
}

static Value add_step(Value value, Number step, Arena *arena) {
    if (value.type == VALUE_NUMBER) return value_number(number_add(value.number, step));
    Dice *dice = arena_copy(arena, value.dice, 1, sizeof *dice);
    dice->constant = number_add(dice->constant, step);
    value.dice = dice;
    return value;
}

static const Expr *copy_with_step(const Expr *expr, const Expr *part, Number step, Arena *arena) {
    if (!expr) return NULL;
    Expr *copy = arena_copy(arena, expr, 1, sizeof *copy);
    if (expr == part) copy->constant = add_step(expr->constant, step, arena);
    for (size_t i = 0; i < MAX_OPERANDS; i++)
        copy->operands[i] = copy_with_step(expr->operands[i], part, step, arena);
    return copy;
}

bool dial_turn(const Scenario *scenario, const Dial *dial, Number step, Arena *arena, Variant *variant,
               Error *error) {
    Formula *turned = arena_copy(arena, dial->site->formula, 1, sizeof *turned);
    Override override = site_override(scenario, dial->site, turned, arena);
    *variant = (Variant){arena_copy(arena, &override, 1, sizeof override), 1};
    if (dial->part) {
        turned->root = copy_with_step(turned->root, dial->part, step, arena);
        return true;
    }
    turned->constant = add_step(turned->constant, step, arena);
    turned->folded = NULL;
    return value_fit(&turned->constant, &turned->domain, dial->path, error);
}
