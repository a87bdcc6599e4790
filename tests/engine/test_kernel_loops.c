/* Single kernels against plain loops, on every value or on seeded random ones. */
#include "engine/lanes/batch.h"
#include "engine/support_matchups.h"
#include "support/program.h"

#include <stdlib.h>
#include <string.h>

TestSuite(kernel_loops, .timeout = 300);

enum { LANES = 1024, ROOM = LANES + LANE_GROUP };

static unsigned next_below(uint64_t *state, unsigned count) {
    *state = *state * UINT64_C(6364136223846793005) + 1442695040888963407;
    return (unsigned)(*state >> 33) % count;
}

/* The greatest amounts lie on both sides of where a product leaves 16 bits, and of where a reciprocal errs.
 */
Test(kernel_loops, scaling_is_exact_up_to_the_greatest_amount) {
    static _Alignas(64) int16_t amounts[MOST_LANES], scaled[MOST_LANES];
    for (int32_t i = 0; i < MOST_LANES; i++) amounts[i] = (int16_t)i;
    uint64_t state = 1;
    for (int trial = 0; trial < 1500; trial++) {
        int64_t den = 1 + next_below(&state, trial % 2 ? 12 : 3000), num = next_below(&state, 9);
        Scaling scaling = {{num, den}, num ? next_below(&state, (unsigned)den) : 0};
        int64_t greatest = (UINT16_MAX - scaling.bias) / (num ? num : 1) / (1 + trial % 3) + trial % 4 - 1;
        while (greatest > INT16_MAX || greatest * num / den >= INT16_MAX) greatest /= 2;
        const Kernels *kernels = kernel_build((size_t)trial / 12 % KERNEL_BUILDS);
        if (!kernels) continue;
        kernels->by_width[1]->scale(lanes_padded((size_t)greatest + 1), scaled, amounts, scaling, greatest);
        int64_t amount = 0;
        while (amount <= greatest && scaled[amount] == (amount * num + scaling.bias) / den) amount++;
        cr_assert_gt(amount, greatest, "trial %d: %d x %d / %d", trial, (int)amount, (int)num, (int)den);
    }
}

/* Keeps `percent` of the lanes that are left, in `bits` and in the list of their first places. */
static size_t keep_some(uint64_t *state, unsigned percent, uint64_t *bits, size_t *places, size_t count) {
    memset(bits, 0, KEPT_WORDS * sizeof *bits);
    size_t kept = 0;
    for (size_t at = 0; at < count; at++) {
        if (next_below(state, 100) >= percent) continue;
        bits[at / 64] |= UINT64_C(1) << at % 64;
        places[kept++] = places[at];
    }
    return kept;
}

static void check_packing(const Kernels *kernels, size_t width, unsigned percent) {
    static _Alignas(64) char values[8 * ROOM], packed[8 * ROOM];
    static Packing packing;
    uint64_t state = percent, bits[KEPT_WORDS];
    size_t places[LANES], count = LANES;
    for (size_t at = 0; at < LANES; at++) places[at] = at;
    for (size_t at = 0; at < sizeof values; at++) values[at] = (char)next_below(&state, 256);
    for (int step = 0; step < 3; step++) {
        count = keep_some(&state, percent, bits, places, count);
        if (step == 0)
            kernels->plan_packing(LANES, &packing, bits);
        else
            kernels->thin_out(&packing, bits);
        memcpy(packed, values, sizeof packed);
        kernels->pack_as_planned(&packing, packed, packed, width);
        size_t at = 0;
        while (at < count && column_get(packed, width, at) == column_get(values, width, places[at])) at++;
        cr_assert_eq(at, count, "%u%% of lanes of %zu bytes, step %d", percent, width, step);
    }
}

Test(kernel_loops, a_packing_that_is_thinned_again_keeps_the_right_lanes) {
    packing_tables_prepare();
    for (size_t build = 0; build < KERNEL_BUILDS; build++)
        for (size_t width = 1; width <= 8 && kernel_build(build); width *= 2)
            for (unsigned percent = 0; percent <= 100; percent += 10)
                check_packing(kernel_build(build), width, percent);
}

