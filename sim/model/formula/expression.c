/* The names and operations within one formula. */
#include "model/bounds.h"
#include "model/formula/call.h"
#include "model/formula/live.h"
#include "model/formula/operations.h"

static bool find_any_party(Evaluator *evaluator, const Expr *expr, Actor **actor) {
    Actor *self = evaluator->call->self;
    switch (expr->party) {
    case PARTY_SELF: *actor = self; return true;
    case PARTY_FIRST_ATTACKER:
    case PARTY_FIRST_DEFENDER: {
        int side = expr->party == PARTY_FIRST_DEFENDER;
        if (self->is_in_fight) evaluator->uses |= USES_OUTCOME;
        *actor = self->is_in_fight ? evaluator->fight.first_member(evaluator->fight.context, side)
                                   : evaluator->first_members[side];
        return true;
    }
    case PARTY_STRIKER: *actor = evaluator->striker; break;
    case PARTY_STRUCK: *actor = evaluator->struck; break;
    case PARTY_OTHER: *actor = self == evaluator->struck ? evaluator->striker : evaluator->struck; break;
    }
    evaluator->uses |= USES_ATTACK;
    if (*actor) return true;
    fail_misplaced(evaluator, expr, evaluator->striker ? "where there is a target" : "during an attack");
    if (evaluator->striker)
        error_append(
            evaluator->error,
            "\nAn ability's `if` and `cost` are read before it picks a target: test the target in its "
            "`where`. A step has a target if its ability or trigger has one, or with `to: all_foes`.");
    return false;
}

static inline bool find_party(Evaluator *evaluator, const Expr *expr, Actor **actor) {
    *actor = evaluator->call->self;
    return expr->party == PARTY_SELF || find_any_party(evaluator, expr, actor);
}

/* A field of an entry, either of which may still be a live choice. */
typedef struct {
    const Expr *expr;
    Actor *actor;
    Value entry, key;
} Lookup;

static bool look_up_key(Evaluator *evaluator, const void *context, Value key, Value *value) {
    const Lookup *lookup = context;
    const Table *table = lookup->entry.names->table;
    if (lookup->expr->index < 0 &&
        !value_fit(&key, &(Domain)DOMAIN_OF(&table->fields), table->fields.what, evaluator->error))
        return blame_part(evaluator, lookup->expr);
    int32_t slot = table->first_slot + lookup->entry.index * (int32_t)table->fields.count + key.index;
    return evaluate_slot(evaluator, lookup->actor, slot, value);
}

static bool look_up_entry(Evaluator *evaluator, const void *context, Value entry, Value *value) {
    Lookup lookup = *(const Lookup *)context;
    lookup.entry = entry;
    if (entry.type != VALUE_NAME || !entry.names->table)
        return place_error(evaluator->error, place_of_part(evaluator, lookup.expr),
                           "this is not an entry of a table, so it has no fields");
    return live_map(evaluator, lookup.key, look_up_key, &lookup, value);
}

static bool evaluate_field(Evaluator *evaluator, const Expr *expr, Value *value) {
    Lookup lookup = {.expr = expr, .key.index = expr->index};
    if (!evaluate_expression(evaluator, expr->operands[0], &lookup.entry) ||
        !find_party(evaluator, expr, &lookup.actor) ||
        (expr->index < 0 && !evaluate_expression(evaluator, expr->operands[1], &lookup.key)))
        return false;
    bool is_plain = lookup.entry.type == VALUE_NAME && lookup.entry.names->table && expr->index >= 0;
    bool is_found = is_plain ? look_up_key(evaluator, &lookup, lookup.key, value)
                             : live_map(evaluator, lookup.entry, look_up_entry, &lookup, value);
    return is_found || (!evaluator->error->has_place && blame_part(evaluator, expr));
}

static bool evaluate_in_fight(Evaluator *evaluator, const Expr *expr, Value *value) {
    Actor *actor = NULL;
    if (expr->kind == EXPR_NOW || expr->kind == EXPR_LET) {
        evaluator->uses |= USES_NOW | USES_OUTCOME;
        evaluator->has_met_live = true;
        if (evaluator->fixed_path) return fail_live_name(evaluator, expr);
    }
    if (!evaluator->fight.read) return fail_live_name(evaluator, expr);
    if (!find_party(evaluator, expr, &actor)) return false;
    return evaluator->fight.read(evaluator->fight.context, expr, actor, value) ||
           (!evaluator->error->has_place && blame_part(evaluator, expr));
}

