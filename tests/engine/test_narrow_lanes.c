/* Fights at the edges of what a lane, a table or a histogram holds. */
#include "engine/lanes/batch.h"
#include "engine/support_matchups.h"
#include "model/scenario.h"
#include "support/program.h"

static Scenario *scenario;

static void unload(void) {
    if (scenario) scenario_free(scenario);
}

TestSuite(narrow_lanes, .timeout = 300, .fini = unload);

static const Cell *cell_of(const char *yaml) {
    Error error = {0};
    scenario = scenario_parse("s.yaml", yaml, NULL, NULL, &error);
    cr_assert_not_null(scenario, "%s", error.message);
    Cell *cell = arena_alloc(test_arena(), 1, sizeof *cell);
    CellCompiler *compiler = cell_compiler_create(scenario);
    cr_assert(cell_compile(compiler, 0, test_arena(), cell, &error), "%s", error.message);
    cell_compiler_free(compiler);
    return cell;
}

static const Simd SETS[] = {SIMD_AVX512, SIMD_AVX2, SIMD_OFF};

/* Gives the scalar executor's tally, once every instruction set has matched it. */
static Tally agreed_tally(const Cell *cell, const TallyLayout *layout, uint64_t trials) {
    Tally expected = scalar_tally(cell, layout, 0, trials);
    for (size_t i = 0; i < COUNT_OF(SETS); i++) {
        if (!simd_is_supported(SETS[i])) continue;
        Tally got = sampled_tally(cell, layout, simd_kernels(SETS[i]), 0, trials);
        assert_tallies_equal(&got, &expected, layout, test_printf("instruction set %zu", i));
        tally_free(&got);
    }
    return expected;
}

/* A lane outside a block may hold anything, such as the -1 of an earlier truth. */
Test(narrow_lanes, scaling_one_lane_leaves_its_neighbour_alone) {
    _Alignas(64) int8_t column[2 * LANE_GROUP] = {0};
    for (size_t i = 0; i < COUNT_OF(SETS); i++) {
        if (!simd_is_supported(SETS[i])) continue;
        for (size_t at = 0; at < LANE_GROUP; at++) column[at] = at % 2 ? 4 : -1;
        simd_kernels(SETS[i])->by_width[0]->scale(LANE_GROUP, column, column, (Scaling){{3, 2}, 0}, 0);
        for (size_t at = 1; at < LANE_GROUP; at += 2) cr_assert_eq(column[at], 6);
    }
}

Test(narrow_lanes, two_parts_far_below_0_do_no_damage) {
    const Cell *cell = cell_of("ruleset: {attack: {dice: 1d4 - 100, flat: -100},\n"
                               "  layers: {ward: {reduce: 1, takes: flat}, hp: {pool: 20}}}\n"
                               "max_rounds: 5\n");
    TallyLayout layout = layout_for(cell, 1);
    Tally tally = agreed_tally(cell, &layout, 10);
    cr_assert(tally.sums[layout.sides[KT_DEFENDER].ledger + LEDGER_ROLLED] == 0);
    tally_free(&tally);
}

/* One rat falls in each round. */
Test(narrow_lanes, losses_are_counted_among_the_most_members_that_waves_can_have) {
    const Cell *cell = cell_of("ruleset: {stats: {hp: 1, dmg: 0}, attack: {dice: dmg},\n"
                               "  layers: {hp: {pool: hp}}}\n"
                               "mode: duel\nmax_rounds: 100\nattacker: {dmg: 1}\n"
                               "waves: [{count: 32}, {count: 32}, {count: 32}, {count: 32}]\n");
    TallyLayout layout = layout_for(cell, 1);
    Tally tally = agreed_tally(cell, &layout, 3);
    cr_assert_eq(tally.counts[layout.sides[KT_DEFENDER].losses + 100], 3);
    tally_free(&tally);
}

