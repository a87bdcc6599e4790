/* libkilltime plays whole fights, by the program that `killtime emit` writes for a cell. It is the program
 * that the simulator runs, so a game has the odds that were reported, and no order of a round to get right.
 *
 * Load a kt_program once, create a kt_fight of it, and call kt_fight_step until the fight is over. Only
 * loading and creating allocate. Threads may share a program, but not a fight.
 *
 * Members are numbered from 0: the attackers, and then the defenders of every wave. A function that returns
 * `const char *` for a fault gives NULL if all is well, and otherwise changes nothing. Since version 1.1.
 */
#ifndef KILLTIME_FIGHT_H
#define KILLTIME_FIGHT_H

#include "killtime_events.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct kt_program kt_program;
typedef struct kt_fight kt_fight;

/* Programs ------------------------------------------------------------------------------------------------
 */

/* Checks the bytes, and keeps nothing that points into them. Gives NULL if it cannot load them, and then sets
 * `*fault`, unless that is NULL too. Free a program only after its fights. */
kt_program *kt_program_load(const void *bytes, size_t size, const char **fault);
void kt_program_free(kt_program *program); /* may be NULL */

typedef struct kt_facts {
    bool is_duel; /* otherwise only the attackers act */
    int32_t attacker_count, wave_count, max_rounds;
    int64_t steps_per_point;
    double round_seconds;
    uint64_t seed; /* the scenario's */
    uint64_t reserved[4];
} kt_facts;

kt_facts kt_program_facts(const kt_program *program);

/* What a program numbers from 0. A deed is an ability or a trigger, and deed 0 is the plain attack. */
typedef enum kt_list { KT_MEMBERS, KT_DEEDS, KT_COUNTERS, KT_STATUSES, KT_DAMAGE_TYPES } kt_list;

int32_t kt_program_count(const kt_program *program, kt_list list);
const char *kt_program_name(const kt_program *program, kt_list list, int32_t index); /* or NULL */
int32_t kt_program_find(const kt_program *program, kt_list list, const char *name);  /* the first, or -1 */

typedef struct kt_member {
    /* Its name, layers and conditions; the program has the rest. NULL if there is no such member. */
    const kt_combatant *combatant;
    int32_t side, wave; /* the latter from 0 */
    uint64_t reserved[4];
} kt_member;

kt_member kt_program_member(const kt_program *program, int32_t member);

/* Playing -------------------------------------------------------------------------------------------------
 */

/* A fight that is started, as by kt_fight_start. NULL if memory ran out. */
kt_fight *kt_fight_create(const kt_program *program);
void kt_fight_free(kt_fight *fight); /* may be NULL */

/* Both begin afresh, and keep the listener and who is controlled. After the first, the game supplies each
 * roll. After the second the fight rolls for itself, as that trial of a run with that seed does. Trials count
 * from 0 here, and there are 2^48 of them. */
void kt_fight_start(kt_fight *fight);
const char *kt_fight_start_seeded(kt_fight *fight, uint64_t seed, uint64_t trial);

/* The listener, which may be NULL, is called as each thing happens. It may read the fight, but must not step,
 * answer, start, copy, save, load or free it. The event lasts for the call, and its texts as the program
 * does.
 */
void kt_fight_listen(kt_fight *fight, kt_listener *listener, void *context);

/* Whether the game is asked what this member does in each turn. At first it is asked about nobody. */
const char *kt_fight_control(kt_fight *fight, int32_t member, bool is_controlled);

typedef enum kt_pause {
    KT_WANTS_ROLL,   /* answer with kt_fight_give_luck or kt_fight_roll */
    KT_WANTS_CHOICE, /* answer with kt_fight_choose */
    KT_ROUND_ENDED,  /* needs no answer; a round in which a side goes out ends with KT_FIGHT_OVER instead */
    KT_FIGHT_OVER,
    KT_FIGHT_BROKEN /* what was loaded passed its checks, yet makes no sense; start or load again */
} kt_pause;

/* Plays on until there is a reason to pause. Until it has its answer, it gives the same pause again. */
kt_pause kt_fight_step(kt_fight *fight);

/* `luck` is uniform over 32 bits, and settles the whole roll: the more luck, the better for whoever rolls. */
const char *kt_fight_give_luck(kt_fight *fight, uint32_t luck);

/* Rolls with the game's dice. Plain dice are rolled die by die, a pick among n is one die of n sides, and
 * whatever goes by a table of chances takes two dice of 65,536 sides. */
const char *kt_fight_roll(kt_fight *fight, kt_die_roller *roll_die, void *context);

/* What the fight is waiting for. */
typedef struct kt_question {
    int32_t member;             /* who is to choose or to roll; -1 if it is nobody's roll, or nothing waits */
    int32_t action_count;       /* 0 unless a choice is wanted */
    const char *const *actions; /* their names, each of which may be NULL */
    uint64_t reserved[4];
} kt_question;

kt_question kt_fight_question(const kt_fight *fight);

/* `action` indexes the question's actions, and `target` is a member. -1 leaves either to the rules, which
 * also pick the target whenever the chosen one is not one that the action may have. An ability that is not
 * ready is refused, and the fight waits on. Only where dice decide that is the turn lost, with a
 * KT_EVENT_NOT_READY. */
const char *kt_fight_choose(kt_fight *fight, int32_t action, int32_t target);

/* Reading -------------------------------------------------------------------------------------------------
 */

typedef enum kt_result {
    KT_UNDECIDED,
    KT_WON, /* by the attackers; in an exchange, the defenders are out */
    KT_LOST,
    KT_DRAWN,
    KT_OUT_OF_ROUNDS
} kt_result;

kt_result kt_fight_result(const kt_fight *fight);
bool kt_fight_ends_in_knockout(const kt_fight *fight); /* a side is out, and the last fall was a knockout */
int32_t kt_fight_round(const kt_fight *fight);         /* from 1, through all waves; 0 before the first */

/* Each gives 0 for a member or a thing that is not there. Layers and conditions index the combatant's. */
bool kt_fight_stands(const kt_fight *fight, int32_t member);
kt_amount kt_fight_left(const kt_fight *fight, int32_t member, int32_t layer); /* in a pool, in steps */
int32_t kt_fight_condition(const kt_fight *fight, int32_t member);
int64_t kt_fight_counter(const kt_fight *fight, int32_t member, int32_t counter);
int64_t kt_fight_stacks(const kt_fight *fight, int32_t member, int32_t status);

/* Copying and saving --------------------------------------------------------------------------------------
 *
 * All three carry the whole state, with the seed and who is controlled, but not the listener. */

/* Both are fights of one kt_program. */
const char *kt_fight_copy(kt_fight *to, const kt_fight *from);

/* Gives the size of the saved fight, and writes it only if it fits. The bytes are the same on every machine.
 */
size_t kt_fight_save(const kt_fight *fight, void *bytes, size_t capacity);

/* Refuses bytes that are damaged, or that were saved from a program with any difference. */
const char *kt_fight_load(kt_fight *fight, const void *bytes, size_t size);

#ifdef __cplusplus
}
#endif

#endif
