/* The board, driven from one thread, so that the order of events is the test's to choose. */
#include "run/board.h"
#include "run/output.h"
#include "run/run.h"
#include "run/support_run.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

TestSuite(dealing, .timeout = 300);

enum { SEATS = 3 };
static const Shard WHOLE = {1, 1};

static Journal *continue_journal(const char *path, RunPlan *plan) {
    Error error = {0};
    Journal *journal = journal_continue(path, plan, &error);
    cr_assert(journal, "%s", error.message);
    return journal;
}

/* Seats finish in a random order, and do a random part of each tile. Every `save_every` tiles it saves. */
static void work_haphazardly(const char *path, RunPlan plan, unsigned seed, int save_every) {
    Journal *journal = continue_journal(path, &plan);
    Board *board = board_create(&plan, journal, &(BoardOptions){.remote_seats = SEATS, .tile_seconds = 1000});
    Worker *workers[SEATS];
    Tile tiles[SEATS];
    Deal deals[SEATS];
    TileResult result = {0};
    for (int seat = 0; seat < SEATS; seat++)
        workers[seat] = worker_create(&plan, SIMD_AUTO), deals[seat] = DEAL_LATER;
    for (int seated = SEATS, tile_count = 0; seated > 0;) {
        int seat = rand_r(&seed) % SEATS;
        if (deals[seat] == DEAL_OVER) continue;
        bool has_tile = deals[seat] == DEAL_TILE;
        if (has_tile && rand_r(&seed) % 2)
            tiles[seat].span.count -= (uint64_t)rand_r(&seed) % tiles[seat].span.count;
        if (has_tile) worker_do(workers[seat], &tiles[seat], NULL, &result);
        deals[seat] = board_swap(board, seat, has_tile ? &result : NULL, &tiles[seat]);
        seated -= deals[seat] == DEAL_OVER;
        if (has_tile && ++tile_count % save_every == 0) board_save(board);
    }
    cr_assert(board_state(board).is_finished);
    for (int seat = 0; seat < SEATS; seat++) worker_free(workers[seat]);
    text_free(&result.tallies);
    board_free(board);
    journal_close(journal);
}

/* These two give the share that was already done. This one leaves the finished work in the journal. */
static double finish_journal(const char *path, RunPlan plan) {
    Journal *journal = continue_journal(path, &plan);
    double share_done = finish_at_board(journal, &plan);
    journal_close(journal);
    return share_done;
}

static double finish_run(const RunPlan *plan, const char *output) {
    Error error = {0};
    Text moved_to = {0};
    Run *run = run_open(plan, output, &(RunOptions){.threads = 1, .save_seconds = 1000}, &error);
    double share_done = run ? run_state(run).share_done : 0;
    if (!run || run_simulate(run, &error) != RUN_DONE || run_write(run, &moved_to, &error) != RUN_DONE)
        cr_assert_fail("%s", error.message);
    run_close(run);
    return share_done;
}

static const char *journal_path(const RunPlan *plan, const char *output) {
    return output_journal_path(test_arena(), output, plan->scenario->input_hash, plan->shard);
}

/* Each cell's status and tally. */
static void pack_cells(const char *path, RunPlan plan, Text *out) {
    Journal *journal = continue_journal(path, &plan);
    text_clear(out);
    for (uint64_t number = 0; number < plan_block_count(&plan); number++) {
        Error error = {0};
        Block *block = journal_load(journal, &plan, number, &error);
        if (!block) cr_assert_fail("%s", error.message);
        for (size_t i = 0; i < block->size; i++) {
            pack_number(out, block->statuses[i]);
            tally_encode(&block->tallies[i], &plan.layout, out);
        }
        block_free(block);
    }
    journal_close(journal);
}

static bool same_bytes(const Text *a, const Text *b) {
    return a->length == b->length && memcmp(a->data, b->data, a->length) == 0;
}

Test(dealing, spans_join_and_are_taken_from_the_lowest) {
    Spans spans = {0};
    spans_add(&spans, (Span){20, 5});
    spans_add(&spans, (Span){0, 10});
    spans_add(&spans, (Span){40, 0});
    spans_add(&spans, (Span){30, 1});
    cr_assert(spans.count == 3 && spans.total == 16);
    spans_add(&spans, (Span){10, 10});
    cr_assert(spans.count == 2 && spans.items[0].count == 25);
    Span first = spans_take(&spans, 7), second = spans_take(&spans, 100);
    cr_assert(first.first == 0 && first.count == 7 && second.first == 7 && second.count == 18);
    cr_assert(spans.total == 1 && spans.items[0].first == 30);
    spans_free(&spans);
}