/* Of 20, the skin takes 18. The 2 that are left become 1, 11 and then 10, so the hit does 28. */
Test(narrow_lanes, harm_before_and_after_a_weakness_fits_the_histogram) {
    const Cell *cell = cell_of("ruleset:\n  attack: {dice: 20}\n  layers:\n"
                               "    skin: {pool: 18, body: true}\n    hide: {multiply: 50%}\n"
                               "    weakness: {reduce: -10}\n"
                               "    guard: {reduce: now.round}\n    hp: {pool: 50}\n"
                               "max_rounds: 2\n");
    cr_assert_geq(cell->program->most_harm, 28);
    TallyLayout layout = layout_for(cell, 1);
    Tally tally = agreed_tally(cell, &layout, 3);
    cr_assert_eq(tally.counts[layout.sides[KT_DEFENDER].hit_damage + 28], 3);
    tally_free(&tally);
}

Test(narrow_lanes, a_lone_count_among_many_empty_rounds_is_totalled_and_encoded) {
    const Cell *cell = cell_of("ruleset: {attack: {dice: 1}, layers: {hp: {pool: 5}}}\nmax_rounds: 600\n");
    TallyLayout layout = layout_for(cell, 1);
    double *totals = arena_alloc(test_arena(), layout.count_total + layout.sum_total, sizeof *totals);
    for (size_t lone = 0; lone < layout.kill_round + layout.max_rounds; lone++) {
        Tally tally, decoded;
        tally_init(&tally, &layout);
        tally_init(&decoded, &layout);
        tally.trials = tally.counts[lone] = 7;
        Text bytes = {0};
        tally_encode(&tally, &layout, &bytes);
        const uint8_t *at = (const uint8_t *)bytes.data;
        cr_assert(tally_decode_add(&decoded, &layout, &at, at + bytes.length));
        tally_totals(&decoded, &layout, totals);
        cr_assert(totals[lone] == 7 && (lone == 0 || totals[lone - 1] == 0), "count %zu", lone);
        text_free(&bytes);
        tally_free(&tally);
        tally_free(&decoded);
    }
}

static Odds odds_of_a_die(int32_t sides) {
    Branch *branches = arena_alloc(test_arena(), (size_t)sides, sizeof *branches);
    for (int32_t i = 0; i < sides; i++) branches[i] = (Branch){.chance = 1.0 / sides, .value = i};
    return (Odds){.branch_count = sides, .branches = branches};
}

/* The kernels look up every lane of a group, in a table that is no longer than it need be. */
Test(narrow_lanes, spare_lanes_keep_no_entry_of_an_earlier_table) {
    OddsIndexes indexes = {0};
    const Odds large = odds_of_a_die(120), small = odds_of_a_die(2);
    const uint64_t all[KEPT_WORDS] = {UINT64_MAX, UINT64_MAX};
    const Address address = {.purpose = PURPOSE_ROLL, .index = 1};
    Rolls *rolls = rolls_create(simd_kernels(SIMD_OFF));
    rolls_begin_batch(rolls, 0, 128, true);
    rolls_begin_fight(rolls, 1, &(Program){.attacker_count = 1, .fighter_count = 2});
    rolls_keep(rolls, all, 128);
    rolls_entries(rolls, address, odds_index(&indexes, &large));
    rolls_keep(rolls, (const uint64_t[KEPT_WORDS]){UINT32_MAX}, 32);
    const uint8_t *entries = rolls_entries(rolls, address, odds_index(&indexes, &small));
    for (size_t at = 0; at < LANE_GROUP; at++) cr_assert_lt(entries[at], 2, "lane %zu", at);
    rolls_free(rolls);
    odds_indexes_free(&indexes);
}

Test(narrow_lanes, a_program_for_a_game_is_sampled_as_if_nobody_chose) {
    for (uint64_t seed = 1; seed <= 20; seed++) {
        Cell cell = random_cell(test_arena(), seed, (MatchupKind){true, 3, 1});
        TallyLayout layout = layout_for(&cell, 1);
        Tally expected = scalar_tally(&cell, &layout, 0, 20);
        cell.program = program_of_matchup(&cell.matchup, (ProgramOptions){.asks = true}, test_arena());
        Tally got = sampled_tally(&cell, &layout, simd_kernels(SIMD_AUTO), 0, 20);
        assert_tallies_equal(&got, &expected, &layout, test_printf("matchup %d", (int)seed));
        tally_free(&got);
        tally_free(&expected);
    }
}
