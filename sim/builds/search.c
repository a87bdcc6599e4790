/* Climbs from the best of some random builds, each step a race among the neighbours of the best so far. A
 * neighbour may take up two feats at once, so a pair whose halves are useless alone is one step away. */
#include "builds/search.h"

#include "builds/race.h"

#include <math.h>
#include <stdlib.h>
#include <xxhash.h>

enum {
    RANDOM_BUILDS = 300,
    MOST_CLIMBS = 4,
    MOST_NEIGHBOURS = 1500,
    FINALISTS_A_CLIMB = 100,
    LOSS_TRIALS = 4096,
    STEP_TRIALS = 32768,
    HEAT_TRIALS = 65536
};

typedef struct {
    Meter *meter;
    Catalogue *catalogue;
    const BuildQuestion *question;
    SearchEffort *effort;
    uint64_t last_trial; /* the meter's count at which the budget is spent */
    uint64_t draws, next_trial;
    KeyMap tried;
    Loadout *best;
    double *losses; /* by choice: the merit that `best` loses for each point saved by its next lower rank */
    Lineup field;
} Climber;

static size_t draw(Climber *climber, size_t count) {
    uint8_t bytes[8];
    for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = (uint8_t)(climber->draws >> 8 * i);
    climber->draws++;
    return (size_t)(XXH3_64bits_withSeed(bytes, sizeof bytes, climber->meter->scenario->seed) % count);
}

static size_t last_of(const Climber *climber, size_t choice) {
    return climber->question->choices[choice].axis.count - 1;
}

static bool is_feat(const Climber *climber, size_t choice) { return climber->question->choices[choice].feat; }

/* Feats only rise, so that it spends its points. From an illegal build, any change is taken. */
static Loadout *wander(Climber *climber, Loadout *build) {
    size_t choices = climber->question->choice_count;
    for (size_t tries = 0; tries < 3 * choices; tries++) {
        size_t choice = draw(climber, choices), candidate = draw(climber, last_of(climber, choice) + 1);
        if (build->is_legal && is_feat(climber, choice) && candidate <= build->candidates[choice]) continue;
        Loadout *next = catalogue_change(climber->catalogue, build, choice, candidate);
        if (next->is_legal || !build->is_legal) build = next;
    }
    return build;
}

/* Gives up the ranks that are missed least until the build is within its points. */
static Loadout *afford(const Climber *climber, Loadout *build, size_t kept, size_t also_kept) {
    while (build->is_allowed && !build->is_legal) {
        Loadout *cheaper = NULL;
        double least = INFINITY;
        for (size_t i = 0; i < climber->question->choice_count; i++) {
            if (i == kept || i == also_kept || !is_feat(climber, i) || build->candidates[i] == 0) continue;
            if (cheaper && climber->losses[i] >= least) continue;
            Loadout *lower = catalogue_change(climber->catalogue, build, i, build->candidates[i] - 1U);
            if (!lower->is_allowed) continue;
            cheaper = lower;
            least = climber->losses[i];
        }
        if (!cheaper) break;
        build = cheaper;
    }
    return build;
}

static void offer(Climber *climber, size_t first, size_t its, size_t second, size_t seconds) {
    if (its > last_of(climber, first) || seconds > last_of(climber, second)) return;
    Loadout *build = catalogue_change(climber->catalogue, climber->best, first, its);
    build = catalogue_change(climber->catalogue, build, second, seconds);
    lineup_add(climber->catalogue, &climber->field, afford(climber, build, first, second));
}

static void offer_pair(Climber *climber, size_t up, size_t other) {
    const Candidate *now = climber->best->candidates;
    if (now[other] > 0) offer(climber, up, now[up] + 1U, other, now[other] - 1U);
    if (!is_feat(climber, up) || !is_feat(climber, other)) return;
    if (now[other] > 0 && now[up] == 0) offer(climber, up, last_of(climber, up), other, 0);
    if (now[other] > 0 || now[up] > 0) return;
    offer(climber, up, last_of(climber, up), other, 1);
    if (up > other) return;
    offer(climber, up, 1, other, 1);
    offer(climber, up, last_of(climber, up), other, last_of(climber, other));
}

/* Where there are too many pairs, each step takes another part of them. */
static void gather_neighbours(Climber *climber) {
    enum { MOST_SINGLES = 32 };
    size_t choices = climber->question->choice_count;
    climber->field.count = 0;
    lineup_add(climber->catalogue, &climber->field, climber->best);
    for (size_t choice = 0; choice < choices; choice++) {
        size_t count = last_of(climber, choice) + 1;
        for (size_t i = 0; i < count && i < MOST_SINGLES; i++) {
            size_t candidate = count <= MOST_SINGLES ? i : draw(climber, count);
            offer(climber, choice, candidate, choice, candidate);
        }
    }
    size_t pairs = choices * choices, first = draw(climber, pairs),
           most = climber->field.count + MOST_NEIGHBOURS;
    for (size_t i = 0; i < pairs && climber->field.count < most; i++) {
        size_t pair = (first + i) % pairs;
        if (pair / choices != pair % choices) offer_pair(climber, pair / choices, pair % choices);
    }
}