static void check_histogram(const Kernels *kernels, size_t width_index, unsigned least, unsigned spread,
                            unsigned percent) {
    enum { BINS = 512 };
    static _Alignas(64) char column[MOST_LANES * sizeof(kt_amount)], buffers[3][HISTOGRAM_BUFFER_BYTES];
    uint64_t bins[BINS] = {0}, expected[BINS] = {0}, state = spread;
    Histogram histogram = {kernels,
                           kernels->by_width[width_index],
                           bins,
                           0,
                           &(KnownValues){0},
                           buffers[0],
                           .merged = buffers[1],
                           .overlap = buffers[2]};
    for (size_t step = 0; step < 20; step++) {
        size_t lanes = MOST_LANES >> (step < 2 ? 0 : 3 + step / 3);
        int64_t events = 0;
        for (size_t at = 0; at < lanes; at++) {
            bool is_event = next_below(&state, 100) < percent;
            unsigned value = is_event ? least + next_below(&state, spread) : 0;
            column_set(column, histogram.loops->width, at, value);
            expected[value] += is_event;
            events += is_event;
        }
        histogram_add(&histogram, lanes, column, events);
    }
    histogram_flush(&histogram);
    cr_assert_arr_eq(bins, expected, sizeof bins, "%u values from %u, in %u%% of lanes", spread, least,
                     percent);
}

Test(kernel_loops, a_histogram_counts_every_value_once) {
    static const unsigned SPANS[][2] = {{5, 1},    {0, 9},   {0, 128}, {112, 16}, {120, 17},
                                        {240, 15}, {250, 7}, {300, 3}, {0, 500}};
    packing_tables_prepare();
    for (size_t build = 0; build < KERNEL_BUILDS; build++) {
        for (size_t i = 0; i < COUNT_OF(SPANS) * 3 && kernel_build(build); i++) {
            const unsigned *span = SPANS[i / 3];
            if (i % 3 == 0 && span[0] + span[1] > 128) continue;
            check_histogram(kernel_build(build), i % 3, span[0], span[1], i % 2 ? 100 : 30);
            if (i % 3 == 1) check_histogram(kernel_build(build), 1, span[0], span[1], i % 2 ? 30 : 100);
        }
    }
}

/* Each branch is `ratio` times as likely as the last, so that a steep one crowds its entries together. */
static const OddsIndex *falling_odds(OddsIndexes *indexes, int32_t count, double ratio) {
    Branch *branches = arena_alloc(test_arena(), (size_t)count, sizeof *branches);
    double sum = 0;
    for (int32_t i = 0; i < count; i++) sum += branches[i].chance = i ? branches[i - 1].chance * ratio : 1;
    for (int32_t i = 0; i < count; i++) branches[i].chance /= sum;
    return odds_index(indexes, &(Odds){.branch_count = count, .branches = branches});
}

/* Where a word's low half could matter, the kernel must call it a tie. */
static void check_search(const Kernels *kernels, const SearchTree *tree, const OddsIndex *const *cases,
                         size_t count) {
    static _Alignas(64) uint16_t words[MOST_LANES], ties[MOST_LANES];
    static _Alignas(64) uint8_t entries[MOST_LANES];
    size_t wrong = 0, levels = (size_t)(tree->depth - tree->top);
    for (size_t first = 0; first < count << 16; first += MOST_LANES) {
        for (size_t at = 0; at < MOST_LANES; at++) {
            words[at] = (uint16_t)((first + at) / count);
            entries[at] = (uint8_t)((first + at) % count);
        }
        size_t tie_count = kernels->find_entries(MOST_LANES, entries, words, tree, ties), tie = 0;
        for (size_t at = 0; at < MOST_LANES; at++) {
            size_t which = (first + at) % count;
            uint32_t word = (uint32_t)words[at] << 16;
            size_t lowest = odds_table_find(&cases[which]->table, word);
            bool is_tie = tie < tie_count && ties[tie] == at;
            tie += is_tie;
            wrong += entries[at] != (which << levels) + lowest;
            wrong += !is_tie && lowest != odds_table_find(&cases[which]->table, word | UINT16_MAX);
        }
    }
    cr_assert_eq(wrong, 0, "%zu tables, in a tree of depth %d", count, tree->depth);
}

Test(kernel_loops, every_word_finds_its_entry_in_one_table_or_several) {
    OddsIndexes indexes = {0};
    const OddsIndex *cases[] = {falling_odds(&indexes, 2, 0.3),  falling_odds(&indexes, 13, 0.5),
                                falling_odds(&indexes, 32, 1),   falling_odds(&indexes, 5, 3),
                                falling_odds(&indexes, 40, 0.7), falling_odds(&indexes, 128, 0.95)};
    cr_assert_null(odds_joint_tree(&indexes, cases, 5));
    for (size_t build = 0; build < KERNEL_BUILDS; build++) {
        for (size_t i = 0; i < COUNT_OF(cases) && kernel_build(build); i++) {
            check_search(kernel_build(build), &cases[i]->tree, cases + i, 1);
            if (i == 2 || i == 3)
                check_search(kernel_build(build), odds_joint_tree(&indexes, cases, i), cases, i);
        }
    }
    odds_indexes_free(&indexes);
}
