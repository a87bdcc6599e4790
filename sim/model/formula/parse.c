/* The grammar of formulas, by precedence climbing. */
#include "base/names.h"
#include "config/dice.h"
#include "model/bounds.h"
#include "model/formula/evaluate.h"
#include "model/formula/parser.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

static const Domain ANYTHING = {KIND_ANY};

static Expr *parse_from(Parser *parser, Binding loosest, const Domain *wanted);

static bool starts_name(char character) {
    return isalpha((unsigned char)character) || character == '_' || (unsigned char)character >= 0x80;
}

static bool continues_name(char character) {
    return starts_name(character) || isdigit((unsigned char)character);
}

bool formula_can_name(const char *name) {
    kt_dice_term term;
    DiceScan scan;
    if (!starts_name(*name) || dice_scan(name, &term, &scan) != DICE_NONE) return false;
    while (continues_name(*name)) name++;
    return !*name;
}

static char peek(Parser *parser) {
    while (isspace((unsigned char)parser->text[parser->at])) parser->at++;
    return parser->text[parser->at];
}

static bool accept(Parser *parser, const char *token) {
    size_t length = strlen(token);
    peek(parser);
    const char *here = parser->text + parser->at;
    if (strncasecmp(here, token, length) != 0 || (starts_name(*token) && continues_name(here[length])))
        return false;
    parser->at += length;
    return true;
}

Expr *parser_new_expr(Parser *parser, ExprKind kind, size_t begin) {
    Expr *expr = arena_alloc(parser->slots->arena, 1, sizeof *expr);
    *expr = (Expr){.kind = kind, .begin = (uint32_t)begin, .end = (uint32_t)parser->at};
    return expr;
}

Expr *parser_new_constant(Parser *parser, Value value, size_t begin) {
    Expr *expr = parser_new_expr(parser, EXPR_CONSTANT, begin);
    expr->constant = value;
    expr->domain = value.type == VALUE_NAME     ? (Domain)DOMAIN_OF(value.names)
                   : value.type == VALUE_SWITCH ? (Domain){KIND_SWITCH}
                                                : (Domain){KIND_DICE};
    return expr;
}

static Expr *new_operation(Parser *parser, Operation operation, size_t begin, const Expr *first,
                           const Expr *second) {
    Expr *expr = parser_new_expr(parser, EXPR_OPERATION, begin);
    expr->index = (int32_t)operation;
    expr->operands[0] = first;
    expr->operands[1] = second;
    bool is_choice =
        operation == OP_IF || operation == OP_ONE_OF || operation == OP_WEIGHTED || operation == OP_LIST;
    expr->domain.kind = is_choice ? KIND_ANY : operation < OP_ADD ? KIND_SWITCH : KIND_DICE;
    return expr;
}

/* The fix for a slip that `text` starts with, or NULL. Word processors put in the dashes and signs. */
static const char *advice_for(const char *text) {
    static const char *const SLIPS[][2] = {
        {"^", "write pow(a, b) for a power"},
        {"&", "write `and`"},
        {"|", "write `or`"},
        {"!", "write `not`"},
        {",", "inside a formula write 1500 or 1.5, with no comma"},
        {"..", "a range belongs under `sweep`, or in --set sweep.PATH=1..5"},
        {"x", "write * to multiply"},
        {"to ", "an axis's range is written 1..5"},
        {"\u00d7", "write * to multiply"},
        {"\u00b7", "write * to multiply"},
        {"\u00f7", "write / to divide"},
        {"\u2013", "write - for minus"},
        {"\u2014", "write - for minus"},
        {"\u2212", "write - for minus"},
        {"\u2264", "write <="},
        {"\u2265", "write >="},
        {"\u2260", "write !="}};
    for (size_t i = 0; i < COUNT_OF(SLIPS); i++)
        if (strncmp(text, SLIPS[i][0], strlen(SLIPS[i][0])) == 0) return SLIPS[i][1];
    return NULL;
}

