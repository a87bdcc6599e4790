/* Seeded random matchups that use every mechanism of the core, and tallies of them. */
#pragma once

#include "base/memory.h"
#include "engine/one_trial.h"
#include "engine/sampler.h"
#include "model/program/program.h"

typedef struct {
    bool is_duel;
    int32_t most_members;
    kt_amount scale; /* of pools and hits: 1 fits the narrowest lanes */
    bool is_small;   /* few enough states for the exact engine */
} MatchupKind;

Cell random_cell(Arena *arena, uint64_t seed, MatchupKind kind);
void write_cell_program(Cell *cell, Arena *arena); /* again after any change to its matchup */

/* Records everything, and fits all of the cells. */
TallyLayout layout_for(const Cell *cells, size_t count);

/* Every build of the kernels, or NULL for one that this processor lacks. With the last, every sparse block is
 * played as a subset. */
enum { KERNEL_BUILDS = 6 };
extern const char *const BUILD_NAMES[KERNEL_BUILDS];
const Kernels *kernel_build(size_t index);

/* Asserts that each of them gives the scalar executor's tally. */
void compare_builds(const Cell *cell, const TallyLayout *layout, uint64_t first_trial, uint64_t trials,
                    const char *what);

Tally sampled_tally(const Cell *cell, const TallyLayout *layout, const Kernels *kernels, uint64_t first_trial,
                    uint64_t trials);
Tally scalar_tally(const Cell *cell, const TallyLayout *layout, uint64_t first_trial, uint64_t trials);
void assert_tallies_equal(const Tally *got, const Tally *expected, const TallyLayout *layout,
                          const char *what);