static bool evaluate_context(Evaluator *evaluator, const Expr *expr, Value *value) {
    if (evaluator->call->self->is_in_fight) {
        evaluator->uses |= USES_OUTCOME;
        return evaluate_in_fight(evaluator, expr, value);
    }
    if (expr->kind == EXPR_PENALTY) {
        evaluator->uses |= USES_ATTACK;
        *value = value_number(evaluator->penalty);
        return evaluator->striker || fail_misplaced(evaluator, expr, "during an attack");
    }
    int index = expr->kind == EXPR_OUTCOME ? evaluator->outcome : evaluator->type;
    evaluator->uses |= USES_OUTCOME;
    *value = value_name(expr->domain.names, index);
    return index >= 0 || fail_misplaced(evaluator, expr, "once a hit has landed");
}

static bool evaluate_truth(Evaluator *evaluator, const Expr *expr, Value *truth) {
    bool is_true = false;
    if (!evaluate_expression(evaluator, expr, truth)) return false;
    if (truth->type == VALUE_SWITCH) return true;
    if (evaluator->fight.read) return live_truth(evaluator, *truth, truth) || blame_part(evaluator, expr);
    if (!value_truth(*truth, &is_true, evaluator->error)) return blame_part(evaluator, expr);
    *truth = value_switch(is_true);
    return true;
}

/* The value of `if`, `and`, `or` or `not` once its first operand is known. */
static bool evaluate_arm(Evaluator *evaluator, const Expr *expr, bool is_true, Value *value) {
    if (expr->index == OP_IF) return evaluate_expression(evaluator, expr->operands[is_true ? 1 : 2], value);
    *value = value_switch(expr->index == OP_NOT ? !is_true : is_true);
    return expr->index == OP_NOT || is_true != (expr->index == OP_AND) ||
           evaluate_truth(evaluator, expr->operands[1], value);
}

/* These leave out what cannot matter, so that if(x = 0, 0, 1 / x) is sound. */
static bool evaluate_lazily(Evaluator *evaluator, const Expr *expr, Value *value) {
    Value truth, then, otherwise;
    if (!evaluate_truth(evaluator, expr->operands[0], &truth)) return false;
    if (truth.type == VALUE_SWITCH) return evaluate_arm(evaluator, expr, truth.index, value);
    return evaluate_arm(evaluator, expr, true, &then) && evaluate_arm(evaluator, expr, false, &otherwise) &&
           (live_if(evaluator, truth, then, otherwise, value) || blame_part(evaluator, expr));
}

static bool fail_rolled(Evaluator *evaluator, const Expr *expr) {
    error_set(evaluator->error, EXIT_BAD_INPUT, "%s() cannot be used here, where nothing is rolled",
              OPERATIONS[expr->index].name);
    return blame_part(evaluator, expr);
}

static bool has_weights(const Value *pairs, size_t count) {
    bool has_any = false;
    for (size_t i = 1; i < count; i += 2) {
        if (value_is_fixed(pairs[i]) && live_range(pairs[i]).least < 0) return false;
        has_any |= live_range(pairs[i]).most > 0;
    }
    return has_any;
}

static bool evaluate_list(Evaluator *evaluator, const Expr *expr, Value *value) {
    size_t count = 0;
    for (const Expr *item = expr->operands[0]; item; item = item->operands[1]) count++;
    Value *items = arena_alloc(evaluator->arena, count, sizeof *items), *next = items;
    for (const Expr *item = expr->operands[0]; item; item = item->operands[1])
        if (!evaluate_expression(evaluator, item->operands[0], next++)) return false;
    if (expr->index == OP_ONE_OF)
        return live_one_of(evaluator, items, count, value) || blame_part(evaluator, expr);
    if (is_lenient(evaluator) || has_weights(items, count))
        return live_weighted(evaluator, items, count / 2, value) || blame_part(evaluator, expr);
    error_set(evaluator->error, EXIT_BAD_INPUT,
              "no weight may be below 0, and at least one must be above it");
    return blame_part(evaluator, expr);
}