static Expr *fail_unexpected(Parser *parser, const char *expected) {
    char next = peek(parser);
    const char *here = parser->text + parser->at, *advice = advice_for(here);
    if (!next) return parser_fail(parser, parser->at, "the formula ends where %s should be", expected);
    bool follows_digit = parser->at > 0 && here[-1] >= '0' && here[-1] <= '9';
    if (!advice && follows_digit && starts_name(next))
        advice = "write the number in full, without a unit, or * to multiply";
    int length = 1;
    while (continues_name(next) && continues_name(here[length])) length++;
    return parser_fail(parser, parser->at, "expected %s, not '%.*s'%s%s", expected, length, here,
                       advice ? "; " : "", advice ? advice : "");
}

/* Whether a sign from outside ASCII, which would pass for a letter, starts here. */
static bool is_at_foreign_sign(const Parser *parser) {
    return (unsigned char)parser->text[parser->at] >= 0x80 && advice_for(parser->text + parser->at);
}

/* The rest of a call of one_of or weighted. Their values may be names, so they are read as `wanted`. */
static Expr *parse_list(Parser *parser, Expr *call, const Domain *wanted) {
    bool has_weights = call->index == OP_WEIGHTED;
    const Expr **rest = &call->operands[0];
    int count = 0;
    do {
        const Expr *item = parse_from(parser, BIND_OR, has_weights && count % 2 ? NULL : wanted);
        if (!item) return NULL;
        Expr *link = new_operation(parser, OP_LIST, item->begin, item, NULL);
        *rest = link;
        rest = &link->operands[1];
        count++;
    } while (accept(parser, ","));
    if (!accept(parser, ")")) return fail_unexpected(parser, "',' or ')'");
    if (has_weights && count % 2)
        return parser_fail(parser, call->begin, "each value needs its weight after it; write %s",
                           OPERATIONS[OP_WEIGHTED].usage);
    call->end = (uint32_t)parser->at;
    return call;
}

static Expr *parse_call(Parser *parser, const char *name, size_t begin, const Domain *wanted) {
    const char *names[OP_COUNT];
    for (int i = OP_IF; i < OP_COUNT; i++) names[i] = OPERATIONS[i].name;
    int found = name_find(name, names + OP_IF, OP_LIST - OP_IF);
    if (found < 0) {
        place_unknown(parser->error, node_place_at(parser->node, begin), "function", name, names + OP_IF,
                      OP_LIST - OP_IF);
        return NULL;
    }
    Operation operation = (Operation)(OP_IF + found);
    const OperationInfo *info = &OPERATIONS[operation];
    Expr *call = new_operation(parser, operation, begin, NULL, NULL);
    parser->has_dice |= operation == OP_DICE;
    parser->needs_tree |= operation >= OP_BETWEEN;
    if (operation == OP_ONE_OF || operation == OP_WEIGHTED) return parse_list(parser, call, wanted);
    int count = 0;
    do {
        const Expr *operand = parse_from(parser, BIND_OR, operation == OP_IF && count > 0 ? wanted : NULL);
        if (!operand) return NULL;
        if (count < info->operand_count)
            call->operands[count++] = operand;
        else if (operation == OP_MIN || operation == OP_MAX)
            call = new_operation(parser, operation, begin, call, operand);
        else
            count++;
    } while (accept(parser, ","));
    if (!accept(parser, ")")) return fail_unexpected(parser, "',' or ')'");
    if (count != info->operand_count)
        return parser_fail(parser, begin, "wrong number of values for %s; write %s", info->name, info->usage);
    call->end = (uint32_t)parser->at;
    return call;
}

static Expr *parse_word(Parser *parser, const Domain *wanted) {
    size_t begin = parser->at;
    const char *text = parser->text;
    while ((continues_name(text[parser->at]) && !is_at_foreign_sign(parser)) ||
           (text[parser->at] == '.' && continues_name(text[parser->at + 1])))
        parser->at++;
    size_t end = parser->at;
    if (accept(parser, "("))
        return parse_call(parser, arena_text(parser->slots->arena, text + begin, end - begin), begin, wanted);
    bool is_compared = peek(parser) == '=' || peek(parser) == '!';
    parser->at = end;
    return resolve_name(parser, begin, is_compared ? &ANYTHING : wanted);
}

