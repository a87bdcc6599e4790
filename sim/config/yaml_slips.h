/* What people mistype in YAML. Each check gives false with a message that names the cause and the fix. */
#pragma once

#include "config/node.h"

/* Text that is valid YAML, but not what its writer meant. */
bool slips_check_plain(const Node *scalar, bool is_key, Error *error);
bool slips_check_bracketed_list(const Node *list, Error *error);

/* A key in braces with no colon after it. `previous` is the value before it, or NULL. Always false. */
bool slips_explain_lone_key(const Node *key, const Node *previous, Error *error);

/* libyaml's complaint, in its own words. */
typedef struct {
    const char *problem, *context;
    Place place, context_place;
} SyntaxError;

void slips_explain_syntax(const SyntaxError *syntax, Error *error);
