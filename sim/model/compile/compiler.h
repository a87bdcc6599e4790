/* What the files that compile a cell share. A compiler keeps its memory from one cell to the next. */
#pragma once

#include "model/compile/notices.h"
#include "model/compile/share.h"
#include "model/formula/evaluate.h"
#include "model/model.h"
#include "model/program/assembler.h"
#include "model/program/program.h"

/* One kind of combatant on a side: all that its copies share. Until finish_defence, a layer is known by its
 * id, since which layers remain depends on the attacks that meet them. */
typedef struct Build {
    Actor actor;
    const Member *member;
    int side, count;
    uint16_t build;
    int32_t *ranks; /* by feat */
    kt_layer layers[KT_MAX_LAYERS];
    bool has_layer[KT_MAX_LAYERS], is_met[KT_MAX_LAYERS];
    int vital_layer;
    int32_t effect_count;
    kt_effect effects[KT_MAX_EFFECTS];
    kt_route *routes; /* each that leads through its layers, once */
    size_t route_count, route_capacity;
    kt_combatant combatant; /* without its actions */
} Build;

typedef struct {
    int build_count, member_count;
    Build *builds[MAX_MEMBERS_IN_ALL_WAVES]; /* allocated at first use */
    Build *members[MAX_MEMBERS_IN_ALL_WAVES];
    int32_t waves[MAX_MEMBERS_IN_ALL_WAVES]; /* by member */
    bool is_waves;
} Side;

/* The first member that is of the same build as `member`. */
static inline int side_first_copy(const Side *side, int member) {
    int first = 0;
    while (side->members[first] != side->members[member]) first++;
    return first;
}

struct CellCompiler {
    const Scenario *scenario;
    const ScenarioModel *model;
    const Ruleset *ruleset;
    Evaluator evaluator;
    Arena scratch;      /* the evaluator's */
    Arena *arena;       /* the cell's */
    SharedLists shared; /* the cell's routes and outcomes */
    Assembler code;
    ProgramOptions options;
    Formula axis_values[MAX_AXES];
    Side sides[2];
    Actor acting;         /* a combatant with an action's stats in place of its own */
    bool is_simultaneous; /* once the cell's heading is compiled */
    bool has_left_effect; /* since it was last cleared */
    Notices notices;      /* of the last cell, until the next */
};

/* cell.c. Sets the slots as that cell has them, but for the first `axes_skipped`, and lines up both sides. */
bool compiler_enter_cell(CellCompiler *compiler, uint64_t index, size_t axes_skipped, Error *error);
bool compiler_name_cell(const CellCompiler *compiler, uint64_t index); /* in its error; gives false */
bool compiler_check_stats(CellCompiler *compiler, Actor *actor, int side, const Setting *stats);
const Squad *squad_of(const CellCompiler *compiler, int side);

/* choices.c */
typedef struct {
    const char *what; /* the first thing that a fixed script cannot do, or NULL */
    Place place;
} ScriptNeed;

bool compile_choices(CellCompiler *compiler, const kt_matchup *matchup,
                     ScriptNeed *need);                                             /* with the feats */
const Rotation *priority_of(const CellCompiler *compiler, const Build *build);      /* or NULL */
const Formula *targeting_formula(const CellCompiler *compiler, const Build *build); /* or NULL */

/* gauges.c. A pool's size is in steps. */
bool gauge_size(CellCompiler *compiler, Build *build, Gauge gauge, int index, kt_amount *most);
bool gauge_read(CellCompiler *compiler, const Expr *expr, Actor *whose, Value *value);
FightReader gauge_reader(CellCompiler *compiler);

/* queries.c */
bool first_cell_seed(const Scenario *scenario, uint64_t *seed, Error *error);

/* values.c. A slot's value for one combatant, in the core's terms. One that is live is an error. */
bool read_formula_value(CellCompiler *compiler, Actor *self, const Formula *formula, Value *value);
bool read_value(CellCompiler *compiler, Actor *self, int32_t slot, Value *value);
bool read_index(CellCompiler *compiler, Actor *self, int32_t slot,
                int32_t *index); /* a name, switch or whole */
bool read_amount(CellCompiler *compiler, Actor *self, int32_t slot, kt_amount *steps);
bool read_dice(CellCompiler *compiler, Actor *self, int32_t slot, kt_dice *dice);
bool read_ratio(CellCompiler *compiler, Actor *self, int32_t slot, int64_t scale, kt_ratio *ratio);
bool amount_of(CellCompiler *compiler, int32_t slot, Number points, kt_amount *steps);
bool ratio_of(CellCompiler *compiler, int32_t slot, Number value, int64_t scale, kt_ratio *ratio);

/* For `return compiler_fail(...)` just after reading `slot`. */
#define compiler_fail(compiler, slot, ...)                                                                   \
    (error_set((compiler)->evaluator.error, EXIT_BAD_INPUT, __VA_ARGS__),                                    \
     evaluator_blame(&(compiler)->evaluator, evaluator_formula(&(compiler)->evaluator, slot)),               \
     error_false())

/* defence.c */
bool compile_defence(CellCompiler *compiler, Build *build);
bool compile_route(CellCompiler *compiler, Build *target, kt_route *route); /* for the hit being worked out */
void finish_defence(CellCompiler *compiler, Build *build);

/* The steps left in the condition's pool at the threshold of a condition other than the first. */
bool condition_threshold(CellCompiler *compiler, Build *build, size_t condition, Number *left);

/* attack.c */
const Rotation *rotation_of(const CellCompiler *compiler, const Build *build);
Actor *actor_for_action(CellCompiler *compiler, Build *build, const Action *action); /* until the next call */
bool compile_offence(CellCompiler *compiler, Build *build, int member, kt_combatant *combatant);
bool compile_magazine(CellCompiler *compiler, Actor *striker, kt_action *action); /* and its first shot */
bool find_weapon(CellCompiler *compiler, Actor *striker, int32_t *weapon);
bool compile_turns(CellCompiler *compiler, Build *build, kt_combatant *combatant);

/* magazines.c. `weapons` has each reloading action's value of the ruleset's action_stat. */
enum { NO_WEAPON = -1 };
bool place_magazines(CellCompiler *compiler, const Rotation *rotation, const int32_t *weapons,
                     kt_action *actions);
