#include "base/sweep.h"
#include "engine/support_matchups.h"
#include "support/program.h"

TestSuite(tally, .timeout = 300);

Test(tally, bins_widen_by_a_power_of_two_only_past_4096) {
    SweepBounds bounds = {.max_rounds = 4096, .members = {1, 1}, .harm = 4095};
    TallyLayout layout = tally_layout(&bounds, RECORD_HIT_DAMAGE, false, 1, 1);
    cr_assert(layout.damage_shift == 0 && layout.damage_bins == 4096);
    cr_assert(layout.round_shift == 0 && layout.round_bins == 4096);
    bounds.max_rounds = 4097;
    bounds.harm = 4096;
    layout = tally_layout(&bounds, RECORD_HIT_DAMAGE, false, 1, 1);
    cr_assert(layout.damage_shift == 1 && layout.damage_bins == 2049);
    cr_assert(layout.round_shift == 1 && layout.round_bins == 2049);
}

Test(tally, encoded_parts_add_up_to_the_whole_and_a_cut_one_is_refused) {
    Cell cell = random_cell(test_arena(), 4, (MatchupKind){true, 3, 1000000000});
    TallyLayout layout = layout_for(&cell, 1);
    const Kernels *kernels = simd_kernels(SIMD_AUTO);
    Tally whole = sampled_tally(&cell, &layout, kernels, 0, 30), sum;
    tally_init(&sum, &layout);
    Text bytes = {0};
    for (uint64_t first = 0; first < 30; first += 10) {
        Tally part = sampled_tally(&cell, &layout, kernels, first, 10);
        text_clear(&bytes);
        tally_encode(&part, &layout, &bytes);
        const uint8_t *at = (const uint8_t *)bytes.data, *end = at + bytes.length;
        cr_assert(tally_decode_add(&sum, &layout, &at, end));
        cr_assert_eq(at, end);
        tally_free(&part);
    }
    assert_tallies_equal(&sum, &whole, &layout, "decoded");
    for (size_t length = 0; length < bytes.length; length++) {
        const uint8_t *at = (const uint8_t *)bytes.data;
        cr_assert_not(tally_decode_add(&sum, &layout, &at, at + length));
    }
    text_free(&bytes);
    tally_free(&sum);
    tally_free(&whole);
}

Test(tally, a_ledger_that_is_off_by_one_does_not_balance) {
    Cell cell = random_cell(test_arena(), 1, (MatchupKind){false, 1, 1});
    TallyLayout layout = layout_for(&cell, 1);
    Tally tally = sampled_tally(&cell, &layout, simd_kernels(SIMD_AUTO), 0, 100);
    cr_assert(tally_ledger_balances(&tally, &layout));
    tally.sums[layout.sides[KT_DEFENDER].ledger + 1]++;
    cr_assert_not(tally_ledger_balances(&tally, &layout));
    tally_free(&tally);
}

Test(tally, the_next_count_is_found_past_any_number_of_zeros) {
    enum { COUNTS = 530 };
    uint64_t counts[COUNTS] = {0};
    const TallyLayout layout = {.count_total = COUNTS};
    const Tally tally = {.counts = counts};
    size_t misses = 0;
    for (size_t place = 0; place < COUNTS; place++) {
        counts[place] = 1;
        for (size_t from = 0; from <= COUNTS; from++)
            misses += tally_next_count(&tally, &layout, from) != (from <= place ? place : COUNTS);
        counts[place] = 0;
    }
    cr_assert_eq(misses, 0);
}
