/* A chart of labelled rows, each a figure with its interval: a ranking, or a tornado. */
#pragma once

#include "plot/frame.h"

enum { MOST_SPAN_ROWS = 30, MOST_TALL_SPAN_ROWS = 20 }; /* the latter where a label has two lines */

typedef struct {
    const char *heading; /* of the group that this row begins, or NULL */
    const char *label, *figure;
    const char *second_line; /* of the label, or NULL */
    double value, low, high;
    Colour colour;
} SpanRow;

typedef struct {
    const char *title, *scenario_title, *axis_title, *key, *source;
    const char *what; /* the rows are, such as `build` */
    bool has_bars;    /* from 0; otherwise dots, on a scale that fits them */
    TickStyle style;
    const SpanRow *rows; /* the most telling first, since only so many fit */
    size_t count;
} SpanChart;

/* Gives the chart its image, and what it leaves out in `arena`. */
bool span_chart_draw(const SpanChart *chart, ChartFormat format, Arena *arena, Chart *drawn, Error *error);
