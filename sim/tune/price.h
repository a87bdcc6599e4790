/* What measuring a fight costs the search's budget. It is counted, not timed, so that every machine agrees.
 */
#pragma once

#include "model/cell.h"
#include "store/results.h"

/* How many shots a trial of the cell took on average, in fights that did not end too. */
double price_shots_a_trial(const Cell *cell, const CellResult *result);

/* In steps. An exact answer is priced as the sample that it stands in for. */
uint64_t price_of_trials(uint64_t trials, double shots_a_trial);

/* The shots a trial that would take as long as weighing a feat did. That plays twice `trials`, a few at a
 * time. */
double price_shots_of_worth(double shots_a_trial, uint64_t trials, uint64_t fights, uint64_t appraisals);