static bool weigh_losses(Climber *climber, Error *error) {
    size_t choices = climber->question->choice_count, count = 0;
    Arena arena = {0};
    Measure *measures = arena_alloc(&arena, choices + 1, sizeof *measures);
    Order *orders = arena_alloc(&arena, choices + 1, sizeof *orders);
    double *saved = arena_alloc(&arena, choices + 1, sizeof *saved);
    for (size_t i = 0; i <= choices; i++) {
        const Loadout *build = climber->best;
        if (i < choices && is_feat(climber, i) && build->candidates[i] > 0)
            build = catalogue_change(climber->catalogue, build, i, build->candidates[i] - 1U);
        saved[i] = build->is_allowed ? climber->best->points - build->points : 0;
        if (i < choices && saved[i] <= 0) continue;
        orders[count] = meter_order(climber->meter, catalogue_variant(climber->catalogue, build, &arena),
                                    LUCK_SEARCH, LOSS_TRIALS, &measures[i]);
        orders[count++].first_trial = climber->next_trial;
    }
    climber->next_trial += LOSS_TRIALS;
    bool ok = meter_take(climber->meter, orders, count, error);
    for (size_t i = 0; i < choices; i++) {
        double loss = goal_merit(climber->meter->goal, measures[choices].value - measures[i].value);
        climber->losses[i] = saved[i] > 0 ? loss / saved[i] : INFINITY;
    }
    arena_free(&arena);
    return ok;
}

/* Leaves the field in the order of finishing. `*has_gained` is whether the winner beat the best so far. */
static bool race_field(Climber *climber, bool *has_gained, Error *error) {
    Course course = {.luck = LUCK_SEARCH,
                     .first_trial = climber->next_trial,
                     .cell_count = climber->meter->scenario->sweep.cell_count,
                     .most_trials = STEP_TRIALS,
                     .heat_trials = HEAT_TRIALS};
    climber->next_trial += STEP_TRIALS;
    Runner *runners = race(climber->meter, climber->catalogue, &climber->field, course, error);
    if (!runners) return false;
    *has_gained = true;
    for (size_t i = 0; i < climber->field.count; i++) {
        Loadout *build = climber->field.items[i] = runners[i].build;
        Key key = {XXH3_64bits(&build, sizeof build), (uintptr_t)build};
        if (!key_map_get(&climber->tried, key)) key_map_add(&climber->tried, key, build);
        if (build != climber->best) continue;
        double variance = measure_gap_variance(&runners[i].last, &runners[0].last);
        *has_gained = runners[i].deficit > (runners[i].trials < STEP_TRIALS ? 0 : sqrt(variance));
    }
    climber->best = runners[0].build;
    free(runners);
    return true;
}

static bool is_spent(Climber *climber) {
    climber->effort->is_out_of_budget = climber->meter->trials_ordered >= climber->last_trial;
    return climber->effort->is_out_of_budget;
}

static bool climb(Climber *climber, Loadout *origin, Error *error) {
    climber->best = NULL;
    climber->field.count = 0;
    lineup_add(climber->catalogue, &climber->field, origin);
    for (size_t i = 0; i < RANDOM_BUILDS; i++) {
        Loadout *build = wander(climber, origin);
        lineup_add(climber->catalogue, &climber->field, build);
    }
    if (!catalogue_is_sound(climber->catalogue, error)) return false;
    if (climber->field.count == 0) return true;
    bool has_gained = true, ok = race_field(climber, &has_gained, error);
    while (ok && has_gained && !is_spent(climber)) {
        if (!weigh_losses(climber, error)) return false;
        gather_neighbours(climber);
        ok = catalogue_is_sound(climber->catalogue, error) && race_field(climber, &has_gained, error);
    }
    return ok;
}

bool search_builds(Meter *meter, Catalogue *catalogue, SearchEffort *effort, Lineup *lineup, Error *error) {
    const BuildQuestion *question = catalogue->question;
    Arena arena = {0};
    Climber climber = {.meter = meter,
                       .catalogue = catalogue,
                       .question = question,
                       .effort = effort,
                       .last_trial = meter->trials_ordered + effort->budget,
                       .losses = arena_alloc(&arena, question->choice_count, sizeof(double))};
    Loadout *origin =
        lineup->count
            ? lineup->items[0]
            : catalogue_find(catalogue, arena_alloc(&arena, question->choice_count, sizeof(Candidate)));
    Loadout *finalists[MOST_CLIMBS * FINALISTS_A_CLIMB], *summits[MOST_CLIMBS] = {0};
    size_t count = 0;
    bool ok = true, is_confirmed = false;
    for (size_t i = 0; ok && i < MOST_CLIMBS && !is_confirmed && (i == 0 || !is_spent(&climber)); i++) {
        ok = climb(&climber, origin, error);
        summits[i] = climber.best;
        for (size_t earlier = 0; earlier < i; earlier++) is_confirmed |= summits[earlier] == summits[i];
        for (size_t place = 0; place < climber.field.count && place < FINALISTS_A_CLIMB; place++)
            finalists[count++] = climber.field.items[place];
    }
    lineup->count = 0;
    for (size_t i = 0; i < count; i++) lineup_add(catalogue, lineup, finalists[i]);
    effort->spent = meter->trials_ordered + effort->budget - climber.last_trial;
    effort->tried = climber.tried.count;
    key_map_free(&climber.tried);
    free(climber.field.items);
    arena_free(&arena);
    return ok && catalogue_is_sound(catalogue, error);
}
