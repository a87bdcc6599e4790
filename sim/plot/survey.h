/* A first look at a results file: the part that each axis plays in its charts, and how far the run got. */
#pragma once

#include "plot/charts.h"

enum { NO_AXIS = -1 };

/* What all the charts of one results file share. */
typedef struct {
    Results *results;
    const ResultsHeader *header;
    const Sweep *sweep;
    const ChartOptions *options;
    Arena *arena;
    Error *error;
    bool failed; /* a read did: cells read as pending from then on, and no chart is kept */

    size_t varying;           /* axes with more than one value */
    int order[MAX_AXES];      /* those: the best to run along, the best to compare, the rest; then NO_AXIS */
    int attackers, defenders; /* the axes of a round robin, or NO_AXIS */
    size_t held[MAX_AXES];    /* each axis's value where a chart does not spread it */
    const TargetBand *focus;  /* a target whose cells come first where there is no room for all, or NULL */
    uint64_t pending;         /* cells */
    double least_ended;       /* the lowest share of a cell's trials that ended */
    const char *source;       /* the line at the foot of each chart */
    CellResult cell;
} Survey;

void survey_begin(Survey *survey, Results *results, const ChartOptions *options, Arena *arena, Error *error);
void survey_free(Survey *survey);

/* Valid until the next read. */
const CellResult *survey_read(Survey *survey, uint64_t cell, unsigned arrays);
bool survey_is_scale(const Survey *survey, int axis); /* its values are amounts, so a line may join them */

bool cell_is_pending(const CellResult *cell);
double cell_outlasting(const CellResult *cell); /* the share of its trials that outlasted max_rounds */
