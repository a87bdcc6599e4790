/* A sweep's cells, or an even sample of them, reduced to the one figure that findings compare. */
#pragma once

#include "store/results.h"
#include "store/statistics.h"

enum { MOST_GRID_CELLS = 1 << MAX_AXES }; /* so that no axis is left with fewer than two values */

/* A difference within this share of a time, or this much of a chance, is too small to matter. */
#define NEGLIGIBLE 0.02

typedef enum { MEASURE_KILL_TIME, MEASURE_FIGHT_LENGTH, MEASURE_KILL_CHANCE, MEASURE_WIN_RATE } Measure;

typedef struct {
    uint64_t cell; /* in the results */
    bool is_done;
    /* A time runs to the end of the last round, and a fight that does not end counts as max_rounds + 1. */
    Sample score;
    double ended, won, lost, rounds, sd_rounds, median_rounds, max_rounds;
    double unit; /* a round, in the ruleset's unit of time */
} Point;

/* Start from zero. Numbers rise along each of the sweep's axes, whatever their order in the results. */
typedef struct {
    const ResultsHeader *header;
    Sweep sweep;
    size_t kept_every[MAX_AXES]; /* 1 where an axis is whole */
    Point *points;
    Measure measure;
    double z; /* that allows for every comparison between two cells of a line */
    Arena arena;
} Grid;

bool grid_read(Results *results, Grid *grid, Error *error);
void grid_free(Grid *grid);

static inline bool grid_is_timed(const Grid *grid) { return grid->measure <= MEASURE_FIGHT_LENGTH; }

/* Whether the axis is a choice in the design: it varies, and is more than a setting of the run. */
bool grid_axis_matters(const Grid *grid, size_t axis);

/* A line is the cells along an axis with the others held still: one "setting" of those others. */
typedef struct {
    const Point *first;
    size_t stride;
} Line;

size_t grid_line_count(const Grid *grid, size_t axis);
Line grid_line(const Grid *grid, size_t axis, size_t index);

static inline const Point *line_at(Line line, size_t value) { return line.first + value * line.stride; }

/* Whether the score is a fair figure to quote: for a time, nearly every fight must end. */
bool point_is_whole(const Grid *grid, const Point *point);

/* From one point to another: the logarithm of a ratio of times, or a difference of chances. */
typedef struct {
    double size, noise;
    bool is_known;     /* both cells are done, and a fight ends in at least one */
    bool is_identical; /* with the same dice, the two played out alike */
} Change;

Change change_between(const Grid *grid, const Point *from, const Point *to);
int change_sign(Change change); /* 0 unless it exceeds noise */
bool change_is_within(Change change, double margin);

Change point_lead(const Grid *grid, const Point *point); /* the attacker's wins less its losses */

/* Two values of an axis, compared in every setting. */
typedef struct {
    size_t known, up, down, negligible, identical; /* settings */
    size_t whole;                                  /* those in which both points are */
    double mean, mean_noise;                       /* over those */
    double reach;                                  /* the most that any change could be, noise included */
    const Point *widest[2];                        /* the greatest change that exceeds noise, if any does */
    double widest_size;
} Contrast;

Contrast grid_contrast(const Grid *grid, size_t axis, size_t from, size_t to);
