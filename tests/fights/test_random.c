/* Seeded random scenarios, on which the executors and the engines must agree. */
#include "engine/lanes/batch.h"
#include "fights/support_grammar.h"
#include "fights/support_solving.h"

#include <math.h>

TestSuite(random_fights, .timeout = 300);

static Fight party_fight(uint64_t seed) {
    static const int64_t SCALES[] = {1, 1, 40, 100000, 1000000000};
    return fight_compile(
        random_fight(seed, (FightKind){.size = seed % 3 ? "$party" : "$tiny", .scale = SCALES[seed % 5]}));
}

Test(random_fights, the_columns_equal_the_scalar_executor) {
    bool has_width[LANE_WIDTHS] = {0};
    for (uint64_t seed = 1; seed <= 150; seed++) {
        Fight fight = party_fight(seed);
        has_width[program_width_index(fight.cell->program)] = true;
        compare_builds(fight.cell, &fight.layout, 0, 130 + seed % 64, fight.text);
    }
    for (size_t i = 0; i < LANE_WIDTHS; i++) cr_assert(has_width[i], "no fight had lanes of width %zu", i);
}

/* Enough trials that blocks are worth a subset at its true cost. */
Test(random_fights, the_bench_parties_equal_the_scalar_executor) {
    static const char *const NAMES[] = {"d20_party", "wolf_pack", "pellets"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        Fight fight = fight_compile(read_file(repository_path(test_printf("bench/cases/%s.yaml", NAMES[i]))));
        compare_builds(fight.cell, &fight.layout, 0, 4500, NAMES[i]);
    }
}

/* Long dice are rolled only for the fights that go on. The other lanes keep what the step before left. */
Test(random_fights, healing_leaves_the_pools_of_finished_fights_alone) {
    Fight fight = fight_compile(
        "ruleset:\n  stats: {hp: 400, shield: 300}\n  counters: {rage: {max: 900, start: 0}}\n"
        "  attack: {dice: 1d100, flat: 100, chance: 70%}\n"
        "  layers: {shield: {pool: shield}, hp: {pool: hp}}\n"
        "  triggers:\n"
        "    mend: {on: turn_start, do: [{set: {rage: now.hp - 350}}, {heal: 2d70, pool: shield}]}\n"
        "mode: duel\ninitiative: attacker\nmax_rounds: 60\nattacker: {hp: 400}\ndefender: {hp: 100}\n");
    compare_builds(fight.cell, &fight.layout, 0, 500, fight.text);
}

Test(random_fights, a_narrated_program_gives_a_plain_ones_counts) {
    for (uint64_t seed = 201; seed <= 280; seed++) {
        Fight fight = party_fight(seed);
        CellCompiler *compiler = cell_compiler_create(fight.scenario);
        cell_compiler_narrate(compiler, seed % 2);
        Cell narrated;
        Error error;
        cr_assert(cell_compile(compiler, 0, test_arena(), &narrated, &error), "%s", error.message);
        cell_compiler_free(compiler);
        Tally plain = scalar_tally(fight.cell, &fight.layout, 0, 60);
        Tally told = scalar_tally(&narrated, &fight.layout, 0, 60);
        assert_tallies_equal(&told, &plain, &fight.layout, fight.text);
        tally_free(&plain);
        tally_free(&told);
    }
}

static WideSum sum_of(const Tally *tally, size_t first, size_t count, size_t stride) {
    WideSum sum = 0;
    for (size_t i = 0; i < count; i++) sum += tally->sums[first + i * stride];
    return sum;
}

/* Gives all the healing. */
static WideSum check_credit(const Fight *fight, const Tally *tally) {
    const TallyLayout *layout = &fight->layout;
    size_t deeds = layout->cast.deeds.count;
    WideSum given = 0, gained = 0;
    for (int side = 0; side < 2; side++) {
        const SideLayout *at = &layout->sides[side];
        for (size_t member = 0; member < layout->members[side]; member++) {
            size_t row = at->deeds + member * deeds * DEED_FIGURES;
            cr_assert(sum_of(tally, row + DEED_HARM, deeds, DEED_FIGURES) ==
                          tally->sums[at->member_harm + member],
                      "the abilities' harm is not the member's\n%s", fight->text);
            cr_assert(sum_of(tally, row + DEED_HEALING, deeds, DEED_FIGURES) ==
                          tally->sums[at->member_healing + member],
                      "the abilities' healing is not the member's\n%s", fight->text);
        }
        given += sum_of(tally, at->member_healing, layout->members[side], 1);
        gained += sum_of(tally, at->healed, layout->layer_count, 1);
    }
    cr_assert(given == gained, "%g was healed, and pools gained %g\n%s", (double)given, (double)gained,
              fight->text);
    return given;
}

