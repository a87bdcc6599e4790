#include "model/ruleset/source.h"

#include "base/embedded.h"
#include "base/files.h"
#include "base/names.h"
#include "config/read.h"
#include "model/bounds.h"
#include "model/ruleset/own_names.h"
#include "model/ruleset/removed_names.h"
#include "model/tree.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char BUILT_IN_FOLDER[] = "configs/rulesets/", BUILT_IN_PREFIX[] = "built-in ";

/* The keys before `rules` are about the file. The rest can also be reached as paths under `rules`. */
static const char *const KEYS[] = {
    "format",      "name",     "title",  "extends",    "family",        "time_unit",   "damage_types",
    "action_stat", "rulings",  "tables", "rules",      "round_seconds", "damage_step", "stats",
    "derived",     "attack",   "layers", "conditions", "words",         "counters",    "statuses",
    "abilities",   "triggers", "feats",  "turn_order", "priority"};

const char *const DECLARATION_KEYS[DECLARATION_KEY_COUNT] = {"default", "kind",  "min",   "max",
                                                             "choices", "table", "about", "ruling"};

typedef struct {
    Arena *arena;
    const char *chain[MAX_EXTENDS]; /* the real paths, or built-in names, of the rulesets being read */
    const char *shown[MAX_EXTENDS];
    size_t depth;
    bool has_met_built_in, takes_first_edition;
    bool has_met_later_keys; /* outside the built-ins */
    Error *error;
} Loader;

const char *const *ruleset_built_in_names(Arena *arena, size_t *count) {
    size_t files = 0;
    while (EMBEDDED_FILES[files].path) files++;
    const char **names = arena_alloc(arena, files, sizeof *names);
    *count = 0;
    for (size_t i = 0; i < files; i++)
        if (strncmp(EMBEDDED_FILES[i].path, BUILT_IN_FOLDER, strlen(BUILT_IN_FOLDER)) == 0)
            names[(*count)++] = path_stem(arena, EMBEDDED_FILES[i].path);
    return names;
}

const char *ruleset_built_in_named(Arena *arena, const Node *named) {
    size_t count = 0;
    const char *const *names = ruleset_built_in_names(arena, &count);
    int index = name_find(named->text, names, count);
    if (index < 0) return NULL;
    if (embedded_text(arena_printf(arena, "configs/release-1/%s.yaml", names[index]))) return names[index];
    struct stat file; /* release 1 took a later built-in's name for a file's */
    bool is_file =
        stat(tree_file_path(arena, named), &file) == 0 && S_ISREG(file.st_mode) && file.st_size > 0;
    return is_file ? NULL : names[index];
}

bool ruleset_has_grown(Arena *arena, const char *name) {
    name = name_canonical(arena, name);
    const char *first = embedded_text(arena_printf(arena, "configs/release-1/%s.yaml", name));
    const char *today = embedded_text(arena_printf(arena, "%s%s.yaml", BUILT_IN_FOLDER, name));
    if (!first || !today) return false;
    const char *family = strstr(today, "\nfamily:"); /* this line alone is no growth */
    if (!family) return true;
    size_t before = (size_t)(family - today);
    return strncmp(first, today, before) != 0 ||
           strcmp(first + before, family + 1 + strcspn(family + 1, "\n")) != 0;
}

const Node *ruleset_read_edition(Arena *arena, const char *folder, const char *name) {
    const char *path = arena_printf(arena, "configs/%s/%s.yaml", folder, name_canonical(arena, name));
    const Source source = {path, embedded_text(path)};
    return source.text ? yaml_read(arena, arena_copy(arena, &source, 1, sizeof source), &(Error){0}) : NULL;
}

bool ruleset_declares(const Node *tree, const char *name) {
    static const char *const HOMES[] = {"stats", "derived", "rules", "tables"};
    for (size_t i = 0; i < COUNT_OF(HOMES); i++)
        if (node_get(node_get(tree, HOMES[i]), name)) return true;
    return false;
}

void ruleset_add_ruling(Arena *arena, Node *tree, const char *sentence) {
    Node *rulings = node_get(tree, "rulings");
    if (!rulings) {
        rulings = node_new(arena, NODE_LIST, tree->place);
        tree_put(arena, tree, "rulings", rulings);
    }
    if (rulings->kind == NODE_LIST) node_append(arena, rulings, node_scalar(arena, sentence, rulings->place));
}

bool place_is_built_in(Place place) {
    return place.source && strncmp(place.source->name, BUILT_IN_PREFIX, strlen(BUILT_IN_PREFIX)) == 0;
}

