#include "run/transcribe.h"

#include "run/footprint.h"
#include "store/summarize.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* So that a thread has the next block to go on with while its last waits for its turn. */
enum { DRAFTS_PER_SEAT = 2 };

typedef struct {
    const Journal *journal;
    const RunPlan *plan;
    const ResultsHeader *header;
    ResultsWriter *writer;
    TranscriptOptions options;
    uint64_t first, end; /* blocks */
    atomic_bool has_given_up;
    Error *error;
} Transcript;

/* One block's results, which any thread may work out. */
typedef struct {
    Errand errand;
    const Transcript *transcript;
    uint64_t number;
    Summarizer *summarizer; /* this and the next two are made when first needed */
    CellResult *cells;
    size_t *offsets;
    size_t count, cells_made;
    bool has_failed;
    Error error;
} Draft;

ResultsHeader transcript_header(const RunPlan *plan, Arena *arena) {
    ResultsHeader header = summarize_header(plan->scenario, &plan->layout, arena);
    header.shard = plan->shard.number;
    header.shard_count = plan->shard.count;
    return header;
}

static void add_cell(Draft *draft, const Block *block, size_t offset) {
    const Transcript *transcript = draft->transcript;
    if (!draft->summarizer) {
        draft->summarizer = summarizer_create(&transcript->plan->layout, transcript->header);
        draft->cells = memory_zeroed(transcript->plan->block_cells, sizeof *draft->cells);
        draft->offsets = memory_zeroed(transcript->plan->block_cells, sizeof *draft->offsets);
    }
    if (draft->count == draft->cells_made)
        cell_result_init(&draft->cells[draft->cells_made++], transcript->header);
    summarize_cell(draft->summarizer, &block->tallies[offset], block->statuses[offset],
                   &draft->cells[draft->count]);
    draft->offsets[draft->count++] = offset;
}

static void summarize_block(Errand *errand, int seat) {
    (void)seat;
    Draft *draft = (Draft *)errand;
    const Transcript *transcript = draft->transcript;
    draft->count = 0;
    if (transcript->has_given_up || journal_share_done(transcript->journal, draft->number) == 0) return;
    Block *block = journal_load(transcript->journal, transcript->plan, draft->number, &draft->error);
    draft->has_failed = block == NULL;
    for (size_t i = 0; block && i < block->size; i++)
        if (block->statuses[i] != STATUS_PENDING) add_cell(draft, block, i);
    block_free(block);
}

static void draft_free(Draft *draft) {
    for (size_t i = 0; i < draft->cells_made; i++) cell_result_free(&draft->cells[i]);
    summarizer_free(draft->summarizer);
    free(draft->cells);
    free(draft->offsets);
}

static bool put_draft(Transcript *transcript, Gang *gang, const Draft *draft) {
    const TranscriptOptions *options = &transcript->options;
    double share_done = (double)draft->number / (double)transcript->end;
    if (options->watcher && !options->watcher(options->context, share_done, transcript->error)) return false;
    gang_await(gang, &draft->errand);
    if (draft->has_failed) *transcript->error = draft->error;
    bool ok = !draft->has_failed;
    for (size_t i = 0; ok && i < draft->count; i++)
        ok = results_put(transcript->writer,
                         plan_sweep_index(transcript->plan, draft->number, draft->offsets[i]),
                         &draft->cells[i], transcript->error);
    return ok;
}

/* The gang summarises some blocks ahead of the one that is put. */
static void put_blocks(Gang *gang, void *context) {
    Transcript *transcript = context;
    size_t count = gang ? DRAFTS_PER_SEAT * (size_t)gang_seats(gang) : 1;
    Draft *drafts = memory_zeroed(count, sizeof *drafts);
    uint64_t sent = transcript->first, put = transcript->first;
    bool ok = results_use_gang(transcript->writer, gang, transcript->error);
    while (ok && put < transcript->end) {
        for (; sent < transcript->end && sent < put + count; sent++) {
            Draft *draft = &drafts[sent % count];
            draft->errand.run = summarize_block;
            draft->transcript = transcript;
            draft->number = sent;
            gang_send(gang, &draft->errand);
        }
        ok = put_draft(transcript, gang, &drafts[put % count]);
        if (ok) put++;
    }
    transcript->has_given_up = !ok;
    for (; put < sent; put++) gang_await(gang, &drafts[put % count].errand);
    for (size_t i = 0; i < count; i++) draft_free(&drafts[i]);
    free(drafts);
    if (!results_use_gang(transcript->writer, NULL, transcript->error)) transcript->has_given_up = true;
}

/* A cell's results are about as large as its tally. So is a draft's summarizer, and each thread also holds a
 * block of tallies. */
static int threads_for(const Transcript *transcript) {
    const RunPlan *plan = transcript->plan;
    size_t tally_bytes =
        plan->layout.count_total * sizeof(uint64_t) + plan->layout.sum_total * sizeof(WideSum);
    size_t tallies = (DRAFTS_PER_SEAT + 1) * plan->block_cells + DRAFTS_PER_SEAT;
    int threads = footprint_writing_threads(transcript->options.threads, tallies * tally_bytes);
    uint64_t blocks = transcript->end - transcript->first;
    return blocks < (uint64_t)threads ? (int)blocks : threads;
}

bool transcribe(const Journal *journal, const RunPlan *plan, const ResultsHeader *header,
                ResultsWriter *writer, TranscriptOptions options, Error *error) {
    Transcript transcript = {.journal = journal,
                             .plan = plan,
                             .header = header,
                             .writer = writer,
                             .options = options,
                             .end = plan_block_count(plan),
                             .error = error};
    while (transcript.first < transcript.end &&
           plan_sweep_index(plan, transcript.first, 0) < results_next_cell(writer))
        transcript.first++;
    gang_lead(threads_for(&transcript), put_blocks, &transcript);
    return !transcript.has_given_up;
}

static const char *create_temporary(Arena *arena, Error *error) {
    const char *folder = getenv("TMPDIR");
    if (!folder || !*folder) folder = "/tmp";
    char *path = arena_printf(arena, "%s/killtime-XXXXXX", folder);
    int descriptor = mkstemp(path);
    if (descriptor < 0) {
        error_failed(error, "cannot write a temporary file in %s: %s", folder, strerror(errno));
        return NULL;
    }
    close(descriptor);
    return path;
}

Results *transcribe_snapshot(Journal *journal, const char *name, Error *error) {
    const Recipe *recipe = journal_recipe(journal, error);
    RunPlan plan;
    Scenario *scenario = recipe ? plan_from_recipe(recipe, name, &plan, error) : NULL;
    if (!scenario) return NULL;
    Arena arena = {0};
    ResultsHeader header = transcript_header(&plan, &arena);
    header.sampler_version = recipe->sampler_version;
    const char *path = create_temporary(&arena, error);
    ResultsWriter *writer = path ? results_create(path, &header, error) : NULL;
    TranscriptOptions options = {.threads = 1};
    bool ok = writer && transcribe(journal, &plan, &header, writer, options, error);
    if (!ok) results_abandon(writer);
    ok = ok && results_finish(writer, error);
    Results *results = ok ? results_open(path, error) : NULL;
    if (path) unlink(path);
    arena_free(&arena);
    scenario_free(scenario);
    return results;
}
