/* What the files that write a script's program share.
 *
 * A fault is told once: it stops the assembler, after which every block is skipped and every formula reads as
 * 0. So these functions give no sign of failure, and the code that calls them reads straight through. */
#pragma once

#include "model/compile/compiler.h"
#include "model/formula/live.h"
#include "model/script/script.h"

enum { NOBODY = -1, ANYONE = -2 };

/* An action sets off triggers, and what those do sets off more, but what those do sets off none. */
enum { DEPTH_OF_ACTION, DEPTH_OF_TRIGGER, DEPTH_OF_LAST_TRIGGER, DEPTHS };

/* A number that is num / den exactly, with den above 0. */
typedef struct {
    Operand num, den;
} Exact;

/* A name under `let`, and those before it. */
typedef struct LetValue {
    int index;
    Value value;
    Exact kept;
    const struct LetValue *earlier;
} LetValue;

/* The rolls of one formula that an area shot's targets share. */
typedef struct {
    uint32_t site;
    int32_t count;
    const Operand *lucks;
} SharedLuck;

/* Where a formula is read. Each part of a program is written with a copy of its own. */
typedef struct {
    int32_t owner, other; /* the latter may be NOBODY */
    bool other_strikes;
    int32_t turn_of; /* whose turn it is: a member, NOBODY, or ANYONE in a routine */
    int depth;
    uint32_t site; /* a hash of the names that lead here, which gives rolls their luck */
    bool fits_everything;

    int32_t deed;
    int status;      /* whose trigger this is, or -1 */
    Operand applier; /* of that status */
    bool is_own_fall, raises_the_fallen;
    bool is_after_hit; /* or otherwise within one shot or step, after which alone the end is judged */

    int32_t replacer;        /* the member whose attack replaces stats */
    const Setting *replaced; /* or NULL */
    int32_t countered;       /* likewise for the attack that this one answers, where both replace stats */
    const Setting *countered_replaced;
    const LetValue *lets;
    const SharedLuck *shared;                    /* or NULL */
    const Value *outcome, *type, *harm, *damage; /* each NULL where it is not known */
    Operand condition;                           /* of the owner as its attack began, or NOWHERE */
} Scene;

/* A formula's value, and what it is that may be done with it. */
typedef struct {
    Value value;
    const Formula *formula;
    const Formula *given; /* the scenario's value that it reads, to be blamed for its faults; or NULL */
    int32_t slot;
    bool is_live;   /* so it is fitted, where a fixed number would have to be right as it stands */
    bool reads_now; /* or rolls dice: so it is no rate */
    bool reads_other;
} Live;

/* Registers whose need, or whose range, shows only as the program is written. It is written again until a
 * pass needs nothing that the one before did not. */
typedef enum {
    KEPT_COUNTER,
    KEPT_RAN_SHORT,
    KEPT_STACKS,
    KEPT_TURNS,
    KEPT_STRENGTH,
    KEPT_APPLIER,
    KEPT_FRESH, /* applied in the bearer's turn that is under way */
    KEPT_USES,
    KEPT_COOLDOWN,
    KEPT_REGEN, /* the part of a step that a changing rate has earned */
    KEPT_WAVE_ROUND,
    /* These are facts alone, with no register. */
    FACT_ENDLESS,
    FACT_READS_STRENGTH,
    FACT_APPLIED_BY,
    FACT_SHARED_ROLLS,
    FACT_REPLACED_STATS
} FactKind;

enum { KEY_WORDS = 9 };

typedef struct {
    uintptr_t key[KEY_WORDS];
    kt_amount most, most_before; /* the latter as this pass began */
    Operand operand;
    const void *data;
    Routine routine;
    bool is_written, may_harm, reads_other;
    unsigned hit_parts_read;
} Entry;

/* Start from zero. Entries stay where they are. */
typedef struct {
    Entry **listed, **table; /* in the order of their making; open addressing */
    size_t count, capacity, size;
} EntryMap;

enum { READS_OUTCOME = 1, READS_TYPE = 2, READS_HARM = 4 };

/* Where a trigger finds the hit that set it off, and a routine its target. */
typedef struct {
    Operand outcome, type, harm, target;
} Handover;

/* A rotation, or one entry of a priority, that has a rate of fire or a magazine or more than one turn. */
typedef struct {
    const Pace *pace;
    Schedule schedule; /* unless it is shared by all trials */
    Inputs inputs;     /* that its rates depend on */
    const Formula *rate;
} Timing;

