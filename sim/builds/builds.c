#include "builds/builds.h"

#include "base/order.h"
#include "builds/race.h"

#include <math.h>
#include <stdlib.h>

enum { LEAST_SHOWN_TRIALS = 256, MOST_FULLY_SHOWN = 8, HEAD_OF_TABLE = 10, MOST_SECOND_LOOKS = 4 };

/* A build is good within 2 points of the best chance, or 2% of the best mean. */
static const double GOOD_MARGIN = 0.02;

static Course course_for(const Meter *meter, uint64_t first_cell, uint64_t cell_count) {
    uint64_t trials = meter_full_trials(meter);
    return (Course){.luck = LUCK_RACE,
                    .first_cell = first_cell,
                    .cell_count = cell_count,
                    .most_trials = 2 * trials,
                    .heat_trials = 8 * trials};
}

/* As many trials as put its figure four standard errors from the winner's, so far as its place allows. The
 * head of the table is what people read, so it gets more regardless. A build that is far behind gets luck of
 * its own, from `*next_trial`, or one lucky run would lift the whole table out of its intervals. */
static void plan_showing(const Meter *meter, const Runner *runner, size_t place, size_t count,
                         uint64_t *next_trial, Order *order) {
    double full = (double)meter_full_trials(meter), spread = runner->last.variance * runner->last.trials;
    double needed = place == 0 || runner->deficit <= 0 ? full : 16 * spread / pow(runner->deficit, 2);
    double most = full * MOST_FULLY_SHOWN / (double)(place + 1);
    double least = full / (double)(place < HEAD_OF_TABLE ? 2 * (place + 1) : count);
    double wanted = fmax(fmin(needed, most), fmax(least, LEAST_SHOWN_TRIALS));
    order->trials = (uint64_t)fmin(full, BLOCKS * ceil(wanted / BLOCKS));
    order->is_paired = (double)order->trials == full && place < MOST_FULLY_SHOWN;
    if (place < HEAD_OF_TABLE || needed >= fmin(most, full)) return;
    order->first_trial = *next_trial;
    *next_trial += order->trials;
}

/* The winner stays first unless the fresh trials clearly overturn the race. `places` gets the order. */
static void sort_standings(Goal goal, const Standing *standings, size_t count, size_t *places) {
    double *keys = memory_zeroed(count, sizeof *keys);
    bool is_overturned = false;
    for (size_t i = 0; i < count; i++) {
        places[i] = i;
        keys[i] = -goal_merit(goal, standings[i].measure.value);
        is_overturned |= measure_beats(goal, &standings[i].measure, &standings[0].measure,
                                       i < MOST_FULLY_SHOWN ? 1 : (double)count);
    }
    if (!is_overturned) keys[0] = -INFINITY;
    order_by_key(places, count, keys);
    free(keys);
}

/* A build that reaches the head of the table on few trials has most likely been lucky, so it is measured anew
 * on more. Gives how many `again` holds. */
static size_t order_second_looks(const Meter *meter, const Order *orders, const size_t *places, size_t count,
                                 uint64_t *next_trial, Order *again) {
    uint64_t enough = meter_full_trials(meter) / (2 * (uint64_t)HEAD_OF_TABLE);
    size_t ordered = 0;
    for (size_t i = 0; i < count && i < HEAD_OF_TABLE; i++) {
        const Order *order = &orders[places[i]];
        if (order->measure->is_exact || order->measure->trials >= (double)enough) continue;
        again[ordered] = *order;
        again[ordered].trials = enough;
        again[ordered++].first_trial = *next_trial;
        *next_trial += enough;
    }
    return ordered;
}

static bool show(Meter *meter, const Runner *runners, Ranking *ranking, Error *error) {
    Arena arena = {0};
    size_t count = ranking->count, *places = arena_alloc(&arena, count, sizeof *places);
    Standing *standings = arena_alloc(&arena, count, sizeof *standings);
    Order *orders = arena_alloc(&arena, count, sizeof *orders), again[HEAD_OF_TABLE];
    uint64_t next_trial = meter_full_trials(meter);
    for (size_t i = 0; i < count; i++) {
        standings[i].build = runners[i].build;
        orders[i] = meter_order(meter, catalogue_variant(&ranking->catalogue, runners[i].build, &arena),
                                LUCK_SHOWN, 0, &standings[i].measure);
        plan_showing(meter, &runners[i], i, count, &next_trial, &orders[i]);
    }
    meter->stage = "Measuring afresh";
    bool ok = meter_take(meter, orders, count, error);
    for (int look = 0; ok && look < MOST_SECOND_LOOKS; look++) {
        sort_standings(meter->goal, standings, count, places);
        ok = meter_take(meter, again, order_second_looks(meter, orders, places, count, &next_trial, again),
                        error);
    }
    sort_standings(meter->goal, standings, count, places);
    ranking->standings = arena_alloc(&ranking->arena, count, sizeof *standings);
    for (size_t i = 0; ok && i < count; i++) {
        Standing *standing = &standings[places[i]];
        standing->figure = (Figure95){standing->measure.value, measure_interval(meter, &standing->measure)};
        ranking->standings[i] = *standing;
    }
    arena_free(&arena);
    return ok;
}