Test(random_fights, the_ledger_balances_and_the_abilities_add_up_to_the_members) {
    int with_healing = 0;
    for (uint64_t seed = 301; seed <= 400; seed++) {
        Fight fight = party_fight(seed);
        Tally tally = sampled_tally(fight.cell, &fight.layout, simd_kernels(SIMD_AUTO), 0, 500);
        cr_assert(tally_ledger_balances(&tally, &fight.layout), "%s", fight.text);
        if (fight.layout.is_duel && fight.layout.has_party_tables)
            with_healing += check_credit(&fight, &tally) > 0;
        tally_free(&tally);
    }
    cr_assert_geq(with_healing, 20);
}

/* Each figure's error is estimated from its spread over the batches. That misses what is too rare to have
 * been seen, which is allowed for apart. */
static void compare_with_sampling(const Fight *fight, const double *exact) {
    enum { BATCHES = 50, BATCH_TRIALS = 1000, RARE_COUNT = 15, RARE_SUM = 100 };
    const TallyLayout *layout = &fight->layout;
    size_t count = layout->count_total + layout->sum_total;
    double *totals = arena_alloc(test_arena(), 3 * count, sizeof *totals);
    double *sums = totals + count, *squares = sums + count;
    Sampler *sampler = sampler_create(layout, SIMD_AUTO);
    sampler_load(sampler, fight->cell, 1);
    for (uint64_t batch = 0; batch < BATCHES; batch++) {
        Tally tally;
        tally_init(&tally, layout);
        sampler_run(sampler, &(TrialRange){batch * BATCH_TRIALS, BATCH_TRIALS}, &tally);
        tally_totals(&tally, layout, totals);
        tally_free(&tally);
        for (size_t i = 0; i < count; i++) {
            double excess = totals[i] - BATCH_TRIALS * exact[i];
            sums[i] += excess;
            squares[i] += excess * excess;
        }
    }
    sampler_free(sampler);
    for (size_t i = 0; i < count; i++) {
        double error = sqrt(fmax(0, squares[i] - sums[i] * sums[i] / BATCHES));
        cr_assert(fabs(sums[i]) <= 6 * error + (i < layout->count_total ? RARE_COUNT : RARE_SUM),
                  "figure %zu is %.8g exactly, and %.8g in the sample\n%s", i, exact[i],
                  exact[i] + sums[i] / (BATCHES * BATCH_TRIALS), fight->text);
    }
}

enum { RIVAL_TRIALS = 2000000 };

Test(random_fights, sampling_fits_the_exact_engine_on_every_figure) {
    int solved = 0;
    for (uint64_t seed = 401; seed <= 480; seed++) {
        Fight fight = fight_compile(random_fight(seed, (FightKind){.size = "$tiny", .scale = 1}));
        const double *exact = fight_solve(&fight, RIVAL_TRIALS);
        if (!exact) continue;
        solved++;
        compare_with_sampling(&fight, exact);
    }
    cr_assert_geq(solved, 60);
}

static void assert_same_chances(const double *got, const double *expected, size_t count, const char *text) {
    for (size_t i = 0; i < count; i++)
        cr_assert(fabs(got[i] - expected[i]) < 1e-9, "%.12g became %.12g\n%s", expected[i], got[i], text);
}

/* In every other fight a trigger would apply it, on a condition that ranges alone do not rule out. */
Test(random_fights, a_status_that_is_never_applied_changes_no_probability) {
    int solved = 0;
    for (uint64_t seed = 501; seed <= 560; seed++) {
        FightKind kind = {.size = "$tiny", .scale = 1};
        Fight plain = fight_compile(random_fight(seed, kind));
        kind.more_statuses = "cursed: {turns: 2, taunts: true, changes: {atk: atk / 3, def: 2, speed: 9},"
                             " triggers: {curse: {on: struck, do: {damage: 1d4}}}},";
        if (seed % 2)
            kind.more_triggers =
                "never: {on: turn_start, if: now.hp > now.hp + now.mana, do: {apply: cursed}},";
        Fight declared = fight_compile(random_fight(seed, kind));
        const double *expected = fight_solve(&plain, RIVAL_TRIALS);
        if (!expected) continue;
        solved++;
        const double *got = fight_solve(&declared, 0);
        assert_same_chances(got + declared.layout.ended, expected + plain.layout.ended, ENDED_KINDS,
                            declared.text);
        assert_same_chances(got + declared.layout.kill_round, expected + plain.layout.kill_round,
                            plain.layout.max_rounds, declared.text);
    }
    cr_assert_geq(solved, 45);
}
