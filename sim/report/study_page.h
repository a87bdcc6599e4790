/* One self-contained HTML page about a study. It has no scripts. */
#pragma once

#include "plot/charts.h"
#include "store/study.h"

/* `charts` are PNGs. `charts_failure` is why there are none, or NULL. */
bool study_page_write(const Study *study, const ChartSet *charts, const char *charts_failure,
                      const char *path, Error *error);