typedef struct {
    Actor actor;
    Build *build;
    const Rotation *list;
    bool has_priority;
    bool *is_paced;  /* by action: its shots come from a schedule */
    Timing *timings; /* by action for a priority; otherwise one */
    bool *deeds;
    Operand *counters, *stacks, place;
    int64_t most_shots, most_pellets;
    unsigned live_regeneration; /* a bit for each layer */
    TimedEffect effects[KT_MAX_EFFECTS];
    int32_t effect_count, effect_rounds[KT_MAX_EFFECTS];
} Player;

typedef struct Script {
    CellCompiler *compiler;
    Evaluator *evaluator;
    const Ruleset *ruleset;
    const FightRules *rules;
    Arena *scratch;
    Player *players;
    int32_t player_count;

    EntryMap facts, routines;
    int pass;
    bool needs_another_pass;

    const Scene *scene; /* of the formula that is being read */
    Actor acting[2];    /* a scene's replacer, and the one whom it counters */
    unsigned hit_parts_read;
    bool has_read_other, has_read_wounds;
    uint64_t harms; /* rises with everything written that may put someone out */
    Handover handovers[DEPTHS];
    Operand wave, is_opening;
    Number *orders;      /* [wave][member], where the order of turns is fixed */
    bool *orders_change; /* by wave */
    bool reads_the_fallen[2], reads_first_members, has_triggers; /* as any pass has found */
} Script;

/* facts.c */
Entry *entry_at(EntryMap *map, Arena *arena, const uintptr_t key[KEY_WORDS], bool makes); /* or NULL */
void entry_copy(Entry *to, const Entry *from); /* all but its key */
void entries_free(EntryMap *map);
void facts_declare_registers(Writer *writer);
kt_amount fact(Writer *writer, FactKind kind, int32_t member, int32_t id); /* as this pass began */
void fact_needs(Writer *writer, FactKind kind, int32_t member, int32_t id, kt_amount most);
Operand kept(Writer *writer, FactKind kind, int32_t member, int32_t id); /* 0 while nothing needs it */
void keep_value(Writer *writer, FactKind kind, int32_t member, int32_t id, Operand value); /* of at least 0 */
Operand counter_of(Writer *writer, int32_t member, int counter);
static inline int32_t applied_by(int status, int32_t applier) { return status * 256 + applier; }

/* scene.c */
uint32_t site_number(uint32_t site, uint64_t number);
uint32_t site_name(uint32_t site, const char *name);
Scene scene_of(int32_t owner, int32_t turn_of, int depth);
static inline Scene scene_at(const Scene *scene, uint32_t site) {
    Scene inner = *scene;
    inner.site = site;
    return inner;
}
static inline Scene scene_with(const Scene *scene, int32_t other) {
    Scene inner = *scene;
    inner.other_strikes = scene->other_strikes && other == scene->other;
    inner.other = other;
    return inner;
}

static inline void scene_keep_replaced(Scene *scene, const Scene *cause) {
    scene->replacer = cause->replacer;
    scene->replaced = cause->replaced;
    scene->countered = cause->countered;
    scene->countered_replaced = cause->countered_replaced;
    scene->lets = cause->lets;
}

/* `whose` is the scene's owner, or in a layer the other. */
Live read_formula(Writer *writer, const Scene *scene, int32_t whose, const Formula *formula);
Live read_live(Writer *writer, const Scene *scene, int32_t whose, int32_t slot);
bool has_value(const Writer *writer, int32_t slot);
bool needs_other(Writer *writer, const Scene *scene, int32_t slot);

/* For values.c's readers, of what may not be live. NULL once the script has failed. */
Actor *enter_scene(Writer *writer, const Scene *scene, int32_t whose);
int32_t read_fixed(Writer *writer, const Scene *scene, int32_t whose, int32_t slot); /* as read_index */
Value reading_of(Writer *writer, Operand operand, Span span, int64_t den, const char *name, int32_t member);
Operand bears(Writer *writer, int32_t member, int status);
FightReader scene_reader(Writer *writer);

bool script_goes_on(Writer *writer, bool is_sound); /* stops it if not; the error has its place already */
bool script_check(Writer *writer, const Formula *formula, bool is_sound); /* gives the error that place */
void script_fail(Writer *writer, Place place, const char *format, ...) PRINTF_LIKE(3);