/* For names that a formula could not hold bare, such as 'AK-47'. */
static Expr *parse_quoted(Parser *parser, const Domain *wanted) {
    size_t begin = parser->at;
    const char *open = parser->text + begin, *close = strchr(open + 1, *open);
    if (!close) return parser_fail(parser, begin, "this quote is never closed");
    const char *name = arena_text(parser->slots->arena, open + 1, (size_t)(close - open - 1));
    parser->at += (size_t)(close - open + 1);
    Value value;
    if (resolve_literal(parser->slots, name, wanted ? wanted : &ANYTHING, &value))
        return parser_new_constant(parser, value, begin);
    if (!wanted || wanted->kind != KIND_NAME) return parser_fail(parser, begin, "unknown name '%s'", name);
    place_unknown(parser->error, node_place_at(parser->node, begin), wanted->names->what, name,
                  wanted->names->names, wanted->names->count);
    return NULL;
}

static Expr *parse_number(Parser *parser) {
    size_t begin = parser->at;
    const char *here = parser->text + begin;
    NumberLiteral literal = {0};
    NumberStatus status = number_scan(here, &literal);
    if (status == NUMBER_NONE) return fail_unexpected(parser, "a number, dice or a name");
    if (status != NUMBER_OK)
        return parser_fail(parser, begin, "'%.*s' %s", (int)literal.length, here, number_problem(status));
    if (begin > 1 && here[-1] == ',' && isdigit((unsigned char)here[-2]) && here[0] == '0' &&
        isdigit((unsigned char)here[1]))
        return parser_fail(parser, begin, "inside a formula a comma separates values; write 1000 or 1_000");
    parser->at += literal.length;
    return parser_new_constant(parser, value_number(literal.value), begin);
}

static Expr *parse_primary(Parser *parser, const Domain *wanted) {
    char next = peek(parser);
    size_t begin = parser->at;
    if (accept(parser, "(")) {
        Expr *inner = parse_from(parser, BIND_OR, wanted);
        return !inner || accept(parser, ")") ? inner : fail_unexpected(parser, "')'");
    }
    Dice dice = {.pips.term_count = 1, .unit = number_from_int(1), .constant = number_from_int(0)};
    DiceScan scan = {0};
    DiceStatus status = dice_scan(parser->text + begin, &dice.pips.terms[0], &scan);
    if (status == DICE_BAD)
        return parser_fail(parser, begin, "'%.*s': %s", (int)scan.length, parser->text + begin, scan.problem);
    if (status == DICE_OK) {
        parser->at += scan.length;
        parser->has_dice = true;
        Value value = {.type = VALUE_DICE, .dice = arena_copy(parser->slots->arena, &dice, 1, sizeof dice)};
        return parser_new_constant(parser, value, begin);
    }
    if (next == '\'' || next == '"') return parse_quoted(parser, wanted);
    return starts_name(next) && !is_at_foreign_sign(parser) ? parse_word(parser, wanted)
                                                            : parse_number(parser);
}

/* A primary, then any [key] and .field after it. */
static Expr *parse_lookups(Parser *parser, const Domain *wanted) {
    Expr *expr = parse_primary(parser, wanted);
    while (expr) {
        if (parser->text[parser->at] == '.' && starts_name(parser->text[parser->at + 1])) {
            size_t begin = ++parser->at;
            while (continues_name(parser->text[parser->at])) parser->at++;
            const char *field = arena_text(parser->slots->arena, parser->text + begin, parser->at - begin);
            expr = resolve_field(parser, expr, field, begin);
        } else if (accept(parser, "[")) {
            const Expr *key = parse_from(parser, BIND_OR, &ANYTHING);
            if (!key) return NULL;
            expr = accept(parser, "]") ? resolve_lookup(parser, expr, key) : fail_unexpected(parser, "']'");
        } else {
            break;
        }
    }
    return expr;
}

