/* What the files that write a fight program share. They alone know the order of a round.
 *
 * A cell whose every number is known before the first roll is a fixed script: its kt_matchup holds all its
 * attacks, and fixed.c writes them. Any other has a Script, and model/script/ writes its turns from formulas.
 * Both use the same registers, picks, blows, paces and round. */
#pragma once

#include "model/program/assembler.h"
#include "model/program/program.h"

/* Damage over time that a member may suffer. */
typedef struct {
    kt_effect effect;
    int32_t source, deed; /* the former is a member */
    Operand rounds_left;
    const void *stats; /* in a script: those that the attack replaced, by which its route is worked out */
} TimedEffect;

typedef struct {
    int32_t count;
    TimedEffect *items;
} TimedEffects;

/* What a member's schedule gives in one turn. */
typedef struct {
    Operand action; /* -1 while it reloads */
    Operand shots, idle_rounds;
} Scheduled;

/* The members that a pick chooses among, or that a step goes to. */
typedef struct {
    int32_t first, count;
} Group;

/* A pool's regeneration over some rounds, and the part of a step that the rate had earned before them. */
typedef struct {
    Operand amount, bias;
} Pay;

typedef struct Writer {
    Assembler *code;
    Program *program;
    const kt_matchup *matchup;
    Fighter *fighters;
    TimedEffects *effects;      /* by member */
    const Pace **paces;         /* by member: NULL unless its schedule is the same in every trial */
    Scheduled *scheduled;       /* likewise: this round's */
    Pay (*pays)[KT_MAX_LAYERS]; /* by member and layer: this round's, or NOWHERE */
    struct Script *script;      /* or NULL */
    ProgramOptions options;

    Operand first_side, round_index; /* the latter counts from 0 */
    Operand skipped;                 /* the idle rounds just before this one */
    Operand goes_on;                 /* false once a side or a wave is out, in this round */
    int32_t wave;                    /* that is being written */
    kt_damage_bounds bounds;
    bool is_simultaneous, skips_idle_rounds;
    bool is_first_turn;         /* of the round, so both sides stand as it begins */
    Operand *acts, *conditions; /* by member: as the round began, under simultaneous initiative */
} Writer;

static inline const kt_combatant *combatant_of(const Writer *writer, int32_t member) {
    return writer->fighters[member].combatant;
}
static inline bool can_be_struck(const Writer *writer, int32_t member) {
    return writer->matchup->is_duel || writer->fighters[member].side == KT_DEFENDER;
}
static inline bool takes_actions(const Writer *writer, int32_t member) {
    return writer->matchup->is_duel || writer->fighters[member].side == KT_ATTACKER;
}

/* members.c */
void members_declare(Writer *writer);
Group members_of_side(const Writer *writer, int side); /* in the wave that is being written */
static inline Group foes_of(const Writer *writer, int32_t member) {
    return members_of_side(writer, !writer->fighters[member].side);
}
Operand members_any_stands(Writer *writer, Group group);
Operand member_condition(Writer *writer, int32_t member); /* an index into its conditions */
Operand member_acting_condition(Writer *writer, int32_t member);
static inline Operand member_acts(const Writer *writer, int32_t member) {
    return writer->acts[member] != NOWHERE ? writer->acts[member] : writer->fighters[member].standing;
}
Operand member_register(Writer *writer, int32_t member, const char *name, const char *part, Span span,
                        kt_amount first);

/* An event that adds to results; one that only tells the story, and is left out unless that is wanted. */
void write_event(Writer *writer, kt_event event, Operand amount);
void narrate(Writer *writer, kt_event event, Operand amount);
static inline kt_event event_of(kt_event_kind kind, int32_t member, int32_t target, int32_t subject) {
    return (kt_event){.kind = kind, .member = member, .target = target, .deed = -1, .subject = subject};
}

/* aim.c. `index` and `address` give random targeting its luck. */
typedef struct {
    RollAddress address;
    Operand index;
} Luck;

typedef struct {
    Group group;
    const Operand *eligible; /* by place in the group */
    kt_targeting targeting;
    Luck luck;
} Candidates;

