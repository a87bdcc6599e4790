/* The smallest steps of an exchange, and every way that one can go. The rules are the core's own. */
#pragma once

#include "base/memory.h"
#include "engine/exact/states.h"

typedef enum {
    MOVE_SHOT,
    /* A shot in two parts. Where any hit restarts a pool's timer, the states that differ only in that timer
     * become one after the first part, and share the work of the second. */
    MOVE_SHOT_OUTCOME,
    MOVE_SHOT_DICE,
    MOVE_AREA_PICK, /* an area attack is a pick for each target, one roll, and a strike for each target */
    MOVE_AREA_ROLL,
    MOVE_AREA_STRIKE,
    MOVE_ROUND_END
} MoveKind;

typedef struct {
    size_t count;
    kt_amount least, unit;
    const double *chances, *reached; /* from the least roll up; their running sum */
} DiceChances;

typedef struct {
    const kt_attack *attacks;             /* by target */
    DiceChances (*dice)[KT_MAX_OUTCOMES]; /* likewise */
    /* For an area attack: the ends of stretches of luck within which each of those dice gives one roll. */
    size_t stretch_count;
    const double *stretch_ends;
} ShotChances;

typedef struct {
    MoveKind kind;
    int32_t member; /* who shoots */
    int32_t round;  /* of a round's end */
    const ShotChances *shot;
} Move;

typedef struct {
    void *context;
    /* May be NULL. `source` is the attacker that caused the hit. */
    void (*hit)(void *context, double chance, const Situation *after, int32_t target, int32_t source,
                const kt_hit *hit, bool is_shot);
    /* `ending` is KT_STANDING while the fight goes on, and otherwise how the last defender fell. */
    void (*arrive)(void *context, double chance, const Situation *after, kt_out ending);
} MoveObserver;

/* One cell's tables of dice, each made once, and what they have cost. */
typedef struct {
    Arena *arena;
    struct KeptDice *kept;
    size_t bytes;
    uint64_t work, most_work;
} ShotTables;

/* NULL if the dice have too many different rolls, or the work would pass `most_work`. */
const ShotChances *shot_chances(ShotTables *tables, const kt_matchup *matchup, int32_t member,
                                const kt_action *action);

bool shots_are_best_split(const kt_matchup *matchup);
bool move_can_hit(const kt_matchup *matchup, const Move *move); /* and so end the fight */

/* Tells the observer of each way, with its chance times `weight`. It may leave the situation changed. Gives
 * the number of ways. */
size_t move_branch(const kt_matchup *matchup, const Move *move, Situation *situation, double weight,
                   const MoveObserver *observer);