/* Fixed numbers in the new dice functions are held to what they are for, unless the formula is live. */
static bool check_dice_numbers(Evaluator *evaluator, Operation operation, const Value *operands) {
    if (operation != OP_BETWEEN && operation != OP_REROLL && operation != OP_SUCCESSES) return true;
    for (int i = operation != OP_BETWEEN; i < 2; i++)
        if (operands[i].type == VALUE_NUMBER && !value_is_whole(operands[i]))
            return error_input(evaluator->error,
                               "%s() needs a whole number, not %s; round it with floor(), ceil() or round()",
                               OPERATIONS[operation].name, number_to_text(operands[i].number).text);
    bool are_numbers = operands[0].type == VALUE_NUMBER && operands[1].type == VALUE_NUMBER;
    return operation != OP_BETWEEN || !are_numbers ||
           number_compare(operands[0].number, operands[1].number) <= 0 ||
           error_input(evaluator->error, "between's least, %s, is above its most, %s",
                       number_to_text(operands[0].number).text, number_to_text(operands[1].number).text);
}

static bool apply(Evaluator *evaluator, Operation operation, Value *operands, Value *value) {
    if (is_lenient(evaluator)) return live_apply(evaluator, operation, operands, value);
    bool divides_by_zero =
        operation == OP_DIVIDE && operands[1].type == VALUE_NUMBER && number_is_zero(operands[1].number);
    if (divides_by_zero) return error_input(evaluator->error, "the formula divides by zero");
    if (!evaluator->fight.read || !live_takes_over(operation, operands))
        return operation_apply(evaluator, operation, operands, value);
    return check_dice_numbers(evaluator, operation, operands) &&
           live_apply(evaluator, operation, operands, value);
}

static bool evaluate_operation(Evaluator *evaluator, const Expr *expr, Value *value) {
    Operation operation = (Operation)expr->index;
    if (operation <= OP_NOT || operation == OP_IF) return evaluate_lazily(evaluator, expr, value);
    if (operation >= OP_BETWEEN && !evaluator->fight.read) return fail_rolled(evaluator, expr);
    if (operation == OP_ONE_OF || operation == OP_WEIGHTED) return evaluate_list(evaluator, expr, value);
    Value operands[MAX_OPERANDS] = {0};
    const Formula *before_divisor = NULL;
    for (int i = 0; i < OPERATIONS[operation].operand_count; i++) {
        if (operation == OP_DIVIDE && i == 1) before_divisor = evaluator->given, evaluator->given = NULL;
        if (!evaluate_expression(evaluator, expr->operands[i], &operands[i])) return false;
    }
    if (!apply(evaluator, operation, operands, value)) return blame_part(evaluator, expr);
    if (!evaluator->given) evaluator->given = before_divisor;
    return true;
}

bool evaluate_expression(Evaluator *evaluator, const Expr *expr, Value *value) {
    if (expr->kind == EXPR_CONSTANT) {
        *value = expr->constant;
        return true;
    }
    if (evaluator->depth == MAX_FORMULA_DEPTH)
        return place_error(evaluator->error, place_of_part(evaluator, expr),
                           "formulas build on each other more than %s steps deep",
                           number_grouped(MAX_FORMULA_DEPTH).text);
    evaluator->depth++;
    Actor *actor = NULL;
    bool is_sound = false;
    switch (expr->kind) {
    case EXPR_SLOT:
        is_sound = find_party(evaluator, expr, &actor) && evaluate_slot(evaluator, actor, expr->index, value);
        break;
    case EXPR_STAT:
        is_sound = find_party(evaluator, expr, &actor) && evaluate_stat(evaluator, actor, expr->index, value);
        break;
    case EXPR_SO_FAR: is_sound = evaluate_so_far(evaluator, expr, value); break;
    case EXPR_NOW:
    case EXPR_FULL:
    case EXPR_LET: is_sound = evaluate_in_fight(evaluator, expr, value); break;
    case EXPR_FIELD: is_sound = evaluate_field(evaluator, expr, value); break;
    case EXPR_OPERATION: is_sound = evaluate_operation(evaluator, expr, value); break;
    default: is_sound = evaluate_context(evaluator, expr, value);
    }
    evaluator->depth--;
    return is_sound;
}
