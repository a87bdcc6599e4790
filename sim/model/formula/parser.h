/* What the two halves of the formula parser share: parse.c reads the grammar, and resolve.c the names. */
#pragma once

#include "model/formula/formula.h"

typedef struct {
    Slots *slots;
    Scope scope;
    const Node *node;
    const char *text;
    size_t at;
    int nesting;
    bool has_names; /* so it is not constant */
    Error *error;
} Parser;

/* Reports at a byte of the formula, and gives NULL. */
#define parser_fail(parser, offset, ...)                                                                     \
    (place_report((parser)->error, node_place_at((parser)->node, offset), __VA_ARGS__), (Expr *)NULL)

/* One that runs from `begin` to where the parser stands. */
Expr *parser_new_expr(Parser *parser, ExprKind kind, size_t begin);
Expr *parser_new_constant(Parser *parser, Value value, size_t begin);

/* The dotted name that runs from `begin` to where the parser stands. `wanted`, which may be NULL, is what is
 * expected there: it tells a weapon or a choice from a stat. */
Expr *resolve_name(Parser *parser, size_t begin, const Domain *wanted);

/* A weapon, choice or the like by its name alone. False if `wanted` has none of that name. */
bool resolve_literal(const Slots *slots, const char *name, const Domain *wanted, Value *value);

/* entry.field, where the field's name starts at `offset`; and entry[key]. */
Expr *resolve_field(Parser *parser, const Expr *entry, const char *name, size_t offset);
Expr *resolve_lookup(Parser *parser, const Expr *entry, const Expr *key);
