#include "tune/edit.h"

#include "base/names.h"
#include "config/read.h"
#include "model/model.h"
#include "model/tree.h"

#include <string.h>

enum { INDENT = 2 };

typedef struct {
    Arena *arena;
    const char *text;
    const Node *root;
    bool is_json;
    size_t begin, end; /* what `replacement` takes the place of */
    Text replacement;
} Editor;

/* Where a path is written, or else the map that would hold it, under the key `rest`. */
typedef struct {
    const Node *map;
    int index; /* or -1 */
    const char *rest;
} Spot;

static void add_scalar(Editor *editor, const Node *scalar) {
    Node shown = *scalar;
    bool is_number = scalar->text[strspn(scalar->text, "-.0123456789")] == '\0';
    shown.is_quoted |= editor->is_json && scalar->kind == NODE_SCALAR && !is_number;
    Text line = {0};
    yaml_write(&shown, &line);
    text_add_bytes(&editor->replacement, line.data, line.length - 1);
    text_free(&line);
}

static void add_key(Editor *editor, const char *key) {
    add_scalar(editor, node_scalar(editor->arena, key, editor->root->place));
    text_add(&editor->replacement, ": ");
}

static void add_value(Editor *editor, const Node *value) {
    if (value->count == 0) {
        add_scalar(editor, value);
        return;
    }
    text_add_char(&editor->replacement, value->kind == NODE_MAP ? '{' : '[');
    for (size_t i = 0; i < value->count; i++) {
        if (i) text_add(&editor->replacement, ", ");
        if (value->kind == NODE_MAP) add_key(editor, value->keys[i]->text);
        add_value(editor, value->items[i]);
    }
    text_add_char(&editor->replacement, value->kind == NODE_MAP ? '}' : ']');
}

static bool is_bracketed(const Editor *editor, const Node *node) {
    return node->place.end > node->place.begin && strchr("{[", editor->text[node->place.begin]);
}

static size_t after_colon(const Editor *editor, const Node *key) {
    return key->place.end + strcspn(editor->text + key->place.end, ":") + 1;
}

/* An alias's node is a copy, with the place of the original above it. */
static bool is_alias(const Node *map, size_t index) {
    return map->items[index]->is_shared && map->items[index]->place.begin < map->keys[index]->place.begin;
}

static size_t entry_end(const Editor *editor, const Node *map, size_t index) {
    size_t colon = after_colon(editor, map->keys[index]), end = map->items[index]->place.end;
    if (is_alias(map, index)) {
        size_t star = colon + strcspn(editor->text + colon, "*");
        return star + strcspn(editor->text + star, " \t\n,]}");
    }
    while (end > colon && strchr(" \n", editor->text[end - 1])) end--;
    return end > colon ? end : colon;
}

static void replace_value(Editor *editor, const Node *map, size_t index, const Node *value) {
    const Node *old = map->items[index];
    bool stays_put = !is_alias(map, index) && (old->kind == NODE_SCALAR || is_bracketed(editor, old));
    editor->begin = stays_put ? old->place.begin : after_colon(editor, map->keys[index]);
    editor->end = entry_end(editor, map, index);
    if (!stays_put) text_add_char(&editor->replacement, ' ');
    add_value(editor, value);
}

static size_t line_start(const char *text, size_t at) {
    while (at > 0 && text[at - 1] != '\n') at--;
    return at;
}

static void insert_in_brackets(Editor *editor, const Node *map, const char *key, const Node *value) {
    const Node *last = map->count ? map->keys[map->count - 1] : NULL;
    bool goes_last = last && !last->is_shared;
    editor->begin = editor->end = goes_last ? entry_end(editor, map, map->count - 1) : map->place.begin + 1;
    if (goes_last) {
        size_t line = line_start(editor->text, last->place.begin),
               indent = strspn(editor->text + line, " \t");
        bool has_own_line = line + indent == last->place.begin;
        text_add(&editor->replacement, has_own_line ? ",\n" : ", ");
        if (has_own_line) text_add_bytes(&editor->replacement, editor->text + line, indent);
    }
    add_key(editor, key);
    add_value(editor, value);
    if (last && !goes_last) text_add(&editor->replacement, ", ");
}

/* New top-level keys go above what is asked of the game, and above the comments that lead to that. */
static bool find_questions(const Editor *editor, size_t *at) {
    static const char *const QUESTIONS[] = {"sweep", "targets", "tune", "require"};
    for (size_t i = 1; i < editor->root->count; i++) {
        const Node *key = editor->root->keys[i];
        if (key->is_shared || name_find(key->text, QUESTIONS, COUNT_OF(QUESTIONS)) < 0) continue;
        *at = line_start(editor->text, key->place.begin);
        while (*at > 0 && editor->text[line_start(editor->text, *at - 1)] == '#')
            *at = line_start(editor->text, *at - 1);
        return true;
    }
    return false;
}