static void find_good(Goal goal, Ranking *ranking) {
    const Standing *standings = ranking->standings;
    double best = standings[0].figure.value;
    ranking->margin = GOOD_MARGIN * (goal_is_chance(goal) ? 1 : fabs(best));
    double reach = ranking->margin * (1 + 1e-9); /* an exact 2 points is within 2 points */
    ranking->good_count = ranking->surely_good = ranking->maybe_good = 1;
    for (size_t i = 1; i < ranking->count; i++) {
        Interval gap = measure_gap_interval(&standings[0].measure, &standings[i].measure);
        double behind = goal_merit(goal, best - standings[i].figure.value), noise = (gap.hi - gap.lo) / 2;
        ranking->good_count += behind <= reach;
        ranking->surely_good += behind + noise <= reach;
        ranking->maybe_good += behind - noise <= reach;
    }
    ranking->is_clear =
        ranking->count == 1 || measure_beats(goal, &standings[0].measure, &standings[1].measure, 1);
}

/* Races the cell alone, and holds its winner against the overall best on fresh trials. */
static bool look_for_upset(Meter *meter, const Lineup *lineup, uint64_t cell, Ranking *ranking,
                           Error *error) {
    Course course = course_for(meter, cell, 1);
    course.most_trials /= 4;
    course.heat_trials /= 4;
    Runner *runners = race(meter, &ranking->catalogue, lineup, course, error);
    if (!runners) return false;
    const Loadout *rivals[] = {runners[0].build, ranking->standings[0].build};
    free(runners);
    if (rivals[0] == rivals[1]) return true;
    Measure measures[2];
    Order orders[2];
    for (size_t i = 0; i < 2; i++) {
        orders[i] = meter_order(meter, catalogue_variant(&ranking->catalogue, rivals[i], &ranking->arena),
                                LUCK_SHOWN, meter_full_trials(meter), &measures[i]);
        orders[i].first_cell = cell;
        orders[i].cell_count = 1;
        orders[i].is_paired = true;
    }
    if (!meter_take(meter, orders, 2, error)) return false;
    if (!measure_beats(meter->goal, &measures[0], &measures[1], (double)meter->scenario->sweep.cell_count))
        return true;
    Interval gap = measure_gap_interval(&measures[0], &measures[1]);
    double gain = goal_merit(meter->goal, measures[0].value - measures[1].value),
           half = (gap.hi - gap.lo) / 2;
    ranking->upsets[ranking->upset_count++] = (Upset){.cell = cell,
                                                      .build = rivals[0],
                                                      .value = measures[0].value,
                                                      .value_of_best = measures[1].value,
                                                      .gain = {gain, {gain - half, gain + half}}};
    return true;
}

static int compare_upsets(const void *a, const void *b) {
    const Upset *left = a, *right = b;
    if (left->gain.value != right->gain.value) return left->gain.value > right->gain.value ? -1 : 1;
    return left->cell < right->cell ? -1 : 1;
}

static bool fail_without_builds(const Ranking *ranking, Error *error) {
    const Catalogue *catalogue = &ranking->catalogue;
    return place_error(error, catalogue->question->place, "%s. With the first candidate of each path, %s",
                       ranking->is_searched ? "the search found no legal build" : "no build is legal",
                       catalogue->objection.message);
}

static bool gather(Meter *meter, Ranking *ranking, Lineup *lineup, Error *error) {
    Catalogue *catalogue = &ranking->catalogue;
    ranking->is_searched = !catalogue_list(catalogue, MOST_LISTED_BUILDS, lineup);
    meter->stage = "Searching";
    return catalogue_is_sound(catalogue, error) &&
           (!ranking->is_searched || search_builds(meter, catalogue, &ranking->effort, lineup, error)) &&
           (lineup->count > 0 || fail_without_builds(ranking, error));
}

static bool rank(Meter *meter, const Lineup *lineup, Ranking *ranking, Error *error) {
    uint64_t cells = meter->scenario->sweep.cell_count;
    meter->stage = "Racing";
    ranking->count = lineup->count;
    Runner *runners = race(meter, &ranking->catalogue, lineup, course_for(meter, 0, cells), error);
    ranking->racing_trials = meter->trials_played;
    bool ok = runners && show(meter, runners, ranking, error);
    free(runners);
    if (!ok) return false;
    ranking->shown_trials = meter->trials_played - ranking->racing_trials;
    find_good(meter->goal, ranking);
    meter->stage = "Racing in each cell";
    ranking->upsets = arena_alloc(&ranking->arena, cells, sizeof *ranking->upsets);
    for (uint64_t cell = 0; ok && cells > 1 && cell < cells; cell++)
        ok = look_for_upset(meter, lineup, cell, ranking, error);
    qsort(ranking->upsets, ranking->upset_count, sizeof *ranking->upsets, compare_upsets);
    return ok;
}

bool builds_rank(Meter *meter, uint64_t search_budget, Ranking *ranking, Error *error) {
    catalogue_init(&ranking->catalogue, meter->scenario);
    ranking->catalogue.halt = meter->halt;
    ranking->effort.budget = search_budget;
    Lineup lineup = {0};
    bool ok = gather(meter, ranking, &lineup, error) && rank(meter, &lineup, ranking, error);
    free(lineup.items);
    return ok;
}

size_t ranking_good_holders(const Ranking *ranking, size_t choice) {
    const Choice *feat = &ranking->catalogue.question->choices[choice];
    size_t holders = 0;
    for (size_t i = 0; i < ranking->good_count; i++)
        holders += choice_rank(feat, ranking->standings[i].build->candidates[choice]) > 0;
    return holders;
}

void ranking_free(Ranking *ranking) {
    catalogue_free(&ranking->catalogue);
    arena_free(&ranking->arena);
}
