/* Every value that has a path, in one flat list: the ruleset's numbers, variables, and the builds' stats.
 * All slots are declared first and parsed afterwards, so a formula may name a value that comes later. */
#pragma once

#include "config/node.h"
#include "model/formula/value.h"

enum { NO_SLOT = -1 };

/* What a slot holds, by its domain's kind. All zero while it has no value. */
typedef union {
    const struct Formula *formula;
    const struct Rotation *rotation;
    const struct Squad *squad;
} Setting;

/* Where a formula stands, which decides what its names mean. */
typedef enum {
    SCOPE_RULES,     /* `attacker.` is whoever strikes, and `defender.` whoever is struck */
    SCOPE_COMBATANT, /* a stat in a scenario: those two are each side's first member */
    SCOPE_SCENARIO   /* likewise, but it belongs to no combatant */
} Scope;

typedef struct LetName {
    const char *name;
    int index; /* in the ruleset's let_names */
    const struct LetName *earlier;
} LetName;

/* The names that only some formulas have. */
typedef struct {
    int changed_stat;    /* whose own name means its value so far, or -1 */
    int status;          /* whose strength `now.strength` is, or -1 */
    const LetName *lets; /* the latest of those under `let` */
} Locals;

#define NO_LOCALS ((Locals){.changed_stat = -1, .status = -1})

typedef struct {
    const char *path; /* in lower snake case, such as rules.armor.heavy.dr */
    Domain domain;
    Scope scope;
    const Node *node;   /* its value as written, or NULL */
    Place place;        /* where it was declared */
    int32_t fallback;   /* the slot that stands in while it has no value, or NO_SLOT */
    const char *about;  /* or NULL */
    const char *ruling; /* the question that it settles, or NULL */
    bool is_given;      /* the scenario or one of its tables wrote `node` */
    bool is_used;       /* a formula names it */
    /* `node` is a default that the program supplies and release 1 did not. It is hashed only if given. */
    bool is_later_default;
    bool is_hidden; /* no formula can name it */
    Setting setting;
    const Locals *locals;   /* or NULL */
    const char *short_path; /* a second path that finds it, or NULL */
} Slot;

/* Start from zero, with an arena. */
typedef struct {
    Arena *arena;
    Slot *items;
    size_t count, capacity;
    int32_t *buckets; /* 1 + a slot's index, by the hash of its path; negated for its short path */
    size_t bucket_count;

    NameSet stats; /* their slots hold the defaults */
    int32_t first_stat;
    const NameSet *damage_types, *outcomes, *layers;
    const struct FightRules *fight; /* NULL where there is no ruleset */
    struct Gains *gains;            /* or NULL */
    const NameSet **name_sets;      /* where a bare name is sought when nothing says what it names */
    size_t name_set_count, name_set_capacity;
    size_t formula_count; /* of those that are not constant */
    size_t formula_bytes; /* of those that are more than a number or a name */
    bool has_powers;      /* some formula uses pow */
    bool has_mended_root; /* as in Evaluator, for the formulas that are constant */
} Slots;

/* Gives its index, or NO_SLOT with an error at its place. Pointers into `items` do not survive this. */
int32_t slots_add(Slots *slots, Slot slot, Error *error);
void slots_add_short_path(Slots *slots, int32_t slot, const char *path); /* unless that is taken */
void slots_add_name_set(Slots *slots, const NameSet *set);
void slots_free(Slots *slots);

int32_t slots_find(const Slots *slots, const char *path);
bool slots_hold_group(const Slots *slots, const char *path); /* whether any path starts with these parts */

/* Sets an error, and gives true, if what was taken for a stat is worked out, or is a table's field. */
bool slots_refuse_as_rule(const Slots *slots, const char *name, Place place, Error *error);

/* As place_unknown, and says where such names are declared if there are none. Gives false. */
bool name_set_unknown(const NameSet *set, const char *name, Place place, Error *error);

/* Says which part of the path is unknown, and what is near it. Gives false. */
bool slots_unknown(const Slots *slots, const char *path, Place place, Error *error);
