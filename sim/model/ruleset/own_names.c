#include "model/ruleset/own_names.h"

#include "base/names.h"
#include "model/ruleset/ruleset.h"
#include "model/ruleset/source.h"
#include "model/tree.h"

#include <ctype.h>
#include <string.h>

/* Names clash only within a sort: `range`, `weapon.range` and `now.range` are three things. */
typedef enum { SORT_VALUE, SORT_GAUGE, SORT_OUTCOME, SORT_FIELD } Sort;

/* The sections that declare each sort. These lists end with NULL. */
static const char *const HOMES[][5] = {[SORT_VALUE] = {"stats", "derived", "rules", "tables"},
                                       [SORT_GAUGE] = {"counters", "statuses", "layers"},
                                       [SORT_OUTCOME] = {"outcomes"},
                                       [SORT_FIELD] = {"fields"}};
static const char *const PROSE_KEYS[] = {"title",  "name",  "family", "extends", "rulings", "about",
                                         "ruling", "words", "kind",   "choices", "on",      NULL};
static const char *const BEFORE_VALUES[] = {"",      "self",  "target",  "attacker", "defender",
                                            "rules", "stats", "derived", NULL};
static const char *const BEFORE_GAUGES[] = {"now", "full", NULL};
static const char *const NAMING_A_STATUS[] = {"apply", "remove", NULL};
static const char *const KEYED_BY_STATS[] = {"changes", "attack", "priority", NULL};
static const char *const KEYED_BY_COUNTERS[] = {"cost", "add", "set", NULL};

typedef struct {
    Arena *arena;
    Node *base;
    Sort sort;
    const char *home, *table; /* the table is a field's, and `attack` for an outcome */
    const char *name, *new_name;
} Gain;

static bool is_among(const char *word, const char *const *words) {
    while (*words && !name_equal(word, *words)) words++;
    return *words;
}

static Node *table_of(const Gain *gain, const Node *tree) {
    if (gain->sort == SORT_OUTCOME) return node_get(tree, gain->table);
    Node *table = node_get(node_get(tree, "tables"), gain->table);
    return table ? table : node_get(node_get(tree, "rules"), gain->table);
}

static Node *section_of(const Gain *gain, const Node *tree, const char *home) {
    return node_get(gain->table ? table_of(gain, tree) : tree, home);
}

/* What stands at a path, or under it, in nested keys or in ones that have dots. */
static const Node *find_path(Arena *arena, const Node *map, const char *path) {
    for (size_t i = 0; map && map->kind == NODE_MAP && i < map->count; i++) {
        const char *key = name_canonical(arena, map->keys[i]->text);
        size_t length = strlen(key), shared = length < strlen(path) ? length : strlen(path);
        if (strncmp(key, path, shared) != 0) continue;
        if (!path[shared] && !key[shared]) return map->items[i];
        if (!path[shared] && key[shared] == '.') return map;
        const Node *found = path[shared] == '.' ? find_path(arena, map->items[i], path + shared + 1) : NULL;
        if (found) return found;
    }
    return NULL;
}

/* `rules` may reach into a section too. */
static const Node *find_declared(const Gain *gain, const Node *tree, const char *home, const char *name) {
    const Node *found = node_get(section_of(gain, tree, home), name);
    if (found) return found;
    const char *section = gain->table ? arena_printf(gain->arena, "%s.%s", gain->table, home) : home;
    const char *path =
        strcmp(section, "rules") == 0 ? name : arena_printf(gain->arena, "%s.%s", section, name);
    return find_path(gain->arena, node_get(tree, "rules"), path);
}

/* Whether the name is the gain's where it follows `owner` and a dot, or stands alone under `key`. */
static bool means_gain(const Gain *gain, const char *owner, const char *key) {
    if (gain->sort == SORT_VALUE) return is_among(owner, BEFORE_VALUES) && !is_among(key, NAMING_A_STATUS);
    if (gain->sort == SORT_OUTCOME) return !*owner;
    if (gain->sort == SORT_GAUGE)
        return is_among(*owner ? owner : key, *owner ? BEFORE_GAUGES : NAMING_A_STATUS);
    if (!*owner) return name_equal(key, FIELD_SOURCE_KEY);
    const Node *held = node_get(node_get(node_get(gain->base, "stats"), owner), "table");
    return name_equal(held ? held->text : owner, gain->table) || node_get(table_of(gain, gain->base), owner);
}

static size_t word_length(const char *at) {
    size_t length = 0;
    while (isalnum((unsigned char)at[length]) || at[length] == '_' || at[length] & 0x80) length++;
    return length;
}

static void rewrite_formula(Gain *gain, Node *formula, const char *key) {
    Text text = {0};
    const char *owner = "";
    for (const char *at = formula->text; *at;) {
        size_t length = word_length(at);
        const char *word = arena_text(gain->arena, at, length ? length : 1);
        at += strlen(word);
        bool is_use = name_equal(word, gain->name) && *at != '(' && means_gain(gain, owner, key);
        text_add(&text, is_use ? gain->new_name : word);
        if (*word != '.') owner = length ? word : "";
    }
    formula->text = arena_text(gain->arena, text_string(&text), text.length);
    text_free(&text);
}

static void rename_key(const Gain *gain, Node *map) {
    int index = tree_find_key(map, gain->name);
    if (index >= 0) map->keys[index] = node_scalar(gain->arena, gain->new_name, map->keys[index]->place);
}