bool ruleset_is_declaration(const Node *node) {
    for (size_t i = 0; i < DECLARATION_KEY_COUNT; i++)
        if (node_get(node, DECLARATION_KEYS[i])) return true;
    return false;
}

static void merge_map(Arena *arena, Node *base, const Node *changes, bool holds_values);

/* A bare value changes a declaration's default, and keeps its bounds and choices. */
static Node *merge_declaration(Arena *arena, Node *old, Node *new) {
    bool is_bare = new->kind == NODE_SCALAR;
    bool joins = old->kind == NODE_MAP ? is_bare && ruleset_is_declaration(old)
                                       : ruleset_is_declaration(new) || (is_bare && old->kind == NODE_LIST);
    if (!joins) return new;
    Node *both = old->kind == NODE_MAP ? old : node_new(arena, NODE_MAP, old->place);
    if (both != old) tree_put(arena, both, old->kind == NODE_LIST ? "choices" : "default", old);
    if (is_bare)
        tree_put(arena, both, "default", new);
    else
        merge_map(arena, both, new, false);
    return both;
}

/* An empty value removes what it meets. */
static void merge_key(Arena *arena, Node *base, Node *key, Node *value, bool holds_values) {
    Node *old = node_get(base, key->text);
    bool is_table_fields = name_equal(key->text, "fields");
    if (old && value->kind == NODE_EMPTY)
        node_remove(base, key->text);
    else if (old && old->kind == NODE_MAP && value->kind == NODE_MAP)
        merge_map(arena, old, value, is_table_fields || (holds_values && !ruleset_is_declaration(old)));
    else
        node_put(arena, base, key,
                 holds_values && !tree_is_empty(old) ? merge_declaration(arena, old, value) : value);
}

static void merge_map(Arena *arena, Node *base, const Node *changes, bool holds_values) {
    for (size_t i = 0; i < changes->count; i++)
        merge_key(arena, base, changes->keys[i], changes->items[i], holds_values);
}

static void merge_section(Arena *arena, Node *base, Node *key, Node *value) {
    Node *old = node_get(base, key->text);
    if (fight_has_section(key->text)) {
        fight_merge_section(arena, base, key, value, false);
        return;
    }
    if (name_equal(key->text, "rulings") && old && old->kind == NODE_LIST && value->kind == NODE_LIST) {
        for (size_t i = 0; i < value->count; i++) node_append(arena, old, value->items[i]);
        return;
    }
    bool is_number = name_equal(key->text, "round_seconds") || name_equal(key->text, "damage_step");
    merge_key(arena, base, key, value, is_number || name_equal(key->text, "stats"));
}

/* Turns `a.b.c: value` into the key `a` and the value `{b: {c: value}}`. */
static void nest_dotted(Arena *arena, Node **key, Node **value) {
    enum { MOST_PARTS = 16 };
    const Node *whole = *key;
    char *text = arena_printf(arena, "%s", whole->text);
    char *dot = strrchr(text, '.');
    for (int parts = 1; dot && parts < MOST_PARTS; parts++, dot = strrchr(text, '.')) {
        Place place = node_place_at(whole, (size_t)(dot + 1 - text));
        Node *map = node_new(arena, NODE_MAP, place);
        node_put(arena, map, node_scalar(arena, dot + 1, place), *value);
        *value = map;
        *dot = '\0';
    }
    *key = node_scalar(arena, text, whole->place);
}

/* A rule or table may be called `feats` or `priority` too, and is meant unless there is only the section. */
static bool means_fight_section(const Node *base, const char *key) {
    return fight_has_section(key) && node_get(base, key) && !node_get(node_get(base, "rules"), key) &&
           !node_get(node_get(base, "tables"), key);
}

/* Whether it names only what the section holds. Anything else under `rules` was a new rule in release 1. */
static bool reaches_into(const Node *base, const char *key, const Node *value) {
    bool holds_maps = !name_equal(key, "counters");
    for (size_t i = 0; value->kind == NODE_MAP && i < value->count; i++)
        if (!node_get(node_get(base, key), value->keys[i]->text) ||
            (holds_maps && value->items[i]->kind != NODE_MAP))
            return false;
    return value->kind == NODE_MAP;
}

/* As in a scenario, `rules` may reach into the tables and the other sections. */
static void merge_rules(Arena *arena, Node *base, const Node *rules, bool may_be_old) {
    int first_section = name_find("rules", KEYS, COUNT_OF(KEYS)) + 1;
    for (size_t i = 0; i < tree_count(rules); i++) {
        Node *key = rules->keys[i], *value = rules->items[i], *tables = node_get(base, "tables");
        nest_dotted(arena, &key, &value);
        if (means_fight_section(base, key->text) && (!may_be_old || reaches_into(base, key->text, value)))
            fight_merge_section(arena, base, key, value, true);
        else if (name_find(key->text, KEYS, COUNT_OF(KEYS)) >= first_section && !fight_has_section(key->text))
            merge_section(arena, base, key, value);
        else if (node_get(tables, key->text))
            merge_key(arena, tables, key, value, false);
        else
            merge_key(arena, tree_open_map(arena, base, "rules", rules->place), key, value, true);
    }
}

