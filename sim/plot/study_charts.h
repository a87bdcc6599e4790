/* The charts of `builds` and `weights`, from their stored tables alone. */
#pragma once

#include "plot/charts.h"
#include "store/study.h"

bool study_charts_draw(const Study *study, ChartFormat format, ChartSet *set, Error *error);

/* Also removes those that an earlier study left in the folder and this one does not draw. */
bool study_charts_save(const ChartSet *set, ChartFormat format, const char *folder, Error *error);
