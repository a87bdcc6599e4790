/* Every random number is a function of its address, through Philox4x32-10 keyed by the seed:
 *
 *   counter[0]  the trial's low 32 bits
 *   counter[1]  its high 16 bits, then side (1 bit), member (5), purpose (4), and which half of the word (1)
 *   counter[2]  index / 8: one call gives 16 bits for each of 8 indices in a row
 *   counter[3]  0, or for large dice the pair of dice
 *
 * A member's shots are numbered through the whole fight, by its schedule, so the number stands for a round
 * and a shot within it. A word's low half matters only when the high half falls on a threshold, about once in
 * 5,000 shots; the kernels draw it just then. A change here raises SAMPLER_VERSION. */
#pragma once

#include "killtime.h"

typedef enum {
    PURPOSE_ROLL,         /* by shot: its outcome and dice, or an area attack's dice */
    PURPOSE_TARGET,       /* by shot */
    PURPOSE_INITIATIVE,   /* index 0 of the first attacker: the defenders go first if the top bit is set */
    PURPOSE_AREA_TARGET,  /* by area_index of shot and pick */
    PURPOSE_AREA_OUTCOME, /* by area_index of shot and target */
    PURPOSE_DICE,         /* by shot, undivided: dice too large for a table, at 64 bits a die */
    PURPOSE_COUNT
} Purpose;

enum { WORDS_PER_CALL = 8 };

typedef struct {
    int side, member;
    Purpose purpose;
    uint64_t index;
} Address;

static inline uint64_t area_index(uint64_t shot, int32_t member) {
    return shot * KT_MAX_MEMBERS + (uint64_t)member;
}

/* The counter that gives the address's high half. */
void random_counter(uint64_t trial, Address address, uint32_t counter[4]);

uint32_t random_word(uint64_t seed, uint64_t trial, Address address);

/* Rolls die by die. The address is the shot's. */
kt_amount random_dice(uint64_t seed, uint64_t trial, Address address, const kt_dice *dice);