/* In abilities and the like, the keys of some maps are names too. */
static void rewrite(Gain *gain, Node *node, const char *key, bool is_in_fight) {
    if (is_among(key, PROSE_KEYS)) return;
    if (tree_mentions(node->kind == NODE_SCALAR ? node : NULL, gain->name)) rewrite_formula(gain, node, key);
    if (is_in_fight && !gain->table &&
        is_among(key, gain->sort == SORT_VALUE ? KEYED_BY_STATS : KEYED_BY_COUNTERS))
        rename_key(gain, node);
    if (gain->sort == SORT_FIELD && name_equal(key, FIELD_IDLE_KEY)) rename_key(gain, node);
    for (size_t i = 0; i < node->count; i++) {
        const char *inner = node->kind == NODE_MAP ? node->keys[i]->text : key;
        rewrite(gain, node->items[i], inner, is_in_fight || fight_has_section(inner));
    }
}

static void give_way(Gain *gain) {
    rewrite(gain, gain->base, "", false);
    const Node *table = gain->table ? table_of(gain, gain->base) : NULL;
    for (size_t i = 0; i < tree_count(table); i++) rename_key(gain, table->items[i]);
    for (const char *const *home = HOMES[gain->sort]; !table && *home; home++)
        rename_key(gain, node_get(gain->base, *home));
    ruleset_add_ruling(
        gain->arena, gain->base,
        arena_printf(gain->arena,
                     "This ruleset has a `%s` of its own, so the built-in ruleset's is called `%s`.",
                     gain->name, gain->new_name));
}

/* Release 1 took any such line for a new name, whatever it holds and whether or not anything reads it. */
static bool is_declared(const Gain *gain, const Node *own) {
    for (const char *const *home = HOMES[gain->sort]; *home; home++)
        if (find_declared(gain, own, *home, gain->name)) return true;
    return false;
}

/* In the built-in's own section, the name just gets another default. */
static bool is_elsewhere(const Gain *gain, const Node *own) {
    for (const char *const *home = HOMES[gain->sort]; *home; home++) {
        const Node *found = find_declared(gain, own, *home, gain->name);
        if (!found) continue;
        bool is_path_into_table = found->kind == NODE_MAP && strcmp(*home, "rules") == 0 &&
                                  find_declared(gain, gain->base, "tables", gain->name);
        if (!is_path_into_table && !find_declared(gain, gain->base, *home, gain->name)) return true;
    }
    return false;
}

static bool has_made_way(const Gain *gain, const Node *folded) {
    return find_declared(gain, folded, gain->home, gain->new_name);
}

typedef struct {
    const Node *first, *today; /* the built-in in release 1, and now */
    const Node *other;
    bool (*must_yield)(const Gain *gain, const Node *other);
} Search;

static void search_home(const Search *search, Gain gain) {
    const Node *section = section_of(&gain, search->today, gain.home);
    for (size_t i = 0; i < tree_count(section); i++) {
        gain.name = section->keys[i]->text;
        gain.new_name = arena_printf(gain.arena, "%s%s", MADE_WAY, gain.name);
        bool is_gained =
            find_declared(&gain, gain.base, gain.home, gain.name) && !has_made_way(&gain, gain.base);
        for (const char *const *home = HOMES[gain.sort]; *home; home++)
            is_gained &= !find_declared(&gain, search->first, *home, gain.name);
        if (is_gained && search->must_yield(&gain, search->other)) give_way(&gain);
    }
}

static void search_gains(Arena *arena, Node *base, Search search) {
    const Node *family = node_get(base, "family");
    if (!family || !ruleset_has_grown(arena, family->text)) return;
    search.first = ruleset_read_edition(arena, "release-1", family->text);
    search.today = search.first ? ruleset_read_edition(arena, "rulesets", family->text) : NULL;
    if (!search.today) return;
    for (Sort sort = SORT_VALUE; sort < SORT_OUTCOME; sort++)
        for (const char *const *home = HOMES[sort]; *home; home++)
            search_home(&search, (Gain){.arena = arena, .base = base, .sort = sort, .home = *home});
    Gain outcome = {.arena = arena, .base = base, .sort = SORT_OUTCOME, .table = "attack"};
    outcome.home = HOMES[SORT_OUTCOME][0];
    search_home(&search, outcome);
    const Node *tables = node_get(search.first, "tables");
    Gain field = {.arena = arena, .base = base, .sort = SORT_FIELD, .home = HOMES[SORT_FIELD][0]};
    for (size_t i = 0; i < tree_count(tables); i++) {
        field.table = tables->keys[i]->text;
        search_home(&search, field);
    }
}

void own_names_make_way(Arena *arena, Node *base, const Node *own, bool may_be_old) {
    search_gains(arena, base, (Search){.other = own, .must_yield = may_be_old ? is_declared : is_elsewhere});
}

static bool has_key_that_made_way(const Node *node) {
    for (size_t i = 0; i < node->count; i++)
        if ((node->kind == NODE_MAP && strstr(node->keys[i]->text, MADE_WAY)) ||
            has_key_that_made_way(node->items[i]))
            return true;
    return false;
}

void own_names_follow(Arena *arena, Node *built_in, const Node *folded) {
    if (!has_key_that_made_way(folded)) return; /* nearly always, and the search reads two rulesets */
    search_gains(arena, built_in, (Search){.other = folded, .must_yield = has_made_way});
}