static Node *load_named(Loader *loader, Node *named, RulesetSource *source);

static bool check_family(Loader *loader, const Node *family) {
    size_t count = 0;
    if (tree_is_empty(family)) return true;
    const char *const *names = ruleset_built_in_names(loader->arena, &count);
    return name_find(family->text, names, count) >= 0 ||
           place_unknown(loader->error, family->place, "built-in ruleset", family->text, names, count);
}

/* Release 1 refused these keys. */
static bool has_later_keys(const Node *ruleset) {
    return node_get(ruleset, "family") || fight_has_any_section(ruleset);
}

static Node *fold(Loader *loader, Node *own) {
    Arena *arena = loader->arena;
    if (own->kind != NODE_MAP) {
        place_report(loader->error, own->place,
                     "a ruleset is a map with keys such as stats, attack and layers; `killtime new ruleset` "
                     "writes one");
        return NULL;
    }
    const Node *named = node_get(own, "ruleset");
    if (named) {
        place_report(loader->error, named->place,
                     "this is a scenario, not a ruleset; give the ruleset that it names. A ruleset builds on "
                     "another with `extends`");
        return NULL;
    }
    Node *extends = node_get(own, "extends"), *rules = node_get(own, "rules");
    if (!tree_check_format(arena, own, loader->error) ||
        !node_check_keys(own, "ruleset key", KEYS, COUNT_OF(KEYS), loader->error) ||
        !check_family(loader, node_get(own, "family")) ||
        !tree_expect_map(rules, "rules", "{critical_multiplier: 2}", loader->error))
        return NULL;
    Node *tree =
        extends ? load_named(loader, extends, &(RulesetSource){0}) : node_new(arena, NODE_MAP, own->place);
    if (!tree) return NULL;
    bool may_be_old = loader->has_met_built_in && !has_later_keys(own);
    own_names_make_way(arena, tree, own, may_be_old);
    loader->has_met_later_keys |= has_later_keys(own) && !place_is_built_in(own->place);
    tree->place = own->place;
    node_remove(tree, "name");
    node_remove(tree, "title");
    for (size_t i = 0; i < own->count; i++) {
        if (own->items[i] == rules)
            tree_open_map(arena, tree, "rules", rules->place); /* holds its place in the order */
        else if (own->items[i] != extends)
            merge_section(arena, tree, own->keys[i], own->items[i]);
    }
    merge_rules(arena, tree, rules, may_be_old && !loader->has_met_later_keys);
    return tree;
}

static bool enter(Loader *loader, const char *identity, const char *shown, Place place) {
    for (size_t i = 0; i < loader->depth; i++) {
        if (strcmp(loader->chain[i], identity) != 0) continue;
        Text chain = {0};
        for (size_t link = i; link < loader->depth; link++)
            text_printf(&chain, "%s -> ", loader->shown[link]);
        place_report(loader->error, place, "the ruleset extends itself: %.900s%s", text_string(&chain),
                     shown);
        text_free(&chain);
        return false;
    }
    if (loader->depth == MAX_EXTENDS)
        return place_error(loader->error, place, "rulesets extend each other more than %d deep", MAX_EXTENDS);
    loader->shown[loader->depth] = shown;
    loader->chain[loader->depth++] = identity;
    return true;
}

static const Source *find_source(Loader *loader, const Node *named, RulesetSource *source) {
    Arena *arena = loader->arena;
    size_t count = 0;
    const char *const *names = ruleset_built_in_names(arena, &count);
    const char *name = ruleset_built_in_named(arena, named);
    if (name) {
        bool is_first = loader->takes_first_edition && ruleset_has_grown(arena, name);
        const char *folder = is_first ? "configs/release-1/" : BUILT_IN_FOLDER;
        loader->has_met_built_in = true;
        Source text = {arena_printf(arena, "%s%s.yaml", BUILT_IN_PREFIX, name),
                       embedded_text(arena_printf(arena, "%s%s.yaml", folder, name))};
        *source = (RulesetSource){.name = name, .text = text.text, .is_built_in = true};
        return enter(loader, name, name, named->place) ? arena_copy(arena, &text, 1, sizeof text) : NULL;
    }
    const char *path = tree_file_path(arena, named);
    if (!strpbrk(named->text, "./") && !file_exists(path)) {
        if (file_exists(arena_printf(arena, "%s.yaml", path)))
            place_report(loader->error, named->place, "unknown ruleset '%s'; did you mean '%s.yaml'?",
                         named->text, named->text);
        else
            place_unknown(loader->error, named->place, "ruleset", named->text, names, count);
        return NULL;
    }
    char *real_path = realpath(path, NULL);
    const char *identity = arena_printf(arena, "%s", real_path ? real_path : path);
    free(real_path);
    source->name = path_stem(arena, path);
    return enter(loader, identity, path, named->place)
               ? source_read(arena, path, &named->place, loader->error)
               : NULL;
}

