/* The kinds of chart. Each draws on the figure, or leaves it untouched where it has nothing to show. */
#pragma once

#include "plot/metric.h"

/* Of one summary column. */
void chart_lines(Survey *survey, Figure *figure, const Metric *metric); /* along the first axis, an amount */
void chart_rows(Survey *survey, Figure *figure, const Metric *metric);  /* a row for each cell */
void chart_each_axis(Survey *survey, Figure *figure, const Metric *metric);
void chart_map(Survey *survey, Figure *figure, const Metric *metric);
void chart_ranking(Survey *survey, Figure *figure);

/* Of histograms. */
void chart_time_distribution(Survey *survey, Figure *figure);
void chart_hit_damage(Survey *survey, Figure *figure);
void chart_dead_by_round(Survey *survey, Figure *figure);
void chart_condition(Survey *survey, Figure *figure);

/* Of parts of a whole. */
void chart_ledger(Survey *survey, Figure *figure);
void chart_outcomes(Survey *survey, Figure *figure);
void chart_losses(Survey *survey, Figure *figure);
void chart_members(Survey *survey, Figure *figure);
