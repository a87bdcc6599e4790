/* The random numbers of a batch's lanes, as its trials finish and are dropped.
 *
 * Numbers are drawn for a frame, a fixed list of trials, and then packed down to the lanes still in play. The
 * first frame is the whole batch. Where several cells fight that batch they share what it has drawn, until so
 * few lanes are left that drawing for those alone is cheaper. */
#pragma once

#include "engine/kernel/kernel.h"

typedef struct Rolls Rolls;
Rolls *rolls_create(const Kernels *kernels);
void rolls_free(Rolls *rolls);

/* The trials must not cross a multiple of 2^32. */
void rolls_begin_batch(Rolls *rolls, uint64_t first_trial, size_t trial_count, bool is_shared);

/* Of all the numbers that it has had to keep at once. */
size_t rolls_bytes_a_lane(const Rolls *rolls);

/* Puts every trial of the batch back in play. */
void rolls_begin_fight(Rolls *rolls, uint64_t seed, const Program *program);
size_t rolls_trial_count(const Rolls *rolls); /* of the batch */

/* Drops the lanes whose bit is clear; `kept` has a word to spare. Gives the plan for doing so to a column. */
const Packing *rolls_keep(Rolls *rolls, const uint64_t *kept, size_t kept_count);

/* Until the subset ends, only the lanes whose bit is set are in play. Gives their places among the others,
 * padded to a whole group with 0. */
const uint16_t *rolls_begin_subset(Rolls *rolls, const uint64_t *bits, size_t count);
void rolls_end_subset(Rolls *rolls);

/* Whether the next new block of words would be drawn for just the lanes in play. */
bool rolls_are_own(const Rolls *rolls);

/* Each gives a column for the lanes in play, which lasts until the next call. */
const uint16_t *rolls_high_halves(Rolls *rolls, Address address);
const uint8_t *rolls_entries(Rolls *rolls, Address address, const OddsIndex *table); /* of a small table */

/* `entries` starts with each lane's table among the tree's `cases`, and ends with its entry in the tree. */
void rolls_joint_entries(Rolls *rolls, Address address, const SearchTree *tree, const OddsIndex *const *cases,
                         size_t case_count, uint8_t *entries);

size_t rolls_offset(Rolls *rolls, size_t at); /* of that lane's trial, from the batch's first */
uint64_t rolls_trial(Rolls *rolls, size_t at);
