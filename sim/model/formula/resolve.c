/* What a name in a formula means. In order: a choice that is expected there, a party's stat, a path, the
 * combatant's own stat, a rule, and last the name of any entry or choice. */
#include "base/names.h"
#include "model/formula/parser.h"
#include "model/ruleset/gains.h"

#include <string.h>

static const char *const RESERVED[] = {"self", "target",  "attacker", "defender", "rules", "vars", "outcome",
                                       "type", "penalty", "and",      "or",       "not",   "true", "false"};

bool formula_reserves(const char *name) { return name_find(name, RESERVED, COUNT_OF(RESERVED)) >= 0; }

static bool find_in(const NameSet *set, const char *name, Value *value) {
    int index = name_set_find(set, name);
    if (index >= 0) *value = value_name(set, index);
    return index >= 0;
}

bool resolve_literal(const Slots *slots, const char *name, const Domain *wanted, Value *value) {
    if (!wanted) return false;
    if (wanted->kind == KIND_NAME) return find_in(wanted->names, name, value);
    for (size_t i = 0; wanted->kind == KIND_ANY && i < slots->name_set_count; i++)
        if (find_in(slots->name_sets[i], name, value)) return true;
    int truth = wanted->kind == KIND_SWITCH || wanted->kind == KIND_ANY ? switch_from_text(name) : -1;
    if (truth >= 0) *value = value_switch(truth);
    return truth >= 0;
}

static const Table *table_of(const Expr *entry) {
    return entry->domain.kind == KIND_NAME ? entry->domain.names->table : NULL;
}

Expr *resolve_lookup(Parser *parser, const Expr *entry, const Expr *key) {
    if (!table_of(entry) && entry->domain.kind != KIND_ANY)
        return parser_fail(parser, entry->begin, "'%.*s' is not an entry of a table, so it has no fields",
                           (int)(entry->end - entry->begin), parser->text + entry->begin);
    Expr *field = parser_new_expr(parser, EXPR_FIELD, entry->begin);
    field->party = entry->party;
    field->index = -1;
    field->operands[0] = entry;
    field->operands[1] = key;
    parser->has_names = true;
    return field;
}

Expr *resolve_field(Parser *parser, const Expr *entry, const char *name, size_t offset) {
    const Table *table = table_of(entry);
    Value key = {0};
    if (table && !find_in(&table->fields, name, &key)) {
        place_unknown(parser->error, node_place_at(parser->node, offset), table->fields.what, name,
                      table->fields.names, table->fields.count);
        return NULL;
    }
    if (!table && entry->domain.kind == KIND_ANY &&
        !(resolve_literal(parser->slots, name, &entry->domain, &key) && key.type == VALUE_NAME))
        return parser_fail(parser, offset, "no table has a field '%s'", name);
    Expr *field = resolve_lookup(parser, entry, parser_new_constant(parser, key, offset));
    if (field && table) {
        field->index = key.index;
        field->domain = parser->slots->items[table->first_slot + key.index].domain;
    }
    return field;
}

/* A dotted name, of which the first `used` bytes have been understood. */
typedef struct {
    const char *text; /* in lower case */
    size_t begin, used;
} Word;

static const char *next_part(const Parser *parser, const Word *word) {
    const char *rest = word->text + word->used;
    return arena_text(parser->slots->arena, rest, strcspn(rest, "."));
}

static void take(Word *word, size_t length) {
    word->used += length;
    word->used += word->text[word->used] == '.';
}

static Expr *slot_expr(Parser *parser, Word *word, int32_t slot, size_t length) {
    Expr *expr = parser_new_expr(parser, EXPR_SLOT, word->begin);
    expr->end = (uint32_t)(word->begin + word->used + length);
    expr->index = slot;
    expr->domain = parser->slots->items[slot].domain;
    parser->slots->items[slot].is_used = parser->has_names = true;
    take(word, length);
    return expr;
}

static bool can_be_named(const Slot *slot) { return slot->domain.kind != KIND_ROTATION && !slot->is_hidden; }

/* The slot with the longest path that is `prefix` and then the word's next parts, at least `least` of them.
 */