static void insert_line(Editor *editor, const Node *map, const char *key, const Node *value) {
    const char *text = editor->text;
    Text *out = &editor->replacement;
    size_t at = map->place.end - 1;
    int indent = map->place.column - 1;
    bool leads_section = map == editor->root && find_questions(editor, &at);
    if (!leads_section) {
        at += strcspn(text + at, "\n");
        if (text[at])
            at++;
        else
            text_add_char(out, '\n');
    }
    editor->begin = editor->end = at;
    text_printf(out, "%*s", indent, "");
    if (map == editor->root && value->kind == NODE_MAP && value->count == 1) {
        text_printf(out, "%s:\n%*s", key, indent + INDENT, "");
        key = value->keys[0]->text;
        value = value->items[0];
    }
    add_key(editor, key);
    add_value(editor, value);
    text_add(out, leads_section && at > 1 && text[at - 2] == '\n' ? "\n\n" : "\n");
}

static void insert(Editor *editor, const Node *map, const char *key, const Node *value) {
    (is_bracketed(editor, map) ? insert_in_brackets : insert_line)(editor, map, key, value);
}

/* What follows `key` and a dot in `path`, or NULL. */
static const char *path_after(Arena *arena, const char *path, const char *key) {
    const char *prefix = name_canonical(arena, key);
    size_t length = strlen(prefix);
    return strncmp(path, prefix, length) == 0 && path[length] == '.' ? path + length + 1 : NULL;
}

static Spot locate(Arena *arena, const Node *map, const char *path) {
    Spot best = {map, tree_find_key(map, path), path};
    for (size_t i = 0; i < map->count && best.index < 0; i++) {
        const char *rest = path_after(arena, path, map->keys[i]->text);
        if (!rest || map->items[i]->kind != NODE_MAP) continue;
        Spot inner = locate(arena, map->items[i], rest);
        if (inner.index >= 0 || (!inner.map->is_shared && strlen(inner.rest) < strlen(best.rest)))
            best = inner;
    }
    return best;
}

/* A path with no map of its own yet opens one for its section, where the section takes any path. */
static void add_path(Editor *editor, Spot spot, const char *path, const Node *value, bool is_side) {
    const Node *root = editor->root;
    const char *section = arena_text(editor->arena, path, strcspn(path, "."));
    const char *rest = path_after(editor->arena, path, section);
    if (spot.map != root && spot.map != node_get(root, "roster")) {
        insert(editor, spot.map, spot.rest, value);
        return;
    }
    int index = tree_find_key(root, section);
    if (!rest || !(is_side || strcmp(section, "rules") == 0) || !tree_is_empty(node_get(root, section))) {
        insert(editor, root, path, value);
        return;
    }
    Node *map = node_new(editor->arena, NODE_MAP, root->place);
    tree_put(editor->arena, map, rest, node_copy(editor->arena, value));
    if (index >= 0)
        replace_value(editor, root, (size_t)index, map);
    else
        insert(editor, root, section, map);
}

static bool plan_edit(Editor *editor, const char *path, const Node *value, bool at_top, Error *error) {
    const Node *root = editor->root;
    bool is_side =
        path_after(editor->arena, path, SIDE_KEYS[0]) || path_after(editor->arena, path, SIDE_KEYS[1]);
    Spot spot = locate(editor->arena, root, path);
    const Node *key = spot.index < 0 ? NULL : spot.map->keys[spot.index];
    const Node *old = key ? spot.map->items[spot.index] : NULL;
    bool is_own = key && !key->is_shared && (!old->is_shared || is_alias(spot.map, (size_t)spot.index));
    bool is_merged = key && key->is_shared && !spot.map->is_shared;
    if (is_side && !node_get(root, path) && (at_top || (key && !is_own && !is_merged)))
        insert(editor, root, path, value);
    else if (!key)
        add_path(editor, spot, path, value, is_side);
    else if (is_own)
        replace_value(editor, spot.map, (size_t)spot.index, value);
    else if (is_merged)
        insert(editor, spot.map, spot.rest, value);
    else
        return place_error(error, old->place,
                           "cannot change %s alone, since an alias (*) repeats this value; write it out "
                           "where it is repeated",
                           path);
    return true;
}

const Source *edit_set(Arena *arena, const Source *source, const char *path, const Node *value, bool at_top,
                       Error *error) {
    Editor editor = {arena, source->text, yaml_read(arena, source, error)};
    if (!editor.root) return NULL;
    editor.is_json =
        is_bracketed(&editor, editor.root) && editor.root->count && editor.root->keys[0]->is_quoted;
    const Source *edited = NULL;
    if (plan_edit(&editor, path, value, at_top, error)) {
        Source changed = {source->name,
                          arena_printf(arena, "%.*s%s%s", (int)editor.begin, source->text,
                                       text_string(&editor.replacement), source->text + editor.end)};
        edited = arena_copy(arena, &changed, 1, sizeof changed);
    }
    text_free(&editor.replacement);
    return edited;
}
