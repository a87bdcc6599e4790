/* Every build of the kernels against the scalar core, count for count. */
#include "engine/lanes/batch.h"
#include "engine/support_matchups.h"
#include "support/program.h"

#include <stdlib.h>

TestSuite(kernels, .timeout = 300);

static void compare_cell(const Cell *cell, uint64_t first_trial, uint64_t trials, const char *what) {
    TallyLayout layout = layout_for(cell, 1);
    compare_builds(cell, &layout, first_trial, trials, what);
}

static void compare_random_matchups(MatchupKind kind, uint64_t matchups, uint64_t trials) {
    static const kt_amount SCALES[] = {1, 1, 40, 100000, 1000000000};
    bool has_width[LANE_WIDTHS] = {0};
    for (uint64_t seed = 1; seed <= matchups; seed++) {
        kind.scale = SCALES[seed % COUNT_OF(SCALES)];
        Cell cell = random_cell(test_arena(), seed, kind);
        has_width[program_width_index(cell.program)] = true;
        compare_cell(&cell, seed * 1000, trials + seed % 64, test_printf("matchup %d", (int)seed));
    }
    for (size_t i = 0; i < LANE_WIDTHS; i++) cr_assert(has_width[i], "no matchup had lanes of width %zu", i);
}

Test(kernels, exchanges_match_the_scalar_core) { compare_random_matchups((MatchupKind){false, 1}, 200, 300); }
Test(kernels, squad_exchanges_match_the_scalar_core) {
    compare_random_matchups((MatchupKind){false, 4}, 80, 150);
}
Test(kernels, duels_match_the_scalar_core) { compare_random_matchups((MatchupKind){true, 1}, 120, 250); }
Test(kernels, squad_duels_match_the_scalar_core) { compare_random_matchups((MatchupKind){true, 4}, 60, 130); }

/* These scales put pools and hits on either side of the most that 8, 16 and 32 bits hold. */
Test(kernels, amounts_near_a_lane_limit_match_the_scalar_core) {
    static const kt_amount SCALES[] = {3, 5, 900, 1400, 60000000, 90000000};
    for (uint64_t seed = 1; seed <= 300; seed++) {
        MatchupKind kind = {seed % 5 == 0, seed % 7 ? 1 : 3, SCALES[seed % COUNT_OF(SCALES)]};
        Cell cell = random_cell(test_arena(), seed, kind);
        compare_cell(&cell, 0, 64, test_printf("matchup %d", (int)seed));
        arena_reset(test_arena());
    }
}

Test(kernels, the_largest_squads_match_the_scalar_core) {
    for (uint64_t seed = 1; seed <= 3; seed++) {
        Cell cell = random_cell(test_arena(), seed, (MatchupKind){true, KT_MAX_MEMBERS, 1});
        cell.matchup.targeting = (kt_targeting)(seed % 3);
        write_cell_program(&cell, test_arena());
        compare_cell(&cell, 0, 20, "large squads");
    }
}

/* Long enough for several batches, for words that need their low half, and for histograms that compare. */
Test(kernels, long_runs_match_the_scalar_core) {
    for (uint64_t seed = 1; seed <= 6; seed++) {
        Cell cell =
            random_cell(test_arena(), seed, (MatchupKind){seed > 4, seed % 3 ? 1 : 3, seed % 2 ? 1 : 40});
        cell.matchup.targeting = KT_TARGET_RANDOM;
        write_cell_program(&cell, test_arena());
        compare_cell(&cell, 0, 13000, test_printf("long run %d", (int)seed));
    }
}

Test(kernels, trials_past_32_bits_and_binned_rounds_match_the_scalar_core) {
    Cell cell = random_cell(test_arena(), 2, (MatchupKind){false, 1, 1});
    compare_cell(&cell, (UINT64_C(3) << 32) - 100, 300, "across a carry");
    cell.matchup.max_rounds = 3 * MAX_BINS;
    write_cell_program(&cell, test_arena());
    compare_cell(&cell, 0, 40, "binned rounds");
}