static Expr *find_path(Parser *parser, Word *word, const char *prefix, int least) {
    char *path = arena_printf(parser->slots->arena, "%s%s", prefix, word->text + word->used);
    char *rest = path + strlen(prefix);
    for (char *dot = strrchr(rest, '.'); dot || least == 1; dot = strrchr(rest, '.')) {
        int32_t slot = slots_find(parser->slots, path);
        if (slot != NO_SLOT && can_be_named(&parser->slots->items[slot]))
            return slot_expr(parser, word, slot, strlen(rest));
        if (!dot) break;
        *dot = '\0';
    }
    return NULL;
}

static Expr *find_stat(Parser *parser, Word *word, Party party) {
    const Slots *slots = parser->slots;
    const char *name = next_part(parser, word);
    int stat = name_set_find(&slots->stats, name);
    Expr *expr = NULL;
    if (stat < 0) {
        expr = find_path(parser, word, "rules.derived.", 1);
    } else if (can_be_named(&slots->items[slots->first_stat + stat])) {
        bool is_so_far = party == PARTY_SELF && stat == parser->locals.changed_stat;
        bool was_used = slots->items[slots->first_stat + stat].is_used;
        expr = slot_expr(parser, word, slots->first_stat + stat, strlen(name));
        if (is_so_far) slots->items[slots->first_stat + stat].is_used = was_used;
        expr->kind = is_so_far ? EXPR_SO_FAR : EXPR_STAT;
        expr->index = stat;
    }
    if (expr) expr->party = party;
    return expr;
}

/* Offers the rest of each path under `prefix`. */
static void consider_under(const Slots *slots, const char *prefix, NearName *near) {
    size_t length = strlen(prefix);
    for (size_t i = 0; i < slots->count; i++) {
        const Slot *slot = &slots->items[i];
        if (strncmp(slot->path, prefix, length) == 0 && can_be_named(slot))
            name_consider(near, slot->path + length);
    }
}

static Expr *fail_unknown(Parser *parser, const Word *word, const char *what, const Domain *wanted) {
    const Slots *slots = parser->slots;
    const char *name = next_part(parser, word);
    size_t offset = word->begin + word->used;
    if (slots_find(slots, arena_printf(slots->arena, "vars.%s", name)) != NO_SLOT)
        return parser_fail(parser, offset, "unknown %s '%s'; did you mean 'vars.%s'?", what, name, name);
    if (resolve_explain_fight_name(parser, name, word->begin, offset)) return NULL;
    NearName near = {.wanted = name};
    for (size_t i = 0; wanted && wanted->kind == KIND_NAME && i < wanted->names->count; i++)
        name_consider(&near, wanted->names->names[i]);
    consider_under(slots, "rules.stats.", &near);
    consider_under(slots, "rules.derived.", &near);
    if (word->used == 0) {
        consider_under(slots, "rules.", &near);
        for (const LetName *let = parser->locals.lets; let; let = let->earlier)
            name_consider(&near, let->name);
        for (size_t i = 0; i < COUNT_OF(RESERVED); i++) name_consider(&near, RESERVED[i]);
        for (size_t set = 0; wanted && wanted->kind == KIND_ANY && set < slots->name_set_count; set++)
            for (size_t i = 0; i < slots->name_sets[set]->count; i++)
                name_consider(&near, slots->name_sets[set]->names[i]);
    }
    if (near.best)
        return parser_fail(parser, offset, "unknown %s '%s'; did you mean '%s'?", what, name, near.best);
    return parser_fail(parser, offset, "unknown %s '%s'%s", what, name,
                       slots->count ? "; `killtime paths RULESET` lists the stats and rules"
                                    : "; this value must be a plain number");
}

static Expr *fail_no_owner(Parser *parser, const Word *word, const char *stat) {
    if (slots_find(parser->slots, arena_printf(parser->slots->arena, "vars.%s", stat)) != NO_SLOT)
        return parser_fail(parser, word->begin, "whose %s? Write vars.%s, attacker.%s or defender.%s", stat,
                           stat, stat, stat);
    return parser_fail(parser, word->begin,
                       "this value belongs to no combatant, so write attacker.%s or defender.%s", stat, stat);
}