static Expr *parse_prefixed(Parser *parser, const Domain *wanted) {
    peek(parser);
    size_t begin = parser->at;
    if (accept(parser, "+")) return parse_from(parser, BIND_SIGN, NULL);
    Operation operation = accept(parser, "not") ? OP_NOT : accept(parser, "-") ? OP_NEGATE : OP_COUNT;
    if (operation == OP_COUNT) return parse_lookups(parser, wanted);
    const Expr *operand = parse_from(parser, OPERATIONS[operation].binding, NULL);
    return operand ? new_operation(parser, operation, begin, operand, NULL) : NULL;
}

/* OP_COUNT if no operator is next. */
static Operation accept_operator(Parser *parser) {
    if (accept(parser, "==")) return OP_EQUAL;
    if (accept(parser, "<>")) return OP_UNEQUAL;
    for (Operation operation = 0; operation < OP_IF; operation++)
        if (OPERATIONS[operation].operand_count == 2 && accept(parser, OPERATIONS[operation].name))
            return operation;
    return OP_COUNT;
}

static Expr *parse_from(Parser *parser, Binding loosest, const Domain *wanted) {
    if (++parser->nesting > MAX_FORMULA_NESTING)
        return parser_fail(parser, parser->at, "the formula is nested more than %d deep",
                           MAX_FORMULA_NESTING);
    Expr *left = parse_prefixed(parser, wanted);
    for (bool has_compared = false; left;) {
        size_t before = parser->at;
        Operation operation = accept_operator(parser);
        if (operation == OP_COUNT || OPERATIONS[operation].binding < loosest) {
            parser->at = before;
            break;
        }
        Binding binding = OPERATIONS[operation].binding;
        if (binding == BIND_COMPARE && has_compared)
            return parser_fail(parser, parser->at - 1, "compare two values at a time: a < b and b < c");
        has_compared = binding == BIND_COMPARE;
        const Expr *right = parse_from(parser, binding + 1, has_compared ? &left->domain : NULL);
        left = right ? new_operation(parser, operation, left->begin, left, right) : NULL;
    }
    parser->nesting--;
    return left;
}

/* The whole text as one name or number, which may be spelt in ways that a formula would misread. */
static bool read_plain(const Slots *slots, const Formula *formula, Value *value, bool *is_plain,
                       Error *error) {
    const char *text = formula->node->text;
    bool may_be_stat = formula->domain.kind == KIND_ANY && formula_can_name(text);
    NumberLiteral literal = {0};
    NumberStatus status = number_parse(text, &literal);
    bool may_be_name = formula->domain.kind == KIND_NAME || (status == NUMBER_NONE && !may_be_stat);
    *is_plain = may_be_name && resolve_literal(slots, text, &formula->domain, value);
    if (*is_plain || status == NUMBER_NONE) return true;
    if (status != NUMBER_OK)
        return place_error(error, formula->node->place, "'%s' %s", text, number_problem(status));
    if (literal.is_percent && formula->domain.is_points)
        return place_error(error, formula->node->place,
                           "%s is in points; for a share, say of what, as in %s * STAT", formula->path, text);
    *value = value_number(literal.value);
    *is_plain = true;
    return true;
}

static bool check_shape(const Formula *formula, Error *error) {
    const Node *node = formula->node;
    if (node->kind == NODE_SCALAR && strlen(node->text) > MAX_FORMULA_BYTES)
        return place_error(error, node->place, "the formula is longer than the limit of %s characters",
                           number_grouped(MAX_FORMULA_BYTES).text);
    if (node->kind == NODE_SCALAR && *node->text) return true;
    if (node->kind == NODE_LIST)
        return place_error(error, node->place,
                           "%s takes one value, not a list; to try several, put it under `sweep`",
                           formula->path);
    return place_error(error, node->place, "%s needs %s", formula->path,
                       node->kind == NODE_MAP ? "one value, not a map" : "a value");
}

static bool uses_power(const Expr *expr) {
    for (int i = 0; i < MAX_OPERANDS && expr->operands[i]; i++)
        if (uses_power(expr->operands[i])) return true;
    return expr->kind == EXPR_OPERATION && expr->index == OP_POW;
}