/* lower.c: each rolls the value's dice, and gives it as a register. */
Operand lower_truth(Writer *writer, const Scene *scene, Live live);
Operand lower_count(Writer *writer, const Scene *scene, Live live, Span limits);
Operand lower_amount(Writer *writer, const Scene *scene, Live live); /* in steps; it may be below 0 */
Operand lower_index(Writer *writer, const Scene *scene, Live live);  /* of a name */
Live in_whole_steps(Writer *writer, Live live);

Exact lower_exactly(Writer *writer, const Scene *scene, Live live);

/* Whole numbers that compare as the values do. They have no dice. */
void lower_keys(Writer *writer, const Live *lives, size_t count, Operand *keys);
Operand lower_combination(Writer *writer, const Formula *formula, const Inputs *inputs);

static inline Operand read_truth(Writer *writer, const Scene *scene, int32_t slot) {
    return lower_truth(writer, scene, read_live(writer, scene, scene->owner, slot));
}
static inline Operand read_count(Writer *writer, const Scene *scene, int32_t slot, Span limits) {
    return lower_count(writer, scene, read_live(writer, scene, scene->owner, slot), limits);
}
static inline Operand at_least_0(Writer *writer, Operand amount) {
    return code_calculate(writer->code, DO_MAX, amount, OPERAND_ZERO);
}

/* rolling.c */
Luck luck_at(const Writer *writer, const Scene *scene, uint32_t site);
Live roll_out(Writer *writer, const Scene *scene, Live live); /* with a register in place of each roll */

/* Start from zero, and free `items`. */
typedef struct {
    Branch *items;
    size_t count, capacity;
} Branches;

/* Adds the ways of a whole value that does not read the fight, each as `like` is but for its value and its
 * share of the chance. False if they are too many. */
bool branches_add(Writer *writer, Branches *branches, Value whole, Branch like);
Odds branches_finish(Writer *writer, Branches *branches); /* and empties them */

/* chances.c. The chances of some outcomes, from the worst to the best; a miss has what they leave. */
typedef struct {
    size_t count;
    int32_t case_count;    /* 0 if they have been drawn already */
    const double *chances; /* [case][1 + count], the miss first */
    Operand which_case;
    Operand tag; /* if they have: 0 for a miss, or 1 + the outcome */
} Chances;

Chances plan_chances(Writer *writer, const Scene *scene, const Live *lives, size_t count);
Operand roll_chances(Writer *writer, const Scene *scene, Chances chances, const NameSet *names); /* the tag */
Operand roll_chance(Writer *writer, const Scene *scene, int32_t slot);                           /* a truth */

/* hits.c. The scene's other is struck. */
bool layers_tell_parts_apart(Writer *writer, int32_t target);
void write_hit(Writer *writer, const Scene *scene, Blow blow, Operand rolled, Operand flat);
Operand pools_left(Writer *writer, int32_t member, bool only_body); /* as they stand now */
void write_fall(Writer *writer, const Scene *scene, int32_t member, bool is_kill);

/* effects.c. `slots` are those of the outcome that has landed on the scene's other. */
void write_lingering(Writer *writer, const Scene *scene, int32_t slots);

/* strike.c: one shot at the scene's other, who stands, and all that it sets off. */
void write_strike(Writer *writer, const Scene *scene, const Steps *on_hit, const char *name);

Value name_by_index(Writer *writer, Operand index, const NameSet *names, size_t count);
Value name_of_miss(void);

/* targets.c */
typedef struct {
    Group group;            /* of none where there is no target */
    Operand choice;         /* a place in the group, or -1 */
    const Ability *ability; /* whose rule picks again; NULL for `targeting` alone */
    bool is_fixed;          /* nothing picks again */
    Operand asked;
    uint64_t picked_at; /* the script's `harms` then */
} Target;

Target target_none(void);
Target target_at(Writer *writer, int32_t member);
Operand suits(Writer *writer, const Scene *scene, const Ability *ability, int32_t member); /* by `where` */
Target target_pick(Writer *writer, const Scene *scene, const Ability *ability, Operand asked);
void target_pick_several(Writer *writer, const Scene *scene, Operand targets, Operand *picked); /* by foe */
void target_make_changeable(Writer *writer, const Scene *scene, Target *target); /* a foe, or none yet */
void target_pick_again(Writer *writer, const Scene *scene, Target *target, bool even_if_it_stands);
bool target_is(Writer *writer, Target *target, int32_t place); /* opens a block */