enum { PARTY_WORDS = 4 }; /* the first of RESERVED */

static Party party_of(const Parser *parser, int which) {
    static const Party IN_RULES[] = {PARTY_SELF, PARTY_OTHER, PARTY_STRIKER, PARTY_STRUCK};
    static const Party IN_SCENARIO[] = {PARTY_SELF, PARTY_OTHER, PARTY_FIRST_ATTACKER, PARTY_FIRST_DEFENDER};
    return (parser->scope == SCOPE_RULES ? IN_RULES : IN_SCENARIO)[which];
}

static Expr *resolve_party(Parser *parser, Word *word, int which) {
    Party party = party_of(parser, which);
    take(word, strlen(RESERVED[which]));
    if (!word->text[word->used])
        return parser_fail(parser, word->begin, "'%s' needs a stat after it, as in %s.NAME", word->text,
                           word->text);
    if (parser->scope == SCOPE_SCENARIO && party <= PARTY_OTHER)
        return fail_no_owner(parser, word, next_part(parser, word));
    Expr *stat = find_stat(parser, word, party);
    return stat ? stat : fail_unknown(parser, word, "stat", NULL);
}

static Expr *find_context(Parser *parser, Word *word, const char *name) {
    Expr *expr = NULL;
    if (!parser->slots->outcomes) return NULL;
    if (strcmp(name, "outcome") == 0) {
        expr = parser_new_expr(parser, EXPR_OUTCOME, word->begin);
        expr->domain = (Domain)DOMAIN_OF(parser->slots->outcomes);
    } else if (strcmp(name, "type") == 0) {
        expr = parser_new_expr(parser, EXPR_TYPE, word->begin);
        expr->domain = (Domain)DOMAIN_OF(parser->slots->damage_types);
    } else if (strcmp(name, "penalty") == 0) {
        expr = parser_new_expr(parser, EXPR_PENALTY, word->begin);
        expr->domain.kind = KIND_NUMBER;
    } else {
        return NULL;
    }
    parser->has_names = true;
    take(word, strlen(name));
    return expr;
}

static const Table *table_named(const Slots *slots, const char *name) {
    for (size_t i = 0; i < slots->name_set_count; i++)
        if (slots->name_sets[i]->table && strcmp(slots->name_sets[i]->what, name) == 0)
            return slots->name_sets[i]->table;
    return NULL;
}

/* TABLE.ENTRY, for a table that no stat is named after. */
static Expr *resolve_entry(Parser *parser, Word *word, const Table *table) {
    const NameSet *entries = &table->entries;
    take(word, strlen(entries->what));
    const char *name = next_part(parser, word);
    Value entry;
    if (find_in(entries, name, &entry)) {
        take(word, strlen(name));
        return parser_new_constant(parser, entry, word->begin);
    }
    if (!*name || name_set_find(&table->fields, name) >= 0)
        return parser_fail(parser, word->begin,
                           "which %s? Add the stat `%s: %s`, so that each combatant has one", entries->what,
                           entries->what, entries->names[0]);
    place_unknown(parser->error, node_place_at(parser->node, word->begin + word->used), entries->what, name,
                  entries->names, entries->count);
    return NULL;
}

/* An entry or choice of that spelling stays what it was before a built-in gained such a value, unless an
 * operator follows that only a number can take. */
static bool is_older_name(const Parser *parser, const char *name) {
    const Slots *slots = parser->slots;
    const char *next = parser->text + parser->at + strspn(parser->text + parser->at, " \t\n");
    if (!slots->gains || (*next && strchr("+-*/<>", *next) && strncmp(next, "<>", 2) != 0)) return false;
    return gains_yield_to_name(slots->gains, name, parser->node);
}

