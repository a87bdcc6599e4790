/* A loaded scenario, as model/ itself sees it: slots that hold formulas, and axes that replace them. */
#pragma once

#include "model/formula/formula.h"
#include "model/ruleset/ruleset.h"
#include "model/scenario.h"

extern const char *const SIDE_KEYS[2];

typedef struct {
    const char *name;
    bool holds;
    int ability;          /* that it uses, or -1 */
    const Setting *stats; /* by stat: those that replace the combatant's own; may be NULL */
} Action;

typedef struct {
    size_t action;
    const Formula *repeat;    /* NULL for once */
    const Formula *condition; /* a priority's `if`, or NULL */
} Turn;

/* Or a priority, whose turns are its entries. */
typedef struct Rotation {
    const Node *node;
    size_t action_count, turn_count;
    const Action *actions;
    const Turn *turns;
} Rotation;

/* An item of a side's list. Its `count` may make several combatants of it. */
typedef struct {
    const Node *node;
    int roster;           /* its entry there, or -1 */
    const Setting *stats; /* by stat: those written in the list itself; may be NULL */
    int wave;             /* from 0 */
} Member;

typedef struct Squad {
    const Node *node;
    size_t count;
    Member *members; /* of all its waves, in order */
    int wave_count;
    bool is_waves; /* written under `waves`, even if there is just one */
} Squad;

/* What an axis does to the slots. */
typedef struct {
    size_t slot_count;
    const int32_t *slots;
    const Setting *settings; /* [values][slot_count]; for a range, just its first value */
    bool is_range, is_labelled;
    Number step;
} AxisPlan;

typedef struct ScenarioModel {
    Arena arena;
    Slots slots;
    Ruleset ruleset;
    const Node *root;

    int32_t first_var, var_count;
    int32_t initiative, targeting, max_rounds, seed;
    int32_t squads[2];            /* the defender's has the path `waves` in a scenario that has those */
    int32_t side_stats[2];        /* the first of each side's slots, by stat, which paths set */
    const Setting *base_stats[2]; /* by stat: a side written as a map; may be NULL */
    NameSet roster;
    int32_t roster_stats;          /* the first of [roster][stat] */
    const uint16_t *roster_builds; /* indexes into build_names, like the next */
    uint16_t unnamed_builds[2];

    AxisPlan axes[MAX_AXES];
    size_t requirement_count;
    const Formula **requirements;
    const char *sheet_warnings; /* or NULL */
    bool may_use_deeds;         /* abilities or triggers, in some cell */
} ScenarioModel;

/* As an axis shows it: `2d6+1`, `rifle, hold x3`, `scout + medic`. */
void setting_write(const ScenarioModel *model, Kind kind, Setting setting, Text *out);
const char *squad_separator(const Squad *squad, size_t member); /* that goes before it */
void member_write(const ScenarioModel *model, const Member *member, Text *out);