Test(dealing, shards_hold_every_cell_once_and_in_rising_order) {
    RunPlan whole = plan_of(ONE_CELL "sweep: {defender.con: 1..53, attacker.rank: 0..2}\n", WHOLE, 1);
    static const int COUNTS[] = {1, 2, 3, 7, 19, 158, 159, 200};
    for (size_t i = 0; i < COUNT_OF(COUNTS); i++) {
        int seen[159] = {0};
        for (int number = 1; number <= COUNTS[i]; number++) {
            RunPlan plan = plan_make(whole.scenario, &whole.bounds, (Shard){number, COUNTS[i]}, 3);
            int64_t last = -1;
            for (uint64_t block = 0; block < plan_block_count(&plan); block++) {
                for (size_t offset = 0; offset < plan_block_size(&plan, block); offset++) {
                    int64_t cell = (int64_t)plan_sweep_index(&plan, block, offset);
                    cr_assert(cell > last && cell < 159);
                    seen[last = cell]++;
                }
            }
        }
        for (int cell = 0; cell < 159; cell++)
            cr_assert_eq(seen[cell], 1, "%d shards, cell %d", COUNTS[i], cell);
    }
}

Test(dealing, idle_seats_share_one_cell_evenly_and_ask_for_more) {
    RunPlan plan = plan_of(ONE_CELL "trials: 1073741824\n", WHOLE, 2);
    Journal *journal = continue_journal("j", &plan);
    Board *board = board_create(&plan, journal, &(BoardOptions){1, 1, .tile_seconds = 1});
    Tile own, other;
    cr_assert(board_swap(board, 0, NULL, &own) == DEAL_TILE &&
              board_swap(board, 1, NULL, &other) == DEAL_TILE);
    cr_assert(own.span.first == 0 && own.span.count == 1 << 29);
    cr_assert(other.span.first == 1 << 29 && other.span.count == 1 << 29);

    cr_assert_eq(board_swap(board, 1, &(TileResult){.done = 1 << 29}, &other), DEAL_LATER);
    cr_assert(*board_yield_flag(board, 0));
    cr_assert_eq(board_swap(board, 0, &(TileResult){.done = 1 << 28}, &own), DEAL_TILE);
    cr_assert_not(*board_yield_flag(board, 0));
    cr_assert_eq(board_swap(board, 1, NULL, &other), DEAL_TILE);
    cr_assert(own.span.first == 2 << 27 && own.span.count == 1 << 27);
    cr_assert(other.span.first == 3 << 27 && other.span.count == 1 << 27);
    cr_assert_float_eq(board_state(board).share_done, 0.75, 1e-12);
    board_free(board);
    journal_close(journal);
}

Test(dealing, seats_finish_long_blocks_together_and_take_short_ones_alone) {
    for (int is_long = 0; is_long < 2; is_long++) {
        RunPlan plan = plan_of(is_long ? SWEEP "trials: 1e10\n" : SWEEP "trials: 1000\n", WHOLE, 2);
        Journal *journal = continue_journal(is_long ? "long" : "short", &plan);
        Board *board = board_create(&plan, journal, &(BoardOptions){.remote_seats = 2, .tile_seconds = 1});
        Tile first, second;
        cr_assert(board_swap(board, 0, NULL, &first) == DEAL_TILE &&
                  board_swap(board, 1, NULL, &second) == DEAL_TILE);
        cr_assert_eq(plan_block_count(&plan), is_long ? 5 : 2);
        cr_assert(first.block == 0 && second.block == (is_long ? 0 : 1));
        cr_assert(first.span.count == second.span.count && first.span.count == (is_long ? 5000000000 : 1000));
        board_free(board);
        journal_close(journal);
    }
}

Test(dealing, no_order_or_cut_of_tiles_changes_a_table) {
    static const char *const KINDS[] = {"trials: 3000\n", "precision: 0.5%\ntrials: 30000\n",
                                        "engine: exact\n", "engine: auto\ntrials: 5000\n"};
    for (size_t kind = 0; kind < COUNT_OF(KINDS); kind++) {
        RunPlan plan = plan_of(test_printf("%s%s", SWEEP, KINDS[kind]), WHOLE, 1);
        const char *plain = test_printf("plain%zu.h5", kind), *cut = test_printf("cut%zu.h5", kind);
        finish_run(&plan, plain);
        for (unsigned seed = 1; seed <= 3; seed++) {
            plan.block_cells = 7 * seed * seed;
            plan.grain = 64;
            work_haphazardly(journal_path(&plan, cut), plan, seed, 1000);
            cr_assert_eq(finish_run(&plan, cut), 1);
            assert_same_results(plain, cut);
        }
    }
}

