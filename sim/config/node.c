#include "config/node.h"

#include "base/names.h"

#include <string.h>

Node *node_new(Arena *arena, NodeKind kind, Place place) {
    Node *node = arena_alloc(arena, 1, sizeof *node);
    *node = (Node){.kind = kind, .place = place, .text = ""};
    return node;
}

Node *node_scalar(Arena *arena, const char *text, Place place) {
    Node *node = node_new(arena, NODE_SCALAR, place);
    node->text = arena_text(arena, text, strlen(text));
    return node;
}

static size_t find_key(const Node *map, const char *key) {
    size_t index = 0;
    while (index < map->count && !name_equal(map->keys[index]->text, key)) index++;
    return index;
}

Node *node_get(const Node *map, const char *key) {
    if (!map || map->kind != NODE_MAP) return NULL;
    size_t index = find_key(map, key);
    return index < map->count ? map->items[index] : NULL;
}

static Node **with_room(Arena *arena, Node *const *nodes, size_t count) {
    size_t room = 1;
    while (room <= count) room *= 2;
    Node **roomy = arena_alloc(arena, room, sizeof *roomy);
    return count ? memcpy(roomy, nodes, count * sizeof *roomy) : roomy;
}

void node_append(Arena *arena, Node *list, Node *item) {
    if (list->items != list->grown || (list->count & (list->count - 1)) == 0) {
        list->items = list->grown = with_room(arena, list->items, list->count);
        if (list->kind == NODE_MAP) list->keys = with_room(arena, list->keys, list->count);
    }
    list->items[list->count++] = item;
}

void node_add(Arena *arena, Node *map, Node *key, Node *value) {
    node_append(arena, map, value);
    map->keys[map->count - 1] = key;
}

void node_put(Arena *arena, Node *map, Node *key, Node *value) {
    size_t index = find_key(map, key->text);
    if (index == map->count) {
        node_add(arena, map, key, value);
        return;
    }
    map->keys[index] = key;
    map->items[index] = value;
}

void node_remove(Node *map, const char *key) {
    if (!map || map->kind != NODE_MAP) return;
    size_t index = find_key(map, key);
    if (index == map->count) return;
    size_t bytes = (--map->count - index) * sizeof(Node *);
    memmove(map->keys + index, map->keys + index + 1, bytes);
    memmove(map->items + index, map->items + index + 1, bytes);
}

static Node **copy_all(Arena *arena, Node *const *nodes, size_t count) {
    if (!nodes) return NULL;
    Node **copies = arena_alloc(arena, count, sizeof *copies);
    for (size_t i = 0; i < count; i++) copies[i] = node_copy(arena, nodes[i]);
    return copies;
}

Node *node_copy(Arena *arena, const Node *node) {
    Node *copy = arena_copy(arena, node, 1, sizeof *node);
    copy->items = copy_all(arena, node->items, node->count);
    copy->keys = copy_all(arena, node->keys, node->count);
    copy->grown = NULL;
    return copy;
}

bool node_check_keys(const Node *map, const char *what, const char *const *keys, size_t key_count,
                     Error *error) {
    for (size_t i = 0; map && map->kind == NODE_MAP && i < map->count; i++)
        if (name_find(map->keys[i]->text, keys, key_count) < 0)
            return place_unknown(error, map->keys[i]->place, what, map->keys[i]->text, keys, key_count);
    return true;
}
