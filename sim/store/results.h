/* Results files: what they hold, and writing and reading them cell by cell in flat memory. One thread only.
 */
#pragma once

#include "base/gang.h"
#include "base/memory.h"
#include "base/sweep.h"

enum { RESULTS_FORMAT_VERSION = 2 };

typedef enum { STATUS_PENDING, STATUS_SAMPLED, STATUS_PRECISE, STATUS_CAPPED, STATUS_EXACT } CellStatus;

/* The summary's columns, in the order of export. */
typedef enum {
    COLUMN_TRIALS,
    COLUMN_STATUS, /* a CellStatus */
    COLUMN_KILL_PROBABILITY,
    COLUMN_KILL_PROBABILITY_LO,
    COLUMN_KILL_PROBABILITY_HI,
    COLUMN_WIN_PROBABILITY,
    COLUMN_WIN_PROBABILITY_LO,
    COLUMN_WIN_PROBABILITY_HI,
    COLUMN_LOSS_PROBABILITY,
    COLUMN_DRAW_PROBABILITY,
    COLUMN_ENDED_PROBABILITY,
    COLUMN_MEAN_ROUNDS_TO_WIN,
    COLUMN_KNOCKOUT_PROBABILITY,
    COLUMN_MEAN_ROUNDS,
    COLUMN_SD_ROUNDS,
    COLUMN_MEAN_ROUNDS_CI95,
    COLUMN_MEAN_SECONDS,
    COLUMN_P05_ROUNDS,
    COLUMN_P50_ROUNDS,
    COLUMN_P95_ROUNDS,
    COLUMN_MEAN_HIT_DAMAGE,
    COLUMN_MEAN_OVERKILL,
    COLUMN_P05_SECONDS, /* a file of format 1 may lack this and all after it */
    COLUMN_P50_SECONDS,
    COLUMN_P95_SECONDS,
    COLUMN_HARM_PER_ROUND,
    COLUMN_HARM_PER_SECOND,
    COLUMN_MEAN_SHOTS,
    COLUMN_MEAN_HITS,
    COLUMN_CASUALTY_PROBABILITY,
    COLUMN_MEAN_CASUALTIES,
    COLUMN_COUNT
} Column;

/* For a percentile in seconds, the same in rounds; otherwise the column itself. */
static inline Column column_in_rounds(Column column) {
    bool is_seconds = column >= COLUMN_P05_SECONDS && column <= COLUMN_P95_SECONDS;
    return is_seconds ? (Column)(COLUMN_P05_ROUNDS + (column - COLUMN_P05_SECONDS)) : column;
}

/* Seconds count from the first shot. Dividing by a whole rate gives 0.282, where multiplying gives
 * 0.28200000000000003. */
double seconds_at_round(double round, double round_seconds);

const char *column_name(Column column);
bool column_applies(Column column, bool is_duel);
const char *status_name(CellStatus status);

/* The columns of the other tables. */
typedef enum {
    FIELD_SIDE,
    FIELD_VALUE,
    FIELD_TALLY,
    FIELD_PROBABILITY,
    FIELD_LAYER,
    FIELD_MEAN_DAMAGE,
    FIELD_ROUND,
    FIELD_CONDITION,
    FIELD_MEMBER,
    FIELD_MEMBER_NAME,
    FIELD_FALL_PROBABILITY,
    FIELD_MEAN_DAMAGE_DEALT,
    FIELD_MEAN_LEFT,
    FIELD_MEAN_HARM_DEALT, /* format 1 had none from here on, so an axis may have such a name too */
    FIELD_MEAN_HEALING,
    FIELD_HEALED,
    FIELD_ABILITY,
    FIELD_MEAN_USES,
    FIELD_MEAN_HARM,
    FIELD_STATUS,
    FIELD_UPTIME,
    FIELD_COUNTER,
    FIELD_SHORT_PROBABILITY,
    FIELD_WAVE,
    FIELD_REACH_PROBABILITY,
    FIELD_CLEAR_PROBABILITY,
    FIELD_MEAN_ROUNDS,
    FIELD_STANDING_PROBABILITY,
    FIELD_MEAN_HEALTH,
    FIELD_MEAN_VALUE,
    FIELD_COUNT
} TableField;

