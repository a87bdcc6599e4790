/* What is claimed of a matchup before any trial, against what its trials do. */
#include "engine/stalemate.h"
#include "engine/support_matchups.h"
#include "engine/trial.h"
#include "support/program.h"

#include <string.h>

TestSuite(claims, .timeout = 300);

static void check_hit(void *context, const TrialEvent *event) {
    const kt_damage_bounds *bounds = context;
    if (event->hit && (event->hit->harm > bounds->harm || event->hit->rolled > bounds->anywhere))
        cr_assert_fail("a hit of %lld did harm of %lld", (long long)event->hit->rolled,
                       (long long)event->hit->harm);
}

Test(claims, no_hit_passes_the_bound_that_sizes_the_histograms) {
    for (uint64_t seed = 1; seed <= 2000; seed++) {
        Cell cell = random_cell(test_arena(), seed, (MatchupKind){seed % 3 == 0, 1, 1, seed % 2});
        kt_damage_bounds bounds = kt_matchup_bounds(&cell.matchup);
        TrialRunner *runner = trial_runner_create(&cell);
        for (uint64_t trial = 0; trial < 30; trial++) trial_watch(runner, trial, check_hit, &bounds);
        trial_runner_free(runner);
        arena_reset(test_arena());
    }
}

/* Every reason but one promises more than max_rounds, so those fights are given longer. */
Test(claims, no_trial_ends_where_that_was_proved) {
    enum { MATCHUPS = 5000 };
    int proved = 0;
    for (uint64_t seed = 1; seed <= MATCHUPS; seed++) {
        Cell cell =
            random_cell(test_arena(), seed, (MatchupKind){seed % 3 == 0, seed % 4 ? 1 : 2, 1, seed % 5});
        Text reason = {0};
        if (stalemate_prove(&cell.matchup, &reason)) {
            proved++;
            if (!strstr(reason.data, "max_rounds")) cell.matchup.max_rounds = 300;
            TallyLayout layout = layout_for(&cell, 1);
            Tally tally = sampled_tally(&cell, &layout, simd_kernels(SIMD_AUTO), 0, 256);
            for (size_t kind = 0; kind < ENDED_KINDS; kind++)
                cr_assert_eq(tally.counts[layout.ended + kind], 0, "matchup %d: %s", (int)seed, reason.data);
            tally_free(&tally);
        }
        text_free(&reason);
        arena_reset(test_arena());
    }
    cr_assert_gt(proved, MATCHUPS / 10);
}