/* The tallies are compared at every cut, and the whole results file at each cut that keeps more work. */
static void cut_at_every_byte(const char *scenario_text) {
    RunPlan plan = plan_of(scenario_text, WHOLE, 1);
    plan.block_cells = 2;
    plan.grain = 64;
    Text expected = {0}, found = {0};
    finish_journal("plain", plan);
    pack_cells("plain", plan, &expected);
    finish_run(&plan, "plain.h5");

    work_haphazardly("whole", plan, 1, 2);
    Text whole = read_bytes("whole");
    const char *path = journal_path(&plan, "cut.h5");
    double last_share = -1;
    int different_shares = 0;
    for (size_t length = 0; length <= whole.length; length++) {
        write_bytes(path, whole.data, length);
        double share = finish_journal(path, plan);
        pack_cells(path, plan, &found);
        if (!same_bytes(&found, &expected) || share < last_share) cr_assert_fail("cut at %zu", length);
        if (share == last_share) continue;
        last_share = share;
        different_shares++;
        write_bytes(path, whole.data, length);
        finish_run(&plan, "cut.h5");
        assert_same_results("plain.h5", "cut.h5");
    }
    cr_assert_eq(last_share, 1);
    cr_assert_geq(different_shares, 4, "the journal held no unfinished block");
    text_free(&expected);
    text_free(&found);
}

Test(dealing, a_journal_cut_at_any_byte_ends_with_the_same_tables) {
    cut_at_every_byte(tiny_scenario("trials: 300\nsweep: {defender.health: [5, 7, 9]}\n"));
}

Test(dealing, so_does_one_cut_between_the_looks_of_precision) {
    cut_at_every_byte(tiny_scenario("precision: 0.5%\ntrials: 21000\nsweep: {defender.health: [1, 7]}\n"));
}

Test(dealing, a_damaged_byte_anywhere_loses_work_but_changes_no_tally) {
    RunPlan plan = plan_of(tiny_scenario("trials: 300\n"), WHOLE, 1);
    plan.grain = 64;
    work_haphazardly("whole", plan, 2, 1);
    Text whole = read_bytes("whole"), expected = {0}, found = {0};
    pack_cells("whole", plan, &expected);
    const char *path = "damaged";
    enum { PAST_THE_VERSION = 12 };
    for (size_t at = PAST_THE_VERSION; at < whole.length; at++) {
        whole.data[at] ^= 0x10;
        write_bytes(path, whole.data, whole.length);
        whole.data[at] ^= 0x10;
        double share = finish_journal(path, plan);
        pack_cells(path, plan, &found);
        if (!same_bytes(&found, &expected) || share == 1) cr_assert_fail("byte %zu", at);
    }
    text_free(&expected);
    text_free(&found);
}

Test(dealing, compacting_drops_only_outdated_records_and_a_failure_drops_none) {
    RunPlan plan = plan_of(SWEEP "trials: 100000\n", WHOLE, 1);
    plan.block_cells = 25;
    plan.grain = 64;
    work_haphazardly("j", plan, 3, 1);
    Text before = {0}, after = {0};
    pack_cells("j", plan, &before);
    size_t size = read_bytes("j").length;

    Error error = {0};
    Journal *journal = continue_journal("j", &plan);
    cr_assert(journal_compact(journal, size, &error));
    mkdir("j.tmp", 0777);
    cr_assert_not(journal_compact(journal, 0, &error));
    cr_assert_eq(read_bytes("j").length, size);
    rmdir("j.tmp");
    cr_assert(journal_compact(journal, 0, &error), "%s", error.message);
    cr_assert_lt(read_bytes("j").length, size / 2);

    Block *block = journal_load(journal, &plan, 1, &error);
    cr_assert(block && block->pending == 0 && journal_save(journal, block, &error), "%s", error.message);
    block_free(block);
    journal_close(journal);
    pack_cells("j", plan, &after);
    cr_assert(same_bytes(&before, &after));
    text_free(&before);
    text_free(&after);
}