static bool keep_tree(Slots *slots, Formula *formula, Error *error) {
    formula->memo = (uint32_t)slots->formula_count++;
    return formula->memo < MAX_FORMULAS ||
           place_error(error, formula->node->place, "too many formulas; the limit is %s",
                       number_grouped(MAX_FORMULAS).text);
}

/* Dice that do not come out as plain dice, or do not fit, may yet be rolled in a fight: that depends on where
 * the value is used. Dice alone are never a name or a switch. */
static bool may_be_rolled(const Parser *parser, const Formula *formula) {
    bool is_plain_misfit = formula->root->kind == EXPR_CONSTANT && formula->domain.kind >= KIND_SWITCH;
    return parser->has_dice && parser->slots->fight && parser->scope != SCOPE_SCENARIO && !is_plain_misfit;
}

static bool parse_text(Slots *slots, const Slot *slot, Formula *formula, Error *error) {
    const Node *node = formula->node;
    Parser parser = {.slots = slots, .scope = slot->scope, .node = node, .text = node->text, .error = error};
    parser.locals = slot->locals ? *slot->locals : NO_LOCALS;
    slots->formula_bytes += strlen(node->text);
    if (slots->formula_bytes > MAX_ALL_FORMULA_BYTES)
        return place_error(error, node->place,
                           "the formulas together are longer than the limit of %s characters",
                           number_grouped(MAX_ALL_FORMULA_BYTES).text);
    accept(&parser, "="); /* as in a spreadsheet */
    formula->root = parse_from(&parser, BIND_OR, &formula->domain);
    if (formula->root && peek(&parser)) formula->root = fail_unexpected(&parser, "an operator");
    const NameSet *names = formula->domain.kind == KIND_NAME ? formula->domain.names : NULL;
    const char *dot = strchr(node->text, '.');
    if (!formula->root && names && !strchr(node->text, '(') && !(dot && starts_name(dot[1])))
        return place_unknown(error, node->place, names->what, node->text, names->names, names->count);
    if (!formula->root && formula->domain.kind == KIND_SWITCH && formula_can_name(node->text))
        error_append(error, "\n%s is a switch: write yes or no, or a condition.", formula->path);
    if (!formula->root) return false;
    slots->has_powers |= uses_power(formula->root);
    if (parser.has_names || parser.needs_tree) return keep_tree(slots, formula, error);
    Evaluator evaluator = {.arena = slots->arena, .error = error};
    bool is_sound = evaluate_afresh(&evaluator, NULL, formula, &formula->constant);
    slots->has_mended_root |= evaluator.has_mended_root;
    evaluator_free(&evaluator);
    if (!is_sound && may_be_rolled(&parser, formula)) return keep_tree(slots, formula, error);
    formula->folded = formula->root;
    formula->root = NULL;
    return is_sound;
}

const Formula *formula_parse(Slots *slots, const Slot *slot, const Node *node, Error *error) {
    Formula *formula = arena_alloc(slots->arena, 1, sizeof *formula);
    *formula =
        (Formula){.domain = slot->domain, .path = slot->path, .node = node, .is_given = slot->is_given};
    bool is_plain = false;
    if (!check_shape(formula, error) || !read_plain(slots, formula, &formula->constant, &is_plain, error))
        return NULL;
    if (!is_plain) return parse_text(slots, slot, formula, error) ? formula : NULL;
    if (value_fit(&formula->constant, &formula->domain, formula->path, error)) return formula;
    if (!strpbrk(node->text, "%/")) value_advise_on_chance(formula->constant, &formula->domain, true, error);
    place_report(error, node->place, "%s", arena_printf(slots->arena, "%s", error->message));
    return NULL;
}

bool formula_constant(Arena *arena, const char *path, Domain domain, const Node *node, Value *value,
                      Error *error) {
    Slots none = {.arena = arena};
    const Formula *formula = formula_parse(&none, &(Slot){.path = path, .domain = domain}, node, error);
    if (formula && formula->root) return place_error(error, node->place, "%s must be a plain value", path);
    if (formula) *value = formula->constant;
    return formula != NULL;
}