static Expr *resolve_start(Parser *parser, Word *word, const Domain *wanted) {
    const char *first = next_part(parser, word);
    int party = name_find(first, RESERVED, PARTY_WORDS);
    if (party >= 0) return resolve_party(parser, word, party);
    if (strcmp(first, "rules") == 0 || strcmp(first, "vars") == 0) {
        Expr *path = find_path(parser, word, "", 2);
        if (!path)
            slots_unknown(parser->slots, word->text, node_place_at(parser->node, word->begin), parser->error);
        return path;
    }
    Expr *expr = resolve_let(parser, first, word->begin);
    if (expr) take(word, strlen(first));
    if (!expr) expr = find_context(parser, word, first);
    if (!expr) expr = find_path(parser, word, "rules.", 2);
    if (expr) return expr;
    Value literal;
    bool is_literal = resolve_literal(parser->slots, word->text, wanted, &literal);
    if (is_literal && is_older_name(parser, word->text)) {
        take(word, strlen(word->text));
        return parser_new_constant(parser, literal, word->begin);
    }
    if (parser->scope != SCOPE_SCENARIO || !is_literal) expr = find_stat(parser, word, PARTY_SELF);
    if (expr) return parser->scope == SCOPE_SCENARIO ? fail_no_owner(parser, word, first) : expr;
    expr = find_path(parser, word, "rules.", 1);
    if (expr) return expr;
    const Table *table = is_literal ? NULL : table_named(parser->slots, first);
    if (table) return resolve_entry(parser, word, table);
    const char *path = arena_printf(parser->slots->arena, "rules.%s", word->text);
    if (!is_literal &&
        slots_hold_group(parser->slots, arena_printf(parser->slots->arena, "rules.%s", first))) {
        slots_unknown(parser->slots, path, node_place_at(parser->node, word->begin), parser->error);
        return NULL;
    }
    if (!is_literal) return fail_unknown(parser, word, "name", wanted);
    take(word, strlen(word->text));
    return parser_new_constant(parser, literal, word->begin);
}

static Expr *resolve_parts(Parser *parser, Word word, const Domain *wanted) {
    Expr *expr = resolve_start(parser, &word, wanted);
    while (expr && word.text[word.used]) {
        const char *field = next_part(parser, &word);
        expr = resolve_field(parser, expr, field, word.begin + word.used);
        take(&word, strlen(field));
    }
    return expr;
}

/* A ruleset's own `now`, `full` or `feats` wins wherever it gives the name a meaning. A longer name, such as
 * feats.aim.ranks, may be a path. */
static Expr *resolve_dotted(Parser *parser, Word word, const Domain *wanted) {
    int which = name_find(next_part(parser, &word), RESERVED, PARTY_WORDS);
    Word rest = word;
    if (which >= 0) take(&rest, strlen(RESERVED[which]));
    FightWord kind = fight_word(parser->slots, rest.text + rest.used);
    if (kind == FIGHT_WORD_NONE) return resolve_parts(parser, word, wanted);
    Party party = which < 0 ? PARTY_SELF : party_of(parser, which);
    if (kind == FIGHT_WORD_ALONE) {
        Expr *path = which < 0 ? find_path(parser, &rest, "rules.", 2) : NULL;
        if (path) return resolve_parts(parser, word, wanted);
        return resolve_fight_word(parser, word.text, word.begin, rest.used, party);
    }
    Expr *own = resolve_parts(parser, word, wanted);
    if (own) return own;
    const Error own_error = *parser->error;
    Expr *expr = resolve_fight_word(parser, word.text, word.begin, rest.used, party);
    if (!expr) *parser->error = own_error;
    return expr;
}

Expr *resolve_name(Parser *parser, size_t begin, const Domain *wanted) {
    Arena *arena = parser->slots->arena;
    Word word = {name_canonical(arena, arena_text(arena, parser->text + begin, parser->at - begin)), begin,
                 0};
    Value literal;
    if (strcmp(word.text, "true") == 0 || strcmp(word.text, "false") == 0)
        return parser_new_constant(parser, value_switch(word.text[0] == 't'), begin);
    if (wanted && wanted->kind == KIND_NAME && find_in(wanted->names, word.text, &literal))
        return parser_new_constant(parser, literal, begin);
    return resolve_dotted(parser, word, wanted);
}
