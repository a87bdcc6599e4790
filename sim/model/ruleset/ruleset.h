/* A ruleset's structure: which slot holds each of its numbers. docs/rulesets.md describes the file. */
#pragma once

#include "model/ruleset/fight_rules.h"

/* Each of these blocks is a run of slots, in this order. */
enum {
    LAYER_AMOUNT, /* `pool`, `reduce` or `multiply` */
    LAYER_WHEN,
    LAYER_SKIP,
    LAYER_TAKES,
    LAYER_FIRST,
    LAYER_ROUNDING,
    LAYER_WEAR,
    LAYER_ENDS,
    LAYER_SURVIVES_AT_ZERO,
    LAYER_BODY,
    LAYER_REGEN,
    LAYER_REGEN_OVERFLOW,
    LAYER_REGEN_DELAY,
    LAYER_RECHARGE_AFTER,
    LAYER_DISTURBED_BY,
    LAYER_START, /* may have no value: then the pool starts full */
    LAYER_SLOTS
};
enum {
    ACTION_SHOTS,
    ACTION_TARGETS,
    ACTION_FIRST_SHOT_READY,
    ACTION_MAGAZINE,
    ACTION_RELOAD_ROUNDS,
    ACTION_RELOAD_TIME,
    ACTION_PELLETS, /* may have no value: then 1 */
    ACTION_SLOTS
};
enum {
    OUTCOME_DICE,
    OUTCOME_FLAT,
    OUTCOME_TYPE,
    OUTCOME_EFFECT_DAMAGE,
    OUTCOME_EFFECT_ROUNDS,
    OUTCOME_EFFECT_TYPE,
    OUTCOME_CHANCE,
    OUTCOME_SLOTS
};

enum { MAX_LANDING_OUTCOMES = 255, MAX_WORDS = KT_MAX_CONDITIONS };

typedef struct {
    kt_layer_kind kind;
    int32_t slots;
} LayerRule;

/* A word for a state, or for an amount of damage. The first of a list has no threshold. */
typedef struct {
    const char *text; /* as typed */
    int32_t threshold, penalty;
    bool is_strict;     /* the threshold itself still belongs to the word before */
    bool has_multiples; /* as in FATAL x2 */
} WordRule;

typedef struct {
    size_t count;
    WordRule words[MAX_WORDS];
} WordList;

typedef struct {
    const char *title;
    bool reads_in_seconds;
    int32_t round_seconds, damage_step;
    size_t table_count;
    Table *tables;
    int count_stat, rotation_stat;
    int action_stat; /* the one that a bare name in a rotation sets, or -1 */
    int32_t first_rule, rule_count, first_derived, derived_count;

    NameSet types;
    NameSet outcomes; /* those that land, and then `effect` */
    int32_t action_slots, outcome_slots[MAX_LANDING_OUTCOMES];

    NameSet layers, layers_or_none;
    LayerRule layer_rules[KT_MAX_LAYERS];

    NameSet conditions;
    WordList condition_words;
    int condition_layer;
    int32_t condition_full;
    WordList damage_words[KT_MAX_TYPES];

    FightRules fight;

    const Node *rulings; /* a list of those that have no switch, or NULL */
} Ruleset;

extern const NameSet TARGETINGS; /* in the order of kt_targeting */

/* Adds a slot for every value in `tree`, which it completes with defaults. Nothing is parsed yet.
 * `ruleset` must stay where it is. */
bool ruleset_declare(Ruleset *ruleset, Node *tree, Slots *slots, Error *error);

/* The fields of a table in a ruleset's tree: its `fields`, or else its first entry. NULL if it has neither.
 */
const Node *ruleset_table_fields(const Node *table);

/* In a field's declaration: the other field from which its default is worked out. An entry needs one of the
 * two. */
#define FIELD_SOURCE_KEY "or_from"

/* Likewise: another field, and the default at which it leaves this one without effect. */
#define FIELD_IDLE_KEY "idle_while"

void ruleset_table_drop_entries(Arena *arena, Node *table); /* and keeps its fields */
