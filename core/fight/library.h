/* What lies behind killtime_fight.h. Not installed. */
#pragma once

#include "../killtime_fight.h"
#include "encoding.h"
#include "luck.h"

/* A kt_program that a game holds is the start of one of these. */
typedef struct {
    Package package;
    Holding *holdings;
    OddsTables tables; /* all made on loading, so that fights only read them */
    uint64_t hash;     /* of its bytes */
} LoadedProgram;

static inline const LoadedProgram *loaded_program(const Program *program) {
    return (const LoadedProgram *)program;
}

/* All of a fight's state that is not its machine's. */
typedef struct {
    bool is_seeded, is_broken;
    bool is_waiting; /* for the game's answer to the instruction that the machine is at */
    uint64_t seed, trial;
} Course;

struct kt_fight {
    Machine machine; /* whose context is the fight */
    Course course;
    bool *is_controlled; /* by member */
    OddsTables tables;   /* the program's */
    kt_listener *listener;
    void *context;
    uint64_t most_steps;     /* in one kt_fight_step: a program that takes more is taken to be endless */
    kt_amount *spare_memory; /* as large as the machine's, to try a choice in */
    kt_amount memory[];      /* the machine's, `is_controlled`, and the spare */
};

static const uint64_t TRIAL_COUNT = UINT64_C(1) << 48;

/* No value that a sound program reads lies further from 0. */
#define MOST_VALUE (INT64_C(1) << 61)

static inline bool is_within(int64_t value, int64_t least, int64_t most) {
    return value >= least && value <= most;
}
static inline bool is_index(int64_t index, int64_t count) { return index >= 0 && index < count; }

/* guard.c: whether the instruction that the machine is at can run without overflowing or reaching outside its
 * tables. What kt_program_check cannot know before the fight is checked here. */
bool kt_machine_may_go_on(const Machine *machine);

/* rolls.c: answers the roll or draw that the machine is at, if it needs nothing of the game. */
bool kt_rolls_settle(kt_fight *fight);