Test(kernels, cells_that_share_rolls_count_as_they_do_alone) {
    enum { CELLS = 12, TRIALS = 9000 };
    for (int is_duel = 0; is_duel < 2; is_duel++) {
        Cell cells[CELLS];
        Tally together[CELLS];
        for (size_t i = 0; i < CELLS; i++)
            cells[i] =
                random_cell(test_arena(), 1 + i % 9, (MatchupKind){is_duel, i % 4 ? 1 : 3, i % 5 ? 1 : 40});
        TallyLayout layout = layout_for(cells, CELLS);
        for (size_t i = 0; i < CELLS; i++) tally_init(&together[i], &layout);
        Sampler *sampler = sampler_create(&layout, SIMD_AUTO);
        sampler_load(sampler, cells, CELLS);
        sampler_run(sampler, &(TrialRange){5001, TRIALS - 5001}, together);
        sampler_run(sampler, &(TrialRange){0, 5001}, together);
        sampler_free(sampler);
        for (size_t i = 0; i < CELLS; i++) {
            Tally alone = sampled_tally(&cells[i], &layout, simd_kernels(SIMD_AUTO), 0, TRIALS);
            assert_tallies_equal(&together[i], &alone, &layout, test_printf("cell %zu", i));
            tally_free(&alone);
            tally_free(&together[i]);
        }
    }
}

/* A range that is out of time ends after one batch, and so tells how long that was. */
Test(kernels, a_batch_is_not_made_longer_than_the_time_allows) {
    Cell cell = random_cell(test_arena(), 1, (MatchupKind){false, 1, 1});
    TallyLayout layout = layout_for(&cell, 1);
    Tally tally;
    tally_init(&tally, &layout);
    Sampler *sampler = sampler_create(&layout, SIMD_AUTO);
    sampler_load(sampler, &cell, 1);
    atomic_int stop = 1;
    TrialRange range = {.trial_count = MOST_LANES, .seconds = 1e-9, .stop = &stop};
    uint64_t first = sampler_run(sampler, &range, &tally);
    cr_assert_lt(first, MOST_LANES / 2);
    cr_assert_eq(sampler_run(sampler, &range, &tally), first);
    sampler_free(sampler);
    tally_free(&tally);
}

Test(kernels, every_build_draws_the_philox_known_answers) {
    static const struct {
        uint32_t counter[4], output[4];
        uint64_t key;
    } ANSWERS[] = {
        {{0, 0, 0, 0}, {0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}, 0},
        {{~0U, ~0U, ~0U, ~0U}, {0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}, UINT64_MAX},
        {{0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344},
         {0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1},
         0x299f31d0a4093822},
    };
    _Alignas(64) uint16_t offsets[LANE_GROUP] = {0}, rows[WORDS_PER_CALL][LANE_GROUP];
    for (size_t build = 0; build < COUNT_OF(BUILD_NAMES); build++) {
        for (size_t i = 0; i < COUNT_OF(ANSWERS) && kernel_build(build); i++) {
            kernel_build(build)->draw(LANE_GROUP, rows[0], LANE_GROUP, offsets, ANSWERS[i].counter,
                                      ANSWERS[i].key);
            for (size_t word = 0; word < 4; word++)
                cr_assert_eq((uint32_t)rows[2 * word + 1][37] << 16 | rows[2 * word][37],
                             ANSWERS[i].output[word]);
        }
    }
    cr_assert_eq(kt_luck_word(0, 0, (Address){.index = 1}) >> 16, 0x6627);
}

/* Fixed point errs most on the greatest amounts and denominators. */
Test(kernels, percent_layers_scale_every_amount_exactly) {
    static const kt_ratio RATIOS[] = {{16383, 16384}, {1, 16383}, {16382, 16383}, {9973, 16381},
                                      {16384, 16385}, {2, 3},     {17, 20},       {0, 0},
                                      {1, 1},         {5, 7}};
    static _Alignas(64) int16_t column[MOST_LANES];
    for (size_t at = 0; at < COUNT_OF(BUILD_NAMES) * COUNT_OF(RATIOS) * 3; at++) {
        const Kernels *kernels = kernel_build(at % COUNT_OF(BUILD_NAMES));
        kt_stage stage = {.factor = RATIOS[at / COUNT_OF(BUILD_NAMES) / 3],
                          .rounding = at / COUNT_OF(BUILD_NAMES) % 3};
        StageColumns columns = {&stage, &(kt_layer){.kind = KT_LAYER_PERCENT}, .total = column};
        int64_t den = stage.factor.den ? stage.factor.den : 1, wrong = 0;
        int64_t twice_bias = stage.rounding == KT_ROUND_HALF_UP ? den
                             : stage.rounding == KT_ROUND_UP    ? 2 * den - 2
                                                                : 0;
        for (int32_t first = 0; kernels && first <= INT16_MAX; first += MOST_LANES) {
            for (int32_t i = 0; i < MOST_LANES; i++) column[i] = (int16_t)(first + i);
            kernels->by_width[1]->meet_layer(MOST_LANES, &columns);
            for (int32_t i = 0; i < MOST_LANES; i++)
                wrong += column[i] != (2 * (first + i) * stage.factor.num + twice_bias) / (2 * den);
        }
        cr_assert_eq(wrong, 0, "case %zu", at);
    }
}
