/* A parsed YAML, JSON or CSV file: a tree that remembers where each value stood. It lives in an arena. */
#pragma once

#include "base/error.h"
#include "base/memory.h"

typedef struct {
    const char *name; /* as messages show it */
    const char *text; /* UTF-8 with LF line ends, however the file was saved */
} Source;

typedef struct {
    const Source *source;
    int line, column;  /* from 1; the column counts characters */
    size_t begin, end; /* bytes of source->text, quotes included */
} Place;

typedef enum { NODE_EMPTY, NODE_SCALAR, NODE_LIST, NODE_MAP } NodeKind;

/* Aliases and `<<` are already resolved, into copies, and no map has two keys that are name_equal. */
typedef struct Node {
    NodeKind kind;
    Place place;
    const char *text; /* of a scalar; "" for the other kinds */
    bool is_quoted;
    bool is_shared; /* an alias repeats it, so editing the text at its place changes several values */
    size_t count;
    struct Node **items; /* a list's items, or a map's values */
    struct Node **keys;  /* a map's keys: scalars, as typed */
    struct Node **grown; /* `items`, while that has room up to the next power of two */
} Node;

Node *node_new(Arena *arena, NodeKind kind, Place place);
Node *node_scalar(Arena *arena, const char *text, Place place);
Node *node_get(const Node *map, const char *key); /* by name_equal; NULL if absent or not a map */
void node_append(Arena *arena, Node *list, Node *item);
void node_put(Arena *arena, Node *map, Node *key, Node *value); /* replaces in place, or adds at the end */
void node_add(Arena *arena, Node *map, Node *key, Node *value); /* for a key that is known to be new */
void node_remove(Node *map, const char *key);
Node *node_copy(Arena *arena, const Node *node); /* of the whole tree; texts are shared */

/* Where byte `offset` of the source is. `from` is at or before it, such as place_start. */
Place place_advance(Place from, size_t offset);
Place place_start(const Source *source);

/* Sets a bad-input error: `file:line:column: what is wrong`, then the line, then a caret under the column. */
void place_report(Error *error, Place place, const char *format, ...) PRINTF_LIKE(3);
#define place_error(error, place, ...) (place_report(error, place, __VA_ARGS__), error_false())

/* `unknown WHAT 'name'; did you mean 'near'?`, or the choices where none is near. Gives false. */
bool place_unknown(Error *error, Place place, const char *what, const char *name, const char *const *choices,
                   size_t choice_count);

/* The place of the byte at `offset` in a scalar's text, or of the scalar where that cannot be told. */
Place node_place_at(const Node *scalar, size_t offset);

/* False, through place_unknown, if `map` has a key that is not listed. */
bool node_check_keys(const Node *map, const char *what, const char *const *keys, size_t key_count,
                     Error *error);
