/* Prints a hash of the counts of each scenario's first cells, so that two processors can be compared.
 *
 *   digests SCENARIO...
 */
#include "engine/sampler.h"
#include "model/scenario.h"
#include "sheet/workbook.h"

#include <inttypes.h>
#include <stdio.h>
#include <xxhash.h>

enum { MOST_CELLS = 4, TRIALS = 20000 };

/* Spares the build for Arm the libraries that read one. */
bool workbook_read(Arena *arena, const char *path, const Text *bytes, const Node *sheet, Grid *grid,
                   Error *error) {
    (void)arena, (void)bytes, (void)sheet, (void)grid;
    return error_input(error, "this program cannot read the workbook '%s'", path);
}

static uint64_t digest_of(const Scenario *scenario, const Cell *cells, size_t count) {
    SweepBounds bounds = {0};
    for (size_t i = 0; i < count; i++) bounds_include_cell(&bounds, &cells[i]);
    TallyLayout layout = tally_layout(&bounds, scenario->record, scenario->is_duel, scenario->layer_count,
                                      scenario->condition_count);
    Tally tallies[MOST_CELLS];
    for (size_t i = 0; i < count; i++) tally_init(&tallies[i], &layout);
    Sampler *sampler = sampler_create(&layout, SIMD_AUTO);
    sampler_load(sampler, cells, count);
    sampler_run(sampler, &(TrialRange){.trial_count = TRIALS}, tallies);
    sampler_free(sampler);
    Text bytes = {0};
    for (size_t i = 0; i < count; i++) {
        tally_encode(&tallies[i], &layout, &bytes);
        tally_free(&tallies[i]);
    }
    uint64_t digest = XXH3_64bits(bytes.data, bytes.length);
    text_free(&bytes);
    return digest;
}

static bool print_digest(const char *path, Error *error) {
    Scenario *scenario = scenario_load(path, NULL, error);
    if (!scenario) return false;
    CellCompiler *compiler = cell_compiler_create(scenario);
    Arena arena = {0};
    Cell cells[MOST_CELLS];
    uint64_t all = scenario->sweep.cell_count;
    size_t count = all < MOST_CELLS ? (size_t)all : MOST_CELLS;
    bool is_sound = true;
    for (size_t i = 0; i < count && is_sound; i++)
        is_sound = cell_compile(compiler, i * all / count, &arena, &cells[i], error);
    if (is_sound) printf("%016" PRIx64 " %s\n", digest_of(scenario, cells, count), path);
    arena_free(&arena);
    cell_compiler_free(compiler);
    scenario_free(scenario);
    return is_sound;
}

int main(int argc, char **argv) {
    Error error = {0};
    for (int i = 1; i < argc; i++)
        if (!print_digest(argv[i], &error)) break;
    if (error.status) fprintf(stderr, "%s\n", error.message);
    return error.status;
}