/* attack.c */
typedef struct {
    const Step *step; /* NULL for a rotation's or a priority's own attack */
    const Setting *replaced;
    const char *name;
    Operand shots; /* from a schedule, or NOWHERE */
    bool picks_for_each_shot;
} Attack;

void write_attack(Writer *writer, const Scene *scene, const Attack *attack, Target *target);
void write_attack_step(Writer *writer, const Scene *scene, const Step *step, Target *target, bool is_last);

/* steps.c */
void write_steps(Writer *writer, const Scene *scene, const Steps *steps, Target *target);
bool step_is_taken(Writer *writer, const Scene *scene, const Step *step); /* opens blocks */
bool can_reach(Writer *writer, const Scene *scene, const Step *step, int32_t member);
Operand can_go_on(Writer *writer, const Scene *scene);
bool goes_on_since(Writer *writer, const Scene *scene, uint64_t *harms); /* opens a block if it must */
void write_deed_event(Writer *writer, const Scene *scene, kt_event event, Operand amount);

/* let.c: gives the scene's names and the step's. */
const LetValue *write_let(Writer *writer, const Scene *scene, const Step *step, Target *target);

/* statuses.c */
void write_apply(Writer *writer, const Scene *scene, const Step *step, int32_t bearer);
void write_status_end(Writer *writer, int32_t bearer, int status);
void write_loss_of_statuses(Writer *writer, int32_t member); /* and of timed effects */
void write_statuses_turn_start(Writer *writer, int32_t member);
void write_statuses_turn_end(Writer *writer, int32_t member);
Operand has_status_that(Writer *writer, const Scene *scene, int32_t member,
                        bool taunts);                             /* or takes its turn */
int32_t sole_applier(Writer *writer, int32_t bearer, int status); /* or NOBODY */

/* readiness.c. The first two open blocks. */
typedef struct {
    const Readiness *readiness;
    int32_t deed;
    bool is_told; /* why it is not ready */
    kt_hindrance last_tested;
    const char *short_of;
    int32_t uses;
    Operand *costs;
} Deed;

bool deed_holds(Writer *writer, const Scene *scene, Deed *deed, Operand truth, kt_hindrance otherwise,
                Operand shortfall);
bool deed_is_ready(Writer *writer, const Scene *scene, Deed *deed);
void deed_pay(Writer *writer, const Scene *scene, const Deed *deed);
void write_counter(Writer *writer, int32_t deed, int32_t member, int counter, Operand value);
void write_cooldowns(Writer *writer, int32_t member, bool all_end);

/* triggers.c. The scene is that of whatever sets them off. */
void write_triggers(Writer *writer, const Scene *scene, Occasion occasion, int32_t owner, int32_t other);
void write_fall_triggers(Writer *writer, const Scene *scene, int32_t member);
bool has_trigger(Writer *writer, int32_t member, const Trigger *trigger);

/* A routine that is written once for each key. */
typedef void RoutineWriter(Writer *writer, const void *context);
Entry *routine_for(Writer *writer, const uintptr_t key[KEY_WORDS], RoutineWriter *write, const void *context);
void call_routine(Writer *writer, const Entry *routine, uint32_t site);

/* timing.c */
void timing_prepare(Writer *writer, int32_t member);
Scheduled timing_move_on(Writer *writer, const Timing *timing);
Scene scene_of_action(Writer *writer, int32_t member, const Action *action);
bool shots_are_a_rate(Writer *writer, const Scene *scene, Live shots);

/* settled.c */
void require_settled(Writer *writer, int32_t member, int32_t slot);
void require_settled_member(Writer *writer, int32_t member); /* its pools, conditions and rotation */

/* turn.c */
void write_turn(Writer *writer, int32_t member);

/* waves.c */
void regeneration_prepare(Writer *writer, int32_t member);

/* order.c */
void order_prepare(Writer *writer);
void order_work_out(Writer *writer, bool is_opening);
typedef void MemberWriter(Writer *writer, int32_t member);
void write_in_turn_order(Writer *writer, MemberWriter *write);