extern const char *const FIELD_NAMES[FIELD_COUNT];
static const char *const SIDE_NAMES[2] = {"attacker", "defender"};

/* Bin i covers `width` values from first + i * width, each worth 1 / per_unit of a round or a point. */
typedef struct {
    size_t count;
    int64_t first, width, per_unit;
} Bins;

static inline double bins_value(const Bins *bins, size_t bin) {
    return (double)(bins->first + (int64_t)bin * bins->width) / (double)bins->per_unit;
}

typedef struct {
    const char *title, *ruleset_name;
    const char *scenario_text, *ruleset_text, *tables_text, *input_hash;
    const char *program_version;
    int sampler_version;
    uint64_t seed;
    Sweep sweep;
    int shard, shard_count; /* 1 of 1 for a whole run; cells of other shards are pending */
    unsigned record;        /* RECORD_ bits */
    bool is_duel, has_squad_tables, reads_in_seconds;
    bool reads_in_milliseconds;   /* as well; the columns stay in seconds */
    Bins round_bins, damage_bins; /* of kill_round and condition; of hit_damage and overkill */
    size_t member_count;          /* of the largest side in any cell */
    size_t ledger_count, condition_count, build_count;
    const char *const *ledger_names;    /* rolled, each layer, overkill, ignored */
    const char *const *condition_names; /* `out` last */
    const char *const *build_names;
    unsigned body_layers, sometimes_body_layers; /* as in a Scenario; for summarizing, and not stored */
    const char *const *build_labels;             /* the same as typed, or NULL */

    /* What some member has in some cell. A run with any of them has `attack` among its abilities. */
    size_t ability_count, status_count, counter_count, wave_count;
    const char *const *ability_names; /* and the triggers' */
    const char *const *status_names, *const *counter_names;
    size_t course_rounds; /* how many rounds each member is followed through */
} ResultsHeader;

static inline bool results_have_party(const ResultsHeader *header) { return header->ability_count > 0; }

static inline const char *results_build_label(const ResultsHeader *header, size_t build) {
    return (header->build_labels ? header->build_labels : header->build_names)[build];
}

/* A cell's arrays. [sides] is 2 in a duel, attacker first, and otherwise 1: the defender. All hold totals
 * over the cell's trials, or one trial's expectation in an exact cell. Damage is in points. */
typedef enum {
    ARRAY_KILL_ROUND,   /* [round_bins] */
    ARRAY_HIT_DAMAGE,   /* [sides][damage_bins] */
    ARRAY_OVERKILL,     /* [sides][damage_bins] */
    ARRAY_LEDGER,       /* [sides][ledger_count] */
    ARRAY_CONDITION,    /* [sides][round_bins][condition_count], averaged over a side's members */
    ARRAY_MEMBER_BUILD, /* [2][member_count]: an index of build_names. NaN here and below for no such member
                         */
    ARRAY_MEMBER_FALLS, /* [2][member_count] */
    ARRAY_MEMBER_DEALT, /* [2][member_count] */
    ARRAY_MEMBER_LEFT,  /* [2][member_count] */
    ARRAY_LOSSES,       /* [2][member_count + 1] */
    ARRAY_MEMBER_HARM,  /* [2][member_count]; NaN in a file of format 1 */

    /* Where results_have_party. NaN for what a member or a cell does not have. store/party.h reads them. */
    ARRAY_HEALED,         /* [sides][ledger_count] */
    ARRAY_MEMBER_HEALING, /* [2][member_count] */
    ARRAY_MEMBER_TURNS,   /* [2][member_count] */
    ARRAY_MEMBER_WAVE,    /* [2][member_count]: a defender's, from 1 */
    ARRAY_ABILITY_USES,   /* [2][member_count][ability_count], like the next two */
    ARRAY_ABILITY_HARM,
    ARRAY_ABILITY_HEALING,
    ARRAY_STATUS_TURNS,  /* [2][member_count][status_count] */
    ARRAY_COUNTER_SHORT, /* [2][member_count][counter_count] */
    ARRAY_WAVE_REACHED,  /* [wave_count], like the next two */
    ARRAY_WAVE_CLEARED,
    ARRAY_WAVE_ROUNDS,
    ARRAY_COURSE_STANDING, /* [2][member_count][course_rounds] */
    ARRAY_COURSE_HEALTH,   /* likewise, over the trials in which it stands */
    ARRAY_COURSE_COUNTER,  /* [2][member_count][counter_count][course_rounds], likewise */
    ARRAY_COUNT
} CellArray;

