/* A summary column as a chart shows it: its words, its spread, and what stands in where it has no value. */
#pragma once

#include "plot/frame.h"
#include "plot/view.h"

typedef struct {
    const char *title, *unit; /* for the heading, and for the axis */
    const char *missing;      /* such as "never dies" */
    const char *spread;       /* what a reading's `low` to `high` is; NULL if it has none */
    bool is_percent;
    bool is_contest; /* 50% is even */
    bool is_mean_time;
    Column column;
} Metric;

Metric metric_of(const Survey *survey, Column column);
Column metric_time_column(const Survey *survey); /* the mean, in rounds or seconds as the ruleset likes */
const char *metric_never(const Survey *survey);  /* "never dies", or a duel's "never ends" */
NumberText metric_text(const Metric *metric, double value);

static const double VISIBLE_SHARE = 0.005; /* the least that changes a whole percentage */

typedef enum { READING_PENDING, READING_MISSING, READING_PARTIAL, READING_WHOLE } ReadingState;

typedef struct {
    uint64_t cell;
    ReadingState state; /* partial: some trials outlasted max_rounds, and that bends the value */
    double value;
    double low, high;         /* NaN for no spread; `high` is infinite where it lies past max_rounds */
    double outlasting, drawn; /* shares of the trials */
} Reading;

static inline bool reading_has_value(const Reading *reading) { return reading->state >= READING_PARTIAL; }

Reading metric_read(Survey *survey, const Metric *metric, uint64_t index);
Reading *metric_read_view(Survey *survey, const Metric *metric, const View *view); /* by slot */
bool readings_have(const Reading *readings, size_t count, ReadingState state);

/* Covers the readings, the metric's targets, and the spreads up to `headroom` times the highest reading. */
Scale readings_scale(const Survey *survey, const Metric *metric, const Reading *readings, size_t count,
                     int steps, double headroom);
const char *metric_axis_title(Figure *figure, const Metric *metric, const Scale *scale);

/* Adds the warnings and notes that these readings call for. */
void readings_note(Figure *figure, const Metric *metric, const Reading *readings, size_t count);

/* Adds a legend entry for each target of the metric that covers one of the readings, and notes the others. */
void readings_legend_targets(Figure *figure, const Survey *survey, const Metric *metric,
                             const Reading *readings, size_t count, const Pick *series);
