/* What the warnings that look deeper than a scenario's text share. Each appends whole messages to `out`. */
#pragma once

#include "model/given_stats.h"

void warn_at(Text *out, Place place, const char *format, ...) __attribute__((format(printf, 3, 4)));

void warn_of_unread_own_names(const Scenario *scenario, Text *out);
void warn_of_unread_stats(const Scenario *scenario, Text *out);
void warn_of_silent_actions(const Scenario *scenario, Text *out);
void warn_of_idle_requirements(const Scenario *scenario, Text *out);
void warn_of_percentages(const Scenario *scenario, Text *out);
void warn_of_idle_deeds(const Scenario *scenario, Text *out);
void warn_of_fight_rules(const Scenario *scenario, Text *out);
