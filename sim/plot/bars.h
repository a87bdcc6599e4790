/* Rows of stacked bars, each the parts of a whole. */
#pragma once

#include "plot/frame.h"

typedef struct {
    const char *name; /* NULL keeps it out of the legend */
    Colour colour;
} Part;

typedef struct {
    double *shares;      /* by part. Negative ones stack to the left. */
    double start;        /* where the first part begins */
    const char *figure;  /* printed to the right, or NULL */
    const char *message; /* in place of the bar, or NULL */
    bool is_pending;
} Bar;

typedef struct {
    Part *parts;
    size_t part_count;
    RowLabel *labels;
    Bar *bars;
    size_t count;
    bool has_lone_parts; /* each bar has one part, so a share too small to hold its figure has it alongside */
} Bars;

Bars bars_create(Figure *figure, size_t part_count, size_t most_bars);
Bar *bars_add(Bars *bars, const char *heading, const char *label, bool is_pending);
void bars_draw(Figure *figure, const Bars *bars, const char *axis_title);
