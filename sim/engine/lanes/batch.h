/* The column executor: a batch of one cell's trials, fought in step. Each register that differs between
 * trials now is a column with a lane for each, and each open block has a mask of the lanes in which it runs.
 * What is fought and tallied matches the scalar executor, count for count. */
#pragma once

#include "engine/accounts.h"
#include "engine/halt.h"
#include "engine/lanes/hints.h"
#include "engine/lanes/histogram.h"
#include "engine/lanes/rolls.h"

/* What a cell's batches share. Start from zero, with the first three fields. */
typedef struct {
    const Cell *cell;
    Arena *arena;
    OddsIndexes *indexes;
    const struct Dealing **dealings; /* by the number of their odds, once first used */
    const void **prepared;           /* by instruction, likewise: the tables of a LOOK_UP or a ROLL */
    Hints hints;                     /* likewise */
    KnownValues hit_damage[2], overkill[2];
    const Cell *family; /* the first of a row of cells that follow each other, as in kinship.h; or NULL */
    bool is_followed;
} CellMemory;

/* Lanes are 2^this bytes. */
static inline int program_width_index(const Program *program) {
    return (program->greatest > INT8_MAX) + (program->greatest > INT16_MAX) + (program->greatest > INT32_MAX);
}

/* An open block, loop, call or phase. */
typedef struct {
    const void *mask;
    int64_t count;      /* of lanes in the mask */
    void *own_mask;     /* a column for this depth */
    Operand assumed[2]; /* registers whose value its test has shown, or NOWHERE */
    Frame frame;
} Block;

/* The damage that is on its way, from its HIT to its HIT_END. */
typedef struct {
    const Block *block;
    int64_t left, harm; /* sums */
} HitSums;

/* A register as it is outside a subset. */
typedef struct {
    kt_amount value;
    void *column, *home;
    const Block *assumer;
} PutBy;

/* The lanes of one block, played alone: see subset.c. */
typedef struct {
    const Block *block;     /* NULL while there is none */
    const uint16_t *places; /* of its lanes, among the batch's */
    size_t lanes_outside;
    int64_t going_on_outside;
    PutBy *outside;
    char *memory; /* for its columns, which have at most half of the batch's lanes */
} Subset;

/* A fight as it stood after a round, before anybody had fallen: see opening.c. */
typedef struct {
    const Cell *family; /* NULL if there is none, as there must be before each new batch of trials */
    const Program *program;
    int32_t next;
    Frame rounds;
    uint64_t path;
    ShotCounts shots;
    Input *registers;
    Tally tally, lent; /* so far; and that of the cell in play */
    Arena arena;
    char *columns;
    size_t capacity;
} Opening;

enum { FEWEST_PASSES_FOR_A_SUBSET = 12 };

enum { ROLL_RESULTS = 3, SPARE_COLUMNS = 4, KEPT_WORDS = MOST_LANES / LANE_GROUP + 2 };

typedef struct {
    const Kernels *kernels;
    const TallyLayout *layout;
    Rolls *rolls;
    Halt halt;
    bool is_halted;
    int32_t work_unwatched; /* since the last look at `halt` */
    char *column_memory, *buffers;
    size_t column_bytes;
    Arena arena; /* for what one batch needs */
    Tally unwanted;
    Opening opening;

    CellMemory *memory;
    const Program *program;
    const LaneKernels *loops;
    Accounts accounts;
    Histogram hit_damage[2], overkill[2];
    int first_side;

    /* By operand. One without a column has the same value in every lane of the open block. Where only a
     * block's test says so, that block is its assumer, and its home still holds every lane's own. */
    kt_amount *values;
    void **columns;
    void **homes; /* NULL for constants, shared registers and NOWHERE */
    const Block **assumers;
    bool *has_changed; /* since the subset began */
    Subset subset;

    Block *blocks, *block;
    uint64_t path;
    size_t trials, lanes; /* at the start; the columns' length now */
    void *fighting;       /* the mask of fights that are not over */
    int64_t going_on;     /* how many those are */
    bool has_falls;       /* since the last JUDGE */
    bool is_opening;      /* a later cell may start from here */
    HitSums hit;
    void *spare[SPARE_COLUMNS];                /* these do not outlast an instruction */
    WideSum *ended_stance, *stance, *recorded; /* see accounts.h */
} Batch;