static inline bool array_holds_totals(CellArray array) {
    return array != ARRAY_MEMBER_BUILD && array != ARRAY_MEMBER_WAVE;
}

/* Doubles per cell; 0 for an array that these results do not keep. */
size_t results_array_size(const ResultsHeader *header, CellArray array);

typedef struct {
    double summary[COLUMN_COUNT]; /* NaN where undefined, or where the column does not apply */
    double max_rounds, round_seconds;
    double *arrays[ARRAY_COUNT]; /* NULL for those not kept */
} CellResult;

void cell_result_init(CellResult *cell, const ResultsHeader *header);  /* as pending */
void cell_result_clear(CellResult *cell, const ResultsHeader *header); /* back to pending */
void cell_result_free(CellResult *cell);

static inline CellStatus cell_result_status(const CellResult *cell) {
    return (CellStatus)cell->summary[COLUMN_STATUS];
}

/* What to divide an array by for a figure per trial: the trials, or 1 in an exact cell. */
static inline double cell_result_weight(const CellResult *cell) {
    return cell_result_status(cell) == STATUS_EXACT ? 1 : cell->summary[COLUMN_TRIALS];
}

/* An exact cell's chances are rounded sums: a certainty may add up to a hair on either side of 1. */
#define CERTAINTY_SLACK 1e-12
double exact_share(double chance);

/* A count of trials, as a share of the cell's. */
double cell_result_share(const CellResult *cell, double count);

/* Fills a duel's two casualty columns from its ARRAY_LOSSES, `trials` and `status`. */
void cell_result_count_casualties(CellResult *cell, const ResultsHeader *header);

/* False, with a bad-input error, if an axis's name cannot be a dimension of the file. */
bool results_check_axis_name(const char *name, Error *error);

/* Writes to `path` itself: the caller names a temporary file and publishes it. Cells come in rising order,
 * and those never put are pending. The header must outlast the writer. Finishing frees the writer, and says
 * whether the whole file was written; if not, it is removed. */
typedef struct ResultsWriter ResultsWriter;
ResultsWriter *results_create(const char *path, const ResultsHeader *header, Error *error);
bool results_put(ResultsWriter *writer, uint64_t index, const CellResult *cell, Error *error);
bool results_finish(ResultsWriter *writer, Error *error);
void results_abandon(ResultsWriter *writer);             /* and removes the file */
uint64_t results_next_cell(const ResultsWriter *writer); /* the least index that may be put */

/* From now on that gang compresses what is put. Its leader must give NULL again before it does anything but
 * put. */
bool results_use_gang(ResultsWriter *writer, Gang *gang, Error *error);

/* Frees the writer, and keeps its unfinished file under the name `kept`. */
bool results_pause(ResultsWriter *writer, const char *kept, Error *error);

/* Goes on with such a file, as `path`. NULL if there is none, or it is damaged or of another header. Either
 * way `kept` is gone. */
ResultsWriter *results_resume(const char *kept, const char *path, const ResultsHeader *header);

/* Publishes `temporary` as `path`. What is there is replaced only if it has the same inputs, sampler and
 * shard; otherwise it is kept under a new name, which is appended to `moved_to`. */
bool results_publish(const char *temporary, const char *path, const ResultsHeader *header, Text *moved_to,
                     Error *error);

typedef struct Results Results;
bool results_is_file(const char *path); /* by its signature alone */
Results *results_open(const char *path, Error *error);
void results_close(Results *results);
void results_forget_blocks(Results *results); /* frees the few megabytes that reading keeps at hand */
const ResultsHeader *results_header(const Results *results);

/* Reads the summary, and the arrays whose bit (1 << CellArray) is set. Any order works; rising is fastest. */
enum { NO_ARRAYS = 0, ALL_ARRAYS = (1 << ARRAY_COUNT) - 1 };
bool results_read(Results *results, uint64_t index, unsigned arrays, CellResult *cell, Error *error);

/* One column of `count` cells from `first`. */
bool results_read_column(Results *results, Column column, uint64_t first, size_t count, double *values,
                         Error *error);