static Node *load_named(Loader *loader, Node *named, RulesetSource *source) {
    if (named->kind != NODE_SCALAR || !*named->text) {
        place_report(loader->error, named->place,
                     "expected a built-in ruleset's name, or the path of a ruleset file");
        return NULL;
    }
    const Source *text = find_source(loader, named, source);
    Node *own = text ? yaml_read(loader->arena, text, loader->error) : NULL;
    return own ? fold(loader, own) : NULL;
}

static Node *load_stand_in(Loader *loader, const Node *named, const char *text, RulesetSource *source) {
    const Node *name = node_get(named, "name");
    if (named && named->kind == NODE_SCALAR) source->name = path_stem(loader->arena, named->text);
    if (name && name->kind == NODE_SCALAR) source->name = name->text;
    const Source *decoded = source_decode(loader->arena, "ruleset", text, strlen(text), loader->error);
    Node *own = decoded ? yaml_read(loader->arena, decoded, loader->error) : NULL;
    const char *built_in =
        embedded_text(arena_printf(loader->arena, "%s%s.yaml", BUILT_IN_FOLDER, source->name));
    source->is_built_in = built_in && strcmp(built_in, text) == 0;
    source->text = built_in;
    return own ? fold(loader, own) : NULL;
}

void ruleset_source_add_sections(Arena *arena, RulesetSource *source, const Node *scenario) {
    for (size_t i = 0; i < scenario->count; i++) {
        Node *key = scenario->keys[i];
        bool is_values = name_equal(key->text, "stats") || name_equal(key->text, "derived");
        if (is_values ? !tree_is_empty(scenario->items[i]) : fight_has_section(key->text))
            merge_section(arena, source->tree, key, node_copy(arena, scenario->items[i]));
    }
}

static Node *load_tree(Loader *loader, const Node *named, const char *text, RulesetSource *source) {
    if (text) return load_stand_in(loader, named, text, source);
    Node *own = node_copy(loader->arena, named); /* folding changes it, and it may be folded twice */
    return own->kind == NODE_MAP ? fold(loader, own) : load_named(loader, own, source);
}

static Node *load_over_fitting_edition(Arena *arena, const Node *named, const char *text,
                                       RulesetSource *source, Error *error) {
    Loader today = {.arena = arena, .error = error};
    Node *tree = load_tree(&today, named, text, source);
    if (!tree || source->is_built_in || !today.has_met_built_in) return tree;
    const Node *removed = removed_names_find(arena, tree);
    const char *taken = removed && !today.has_met_later_keys ? fight_word_taken(tree) : NULL;
    if (!taken && tree_count(removed) == 0) return tree;
    Loader first = {.arena = arena, .error = &(Error){0}, .takes_first_edition = true};
    Node *older = load_tree(&first, named, text, &(RulesetSource){.name = source->name});
    const char *needed = older && !taken ? removed_names_needed(removed, tree, older) : NULL;
    if (!older || (!taken && !needed)) return tree;
    const char *family = node_get(tree, "family")->text;
    ruleset_add_ruling(arena, older,
                       arena_printf(arena,
                                    "This ruleset has %s `%s`, %s the additions to `%s` need, so it extends "
                                    "`%s` as it was in release 1.",
                                    taken ? "its own" : "no", taken ? taken : needed,
                                    taken ? "a word that" : "which", family, family));
    return older;
}

bool ruleset_source_load(Arena *arena, Node *named, const char *text, RulesetSource *source, Error *error) {
    *source = (RulesetSource){.name = "custom"};
    Node *tree = load_over_fitting_edition(arena, named, text, source, error);
    if (!tree || !tree_read_text(node_get(tree, "name"), "name", &source->name, error)) return false;
    source->tree = tree;
    if (source->is_built_in) return true;
    tree_put(arena, tree, "name", node_scalar(arena, source->name, tree->place));
    Text written = {0};
    yaml_write(tree, &written);
    source->text = arena_text(arena, text_string(&written), written.length);
    text_free(&written);
    return true;
}
