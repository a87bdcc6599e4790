#include "report/overview.h"

#include "plot/survey.h"

#include <math.h>

enum { BLOCK_CELLS = 4096 };

/* `sign` is 1 to keep the greatest, and -1 the least. */
static void keep_extreme(Extreme *kept, Extreme candidate, int sign) {
    if (isnan(kept->value) || sign * candidate.value > sign * kept->value) *kept = candidate;
}

static void include_cell(Overview *overview, const Sweep *sweep, uint64_t index, const CellResult *cell) {
    overview->statuses[cell_result_status(cell)]++;
    if (cell_is_pending(cell)) return;
    size_t position[MAX_AXES];
    sweep_position(sweep, index, position);
    for (size_t axis = 0; axis < sweep->axis_count; axis++) overview->is_reached[axis][position[axis]] = true;

    double trials = cell->summary[COLUMN_TRIALS], outlasting = cell_outlasting(cell);
    if (trials > 0 && trials < 0x1p63) {
        overview->fewest_trials = fmin(overview->fewest_trials, trials);
        overview->most_trials = fmax(overview->most_trials, trials);
    }
    if (isnan(cell->summary[COLUMN_MEAN_ROUNDS])) {
        overview->endless++;
        return;
    }
    if (outlasting > 0) {
        overview->cut_short++;
        keep_extreme(&overview->most_outlasting, (Extreme){outlasting, index, outlasting}, 1);
    }
    Extreme headline = {cell->summary[overview->headline], index, outlasting};
    keep_extreme(&overview->least, headline, -1);
    keep_extreme(&overview->most, headline, 1);
}

bool overview_make(Results *results, Arena *arena, Overview *overview, Error *error) {
    const ResultsHeader *header = results_header(results);
    const Sweep *sweep = &header->sweep;
    *overview = (Overview){.most_outlasting.value = NAN,
                           .least.value = NAN,
                           .most.value = NAN,

                           .fewest_trials = NAN,
                           .most_trials = NAN};
    overview->headline = header->is_duel            ? COLUMN_WIN_PROBABILITY
                         : header->reads_in_seconds ? COLUMN_MEAN_SECONDS
                                                    : COLUMN_MEAN_ROUNDS;
    for (size_t axis = 0; axis < sweep->axis_count; axis++)
        overview->is_reached[axis] = arena_alloc(arena, sweep->axes[axis].count, sizeof(bool));

    const Column columns[] = {COLUMN_STATUS,           COLUMN_TRIALS,
                              COLUMN_KILL_PROBABILITY, COLUMN_ENDED_PROBABILITY,
                              COLUMN_MEAN_ROUNDS,      overview->headline};
    double(*values)[BLOCK_CELLS] = arena_alloc(arena, COUNT_OF(columns), sizeof *values);
    CellResult cell = {0};
    for (uint64_t first = 0; first < sweep->cell_count; first += BLOCK_CELLS) {
        size_t count = sweep->cell_count - first < BLOCK_CELLS ? sweep->cell_count - first : BLOCK_CELLS;
        for (size_t column = 0; column < COUNT_OF(columns); column++)
            if (!results_read_column(results, columns[column], first, count, values[column], error))
                return false;
        for (size_t i = 0; i < count; i++) {
            for (size_t column = 0; column < COUNT_OF(columns); column++)
                cell.summary[columns[column]] = values[column][i];
            include_cell(overview, sweep, first + i, &cell);
        }
    }
    return true;
}