Operand write_draw(Writer *writer, Luck luck, Operand among, const Operand *cuts, size_t cut_count);
Operand aim_pick(Writer *writer, Candidates candidates); /* a place in the group, or -1 */

/* Sets picked[place] for up to `targets` of them. Each pick moves the address's offset on. */
void aim_pick_several(Writer *writer, Candidates candidates, Operand targets, Operand *picked);

/* The place that a game has chosen, if there is one and it is eligible; or else `picked`. */
Operand aim_as_asked(Writer *writer, Candidates candidates, Operand asked, Operand picked);

/* A game's choice for a member's turn: constants of -1 unless the program is for a game. */
typedef struct {
    Operand action, target;
} Orders;

Orders write_question(Writer *writer, int32_t member, const char *const *actions, int32_t action_count);

/* blow.c */
typedef struct {
    Operand tag, value, flat;
} Rolled;

typedef struct {
    const Odds *cases;
    int32_t case_count;
    Operand which_case;
    Operand shared_luck; /* or OPERAND_ZERO */
    Luck luck;
    bool is_split;
    const char *formula;
} RollPlan;

Odds write_odds(Writer *writer, const Branch *branches, size_t count); /* which must be in the arena */
Rolled write_roll(Writer *writer, RollPlan plan);
void write_dice(Writer *writer, RollPlan plan, Rolled rolled); /* of a split roll */
Operand write_shared_luck(Writer *writer);                     /* code_forget it after its rolls */

/* Damage on its way through the layers. */
typedef struct {
    Blow blow;
    Operand total, flat, harm;
    kt_amount most;        /* that can be left of it */
    kt_amount harm_before; /* the most that it can have done before it last grew */
    kt_damage_bounds bounds;
} Strike;

bool route_tells_parts_apart(kt_route route);
Strike blow_begin(Writer *writer, Blow blow, Operand rolled, Operand flat, bool tells_parts_apart);
void blow_meet(Writer *writer, Strike *strike, kt_route route);
/* `stage` is the one that would let most through. */
void blow_meet_live(Writer *writer, Strike *strike, kt_stage stage, Operand amount_or_num, Operand den);
void blow_settle_bounds(Writer *writer, const Strike *strike); /* after its `most` has been changed */
void blow_end(Writer *writer, const Strike *strike);
/* The blow, if all that has been written since then is one hit along a fixed route. */
const Blow *blow_if_plain(const Writer *writer, Position since);
void write_blow(Writer *writer, Blow blow, Operand rolled, Operand flat); /* all three, along blow.route */
void write_disturbance(Writer *writer, int32_t target, kt_disturbance by);
void write_effect_start(Writer *writer, const TimedEffect *effect, int32_t rounds);

/* pace.c */
bool pace_is_steady(const kt_combatant *combatant); /* the same action and shots in every turn */

typedef struct {
    const Pace *pace;
    kt_amount most_shots;
    Operand fields[SCHEDULE_OPERANDS];
} Schedule;

Schedule pace_declare(Writer *writer, int32_t member, const Pace *pace, bool is_shared);
Scheduled pace_move_on(Writer *writer, const Schedule *schedule, Operand variant);
Scheduled pace_as_ordered(Writer *writer, const kt_combatant *paced, Scheduled scheduled, Operand ordered);
void pace_restart(Writer *writer, const Schedule *schedule);
void narrate_no_shot(Writer *writer, int32_t member, const kt_combatant *paced, Scheduled scheduled);

/* recovery.c */
void write_timed_effects(Writer *writer);
void write_pool_recovery(Writer *writer, int32_t member, Operand span);
Pay write_rate_pay(Writer *writer, kt_ratio rate, Operand span); /* outside a phase */

/* fixed.c */
void fixed_turn(Writer *writer, int32_t member);

/* round.c */
Program *write_program(Writer *writer, Arena *arena); /* all but assembler_finish */
Operand write_both_sides_stand(Writer *writer);

/* Has `write` write each side's part of a round, in the order that initiative gives. */
typedef void SideWriter(Writer *writer, int side, const void *context);
void write_sides_in_order(Writer *writer, SideWriter *write, const void *context);