Batch *batch_create(const Kernels *kernels, const TallyLayout *layout);
void batch_free(Batch *batch);

/* Fights the trials of rolls_begin_batch, and adds them to the tally. */
void batch_fight(Batch *batch, CellMemory *memory, size_t trials, Tally *tally);
void batch_flush_histograms(Batch *batch);

/* With the lanes of the one around it. */
static inline Block *block_open(Batch *batch) {
    Block *block = ++batch->block;
    block->mask = block[-1].mask;
    block->count = block[-1].count;
    block->assumed[0] = block->assumed[1] = NOWHERE;
    return block;
}

static inline const void **batch_prepared(const Batch *batch, const Instruction *instruction) {
    CellMemory *memory = batch->memory;
    if (!memory->prepared)
        memory->prepared =
            arena_alloc(memory->arena, (size_t)batch->program->instruction_count, sizeof(void *));
    return &memory->prepared[instruction - batch->program->instructions];
}

/* columns.c: gives out columns for `trials` lanes, as a fight starts; packs finished lanes away if that pays.
 */
void columns_start(Batch *batch, size_t trials);
void columns_thin(Batch *batch, kt_amount span); /* before that many rounds */

/* subset.c: the open block becomes a subset if that pays, up to its END. */
void subset_consider(Batch *batch, size_t passes);
void subset_end(Batch *batch, int32_t end);

/* opening.c. A cell of a family is fought into a lent tally, which starts with the opening's figures.
 * Resuming gives the instruction to start at. */
Tally *opening_lend_tally(Batch *batch);
int32_t opening_resume(Batch *batch);
void opening_save(Batch *batch, int32_t next);
void opening_free(Opening *opening);

/* control.c: runs the program from there, until every fight is over or it is halted. */
void control_run(Batch *batch, int32_t start);

/* arithmetic.c. The last two open the IF's block, and give true, if it has any lanes. */
void arithmetic_calculate(Batch *batch, const Instruction *instruction, Hint hint);
void arithmetic_select(Batch *batch, const Instruction *instruction, Hint hint);
void arithmetic_set(Batch *batch, const Instruction *instruction, Hint hint);
void arithmetic_calculate_and_set(Batch *batch, const Instruction *instruction, Hint hint);
bool arithmetic_open_if(Batch *batch, const Instruction *instruction);
bool arithmetic_calculate_and_open_if(Batch *batch, const Instruction *instruction, Hint hint);

/* functions.c. A table's values are set between the first two. */
LaneTable lane_table_for(const Batch *batch, size_t count);
void lane_table_finish(const Batch *batch, LaneTable *table);
void functions_calculate(Batch *batch, const Instruction *instruction); /* SCALE, LOOK_UP and RATE */
void functions_schedule(Batch *batch, const Instruction *instruction);
void functions_find_condition(Batch *batch, const Instruction *instruction);
void functions_pick(Batch *batch, const Instruction *instruction);

/* choices.c */
void choices_roll(Batch *batch, const Instruction *instruction, Hint hint);
void choices_draw(Batch *batch, const Instruction *instruction);

/* strike.c */
void strike_set_out(Batch *batch, const Instruction *instruction);
void strike_meet_layers(Batch *batch, const Instruction *instruction);
void strike_end(Batch *batch, const Instruction *instruction);
void strike_recover(Batch *batch, const Instruction *instruction); /* REGENERATE and RECHARGE */

/* ending.c */
void ending_judge(Batch *batch);
void ending_record_stance(Batch *batch, int32_t round);
void ending_close_survivals(Batch *batch);
