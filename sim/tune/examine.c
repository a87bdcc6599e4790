/* Exams go in waves. Each undecided one reads what is known and asks for a few more fights, and then all that
 * was asked for is measured in parallel. An exam keeps nothing from one wave to the next. */
#include "tune/examine.h"

#include "tune/hand.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* What a cell that is too close to call adds, so that it ranks after one that is met. */
static const double LEAST_DISTANCE = 1e-6;

enum { CHECKS_A_STEP = 8, WIDEST_WAVE = 4096 };

typedef struct Check {
    const Target *target; /* NULL where the cell only has to be valid */
    uint64_t cell, reference;
    double weight; /* the cell's share of its target */
    size_t depth;  /* in the first setting that was examined */
    bool is_suspect;
} Check;

typedef enum { IS_UNKNOWN, IS_INVALID, IS_UNMEASURED, IS_MET, IS_CLOSE, IS_MISSED } State;

typedef struct {
    State state;
    size_t depth;
    double distance;
    uint64_t fewest_trials; /* of its sampled fights */
} Standing;

/* One exam's walk over the checks. */
typedef struct {
    Examiner *examiner;
    Exam *exam;
    size_t position[MAX_AXES];
    Pass pass;
    size_t requests_left;
    bool is_waiting;
    double distances[MAX_AXES + 1]; /* by the depth of the checks that they come from */
    size_t taken, close_count;
} Walk;

static void add_check(Examiner *examiner, size_t *capacity, Check check) {
    examiner->checks = memory_reserve(examiner->checks, capacity, examiner->check_count + 1, sizeof check);
    examiner->checks[examiner->check_count++] = check;
}

void examiner_init(Examiner *examiner, const Scenario *scenario, const Targets *targets,
                   const Sweep *settings, int threads) {
    *examiner = (Examiner){
        .targets = targets, .settings = settings, .is_waived = memory_zeroed(targets->count, sizeof(bool))};
    fights_init(&examiner->fights, scenario, targets, threads);
    size_t capacity = 0;
    for (const Target *target = targets->items; target < targets->items + targets->count; target++) {
        size_t first = examiner->check_count;
        for (uint64_t cell = 0, reference = 0; cell < targets->sweep.cell_count; cell++)
            if (target_covers(targets, target, cell, &reference))
                add_check(examiner, &capacity, (Check){target, cell, reference});
        for (size_t i = first; i < examiner->check_count; i++)
            examiner->checks[i].weight = 1 / (double)(examiner->check_count - first);
    }
    for (uint64_t cell = 0; cell < targets->sweep.cell_count; cell++)
        if (!targets_need_cell(targets, cell)) add_check(examiner, &capacity, (Check){NULL, cell, cell});
}

void examiner_free(Examiner *examiner) {
    fights_free(&examiner->fights);
    free(examiner->is_waived);
    free(examiner->checks);
    free(examiner->in_hand);
}

static uint64_t member_count(const Check *check) { return check->target ? check->target->member_count : 1; }

static Hand hand_of(const Examiner *examiner, const Check *check, Pass pass) {
    return (Hand){.fights = &examiner->fights,
                  .target = check->target,
                  .metric = examiner->fights.metric_index[check->target - examiner->targets->items],
                  .items = examiner->in_hand,
                  .count = examiner->in_hand_count,
                  .pass = pass};
}

/* The search tries so many settings that it goes by wide intervals, until it can sample no more. */
static void judge_standing(const Examiner *examiner, const Check *check, Pass pass, Standing *standing) {
    const Fights *fights = &examiner->fights;
    Hand hand = hand_of(examiner, check, pass);
    uint64_t fewest = standing->fewest_trials = hand_fewest_trials(&hand);
    if (fewest == 0) {
        standing->state = IS_UNMEASURED;
        return;
    }
    Judgement judgement = judgement_begin();
    judgement_add(&judgement, check->target, check->cell,
                  hand_estimate(&hand, pass == PASS_SEARCH && fewest < fights->most_trials));
    judgement_finish(&judgement);
    bool may_become_defined = isnan(judgement.value) && fewest < fights->usual_trials;
    standing->state = judgement.outcome == OUTCOME_MET                             ? IS_MET
                      : judgement.outcome == OUTCOME_MISSED && !may_become_defined ? IS_MISSED
                                                                                   : IS_CLOSE;
    standing->distance = fmax(check->weight * judgement.distance, LEAST_DISTANCE);
}

static Found find_for(const Walk *walk, const Check *check, uint64_t cell, bool may_compile) {
    Fights *fights = &walk->examiner->fights;
    if (check->target && target_is_worth(check->target))
        return fights_find_worth(fights, walk->position, cell,
                                 fights->metric_index[check->target - walk->examiner->targets->items],
                                 may_compile);
    return may_compile ? fights_find(fights, walk->position, cell)
                       : fights_recall(fights, walk->position, cell);
}

/* Also takes the check's fights in hand. */
static Standing standing_of(const Walk *walk, const Check *check, bool may_compile) {
    Examiner *examiner = walk->examiner;
    Fights *fights = &examiner->fights;
    Standing standing = {IS_MET};
    size_t members = member_count(check), count = check->reference == check->cell ? members : 2 * members;
    examiner->in_hand =
        memory_reserve(examiner->in_hand, &examiner->in_hand_capacity, count, sizeof(Fight *));
    examiner->in_hand_count = count;
    fights->steps += members / CHECKS_A_STEP;
    for (size_t i = 0; i < count; i++) {
        uint64_t cell = i < members ? check->cell : check->reference;
        if (members > 1) cell = target_member(check->target, cell, i % members);
        Found found = find_for(walk, check, cell, may_compile);
        if (!found.fight) return (Standing){IS_UNKNOWN};
        if (found.fight->is_invalid)
            return (Standing){IS_INVALID, .depth = found.depth, .distance = INFINITY};
        examiner->in_hand[i] = found.fight;
        if (found.depth > standing.depth) standing.depth = found.depth;
    }
    if (check->target && !examiner->is_waived[check->target - examiner->targets->items])
        judge_standing(examiner, check, walk->pass, &standing);
    return standing;
}

static bool reject(Exam *exam, size_t depth) {
    if (!exam->is_rejected || depth < exam->depth) exam->depth = depth;
    exam->is_rejected = true;
    return true;
}

/* Rejects the setting if it is too far off, blaming as few of the leading values as will do. */
static bool rejects(const Walk *walk) {
    double sum = 0;
    for (size_t depth = 0; depth <= walk->examiner->settings->axis_count; depth++) {
        sum += walk->distances[depth];
        if (sum > walk->exam->tolerance || isinf(sum)) return reject(walk->exam, depth);
    }
    walk->exam->distance = sum;
    return false;
}

static void suspect(Examiner *examiner, Check *check) {
    size_t at = 0;
    while (at < examiner->suspect_count && examiner->suspects[at] != check) at++;
    if (at == MOST_SUSPECTS)
        examiner->suspects[--at]->is_suspect = false;
    else if (at == examiner->suspect_count)
        examiner->suspect_count++;
    memmove(examiner->suspects + 1, examiner->suspects, at * sizeof(Check *));
    examiner->suspects[0] = check;
    check->is_suspect = true;
}

static bool is_failure(State state) { return state == IS_MISSED || state == IS_INVALID; }

static bool is_known_to_fail(Walk walk) {
    Examiner *examiner = walk.examiner;
    for (size_t i = 0; i < examiner->suspect_count; i++) {
        Standing standing = standing_of(&walk, examiner->suspects[i], false);
        if (is_failure(standing.state)) walk.distances[standing.depth] += standing.distance;
    }
    examiner->fights.steps += STEPS_A_SETTING + examiner->suspect_count / CHECKS_A_STEP;
    return rejects(&walk);
}

/* A requirement that reads a swept value must hold in every cell. */
static void check_requirements(Examiner *examiner, Exam *exam) {
    Fights *fights = &examiner->fights;
    for (uint64_t cell = 0; cell < fights->cell_count; cell++, fights->steps++) {
        Error error;
        bool meets = false;
        bool is_sound = cell_meets_requirements(fights->compiler, exam->setting * fights->cell_count + cell,
                                                &meets, &error);
        if (!is_sound && !fights->first_invalid.status) fights->first_invalid = error;
        unsigned axes = cell_axes_read(fights->compiler);
        if (!is_sound || !meets) reject(exam, fights_depth(fights, axes));
        if (!is_sound || !meets || axes >> examiner->settings->axis_count == 0) return;
    }
}

static bool can_afford(const Walk *walk, const Fight *fight) {
    const Fights *fights = &walk->examiner->fights;
    uint64_t price = fights_price(fights, fight, walk->pass);
    return price == 0 || walk->exam->is_owed ||
           fights->steps + fights->queued_steps + price <= walk->examiner->last_step;
}

/* For those of the fights in hand that have had the fewest trials. Gives whether more is to be learnt of
 * them. */
static bool request(Walk *walk, const Standing *standing) {
    Examiner *examiner = walk->examiner;
    bool is_asked = false, is_refused = false;
    for (size_t i = 0; i < examiner->in_hand_count && !is_refused; i++) {
        Fight *fight = examiner->in_hand[i];
        if (fight_measurement(fight, walk->pass)->trials > standing->fewest_trials) continue;
        is_refused = !can_afford(walk, fight);
        is_asked |= is_refused || fights_request(&examiner->fights, fight, walk->pass);
    }
    walk->is_waiting |= is_asked;
    walk->requests_left = is_refused ? 0 : walk->requests_left - is_asked;
    return is_asked;
}

/* False once the walk is over: the check rejects the setting, or enough has been asked for. */
static bool take_check(Walk *walk, Check *check) {
    walk->examiner->fights.steps += walk->taken++ % CHECKS_A_STEP == 0;
    Standing standing = standing_of(walk, check, true);
    if (standing.state == IS_UNMEASURED) request(walk, &standing);
    walk->close_count += standing.state == IS_CLOSE;
    if (!is_failure(standing.state)) return walk->requests_left > 0;
    walk->distances[standing.depth] += standing.distance;
    if (!rejects(walk)) return true;
    suspect(walk->examiner, check);
    return false;
}

static void take_all_checks(Walk *walk) {
    Examiner *examiner = walk->examiner;
    for (size_t i = 0; i < examiner->suspect_count; i++)
        if (!take_check(walk, examiner->suspects[i])) return;
    for (Check *check = examiner->checks; check < examiner->checks + examiner->check_count; check++)
        if (!check->is_suspect && !take_check(walk, check)) return;
}

/* The fewer values are to blame, the more settings fall with this one. Gives whether it has to wait. */
static bool seek_earlier_blame(Walk walk) {
    Examiner *examiner = walk.examiner;
    size_t depth = walk.exam->depth;
    if (walk.exam->cleared + 1 >= depth) return false;
    for (size_t i = examiner->deeper_than[walk.exam->cleared]; i < examiner->deeper_than[depth - 1]; i++)
        if (!take_check(&walk, &examiner->checks[i])) break;
    return walk.is_waiting;
}

/* Only a setting that misses nothing, and that no cell leaves in doubt for good, is worth more trials. */
static void settle_close_checks(Walk *walk) {
    Examiner *examiner = walk->examiner;
    bool is_hopeful = walk->exam->distance == 0;
    walk->exam->is_doubtful = is_hopeful;
    for (size_t i = 0; i < examiner->check_count && walk->requests_left > 0; i++) {
        Standing standing = standing_of(walk, &examiner->checks[i], true);
        if (standing.state != IS_CLOSE || (is_hopeful && request(walk, &standing))) continue;
        walk->distances[standing.depth] += standing.distance;
        is_hopeful = false;
    }
    if (is_hopeful)
        walk->exam->is_doubtful = false;
    else
        rejects(walk);
}

/* Gives whether it has to wait. */
static bool take_passes(Walk start) {
    Exam *exam = start.exam;
    exam->distance = 0;
    for (; start.pass <= PASS_CONFIRM && exam->distance == 0; start.pass++) {
        Walk walk = start;
        take_all_checks(&walk);
        if (!exam->is_rejected && !walk.is_waiting && walk.close_count) settle_close_checks(&walk);
        if (exam->is_rejected) return false;
        if (walk.is_waiting) return true;
    }
    return false;
}

static void advance(Examiner *examiner, Exam *exam, size_t width, bool is_first_wave) {
    Walk start = {examiner, exam, .requests_left = width};
    sweep_position(examiner->settings, exam->setting, start.position);
    if (is_first_wave && (!is_known_to_fail(start) || exam->cleared + 1 < exam->depth))
        check_requirements(examiner, exam);
    if (!exam->is_rejected && take_passes(start)) return;
    exam->is_decided = !exam->is_rejected || !seek_earlier_blame(start);
}

static int compare_depths(const void *a, const void *b) {
    const Check *left = a, *right = b;
    if (left->depth != right->depth) return left->depth < right->depth ? -1 : 1;
    if (left->cell != right->cell) return left->cell < right->cell ? -1 : 1;
    return (left->target > right->target) - (left->target < right->target);
}

static void sort_checks(Examiner *examiner, uint64_t setting) {
    Walk walk = {examiner};
    sweep_position(examiner->settings, setting, walk.position);
    for (Check *check = examiner->checks; check < examiner->checks + examiner->check_count; check++) {
        check->depth = standing_of(&walk, check, true).depth;
        for (size_t depth = check->depth; depth <= MAX_AXES; depth++) examiner->deeper_than[depth]++;
    }
    qsort(examiner->checks, examiner->check_count, sizeof(Check), compare_depths);
}

static bool measure_wave(Examiner *examiner, Error *error) {
    Fights *fights = &examiner->fights;
    if (examiner->watcher)
        examiner->watcher(examiner->context, examiner->examined, fights->solved + fights->sampled);
    return fights_measure(fights, error);
}

/* One that was rejected already was only looking for earlier blame. */
static void abandon(Examiner *examiner, Exam *exam) {
    exam->is_decided = true;
    if (exam->is_rejected) return;
    reject(exam, examiner->settings->axis_count);
    examiner->is_out_of_budget = true;
    exam->is_doubtful = false;
}

bool examine(Examiner *examiner, Exam *exams, size_t count, Error *error) {
    if (examiner->examined == 0) sort_checks(examiner, exams[0].setting);
    examiner->examined += count;
    bool is_open = true;
    for (size_t width = 1; is_open; width *= width < WIDEST_WAVE ? 2 : 1) {
        is_open = false;
        for (Exam *exam = exams; exam < exams + count; exam++) {
            if (!exam->is_decided) advance(examiner, exam, width, width == 1);
            is_open |= !exam->is_decided;
        }
        bool is_stuck = is_open && examiner->fights.job_count == 0; /* on what it cannot afford */
        for (Exam *exam = exams; is_stuck && exam < exams + count; exam++)
            if (!exam->is_decided) abandon(examiner, exam);
        if (!measure_wave(examiner, error)) return false;
    }
    return true;
}

bool examiner_judge(Examiner *examiner, uint64_t setting, Pass pass, Judgement *judgements,
                    uint64_t *most_trials, Error *error) {
    const Targets *targets = examiner->targets;
    const Check *end = examiner->checks + examiner->check_count;
    Walk walk = {examiner, &(Exam){.is_owed = true}, .pass = pass, .requests_left = SIZE_MAX};
    sweep_position(examiner->settings, setting, walk.position);
    for (const Check *check = examiner->checks; check < end; check++) {
        Standing standing = standing_of(&walk, check, true);
        if (standing.state == IS_UNMEASURED) request(&walk, &standing);
    }
    if (!measure_wave(examiner, error)) return false;

    *most_trials = 0;
    for (size_t i = 0; i < targets->count; i++) judgements[i] = judgement_begin();
    for (const Check *check = examiner->checks; check < end; check++) {
        if (!check->target) continue;
        if (standing_of(&walk, check, true).state == IS_INVALID) { /* a build that only fresh luck drew */
            *error = examiner->fights.first_invalid;
            return false;
        }
        Hand hand = hand_of(examiner, check, pass);
        judgement_add(&judgements[check->target - targets->items], check->target, check->cell,
                      hand_estimate(&hand, false));
        for (size_t i = 0; i < examiner->in_hand_count; i++) {
            const Measurement *measurement = fight_measurement(examiner->in_hand[i], pass);
            if (!measurement->is_exact && measurement->trials > *most_trials)
                *most_trials = measurement->trials;
        }
    }
    for (size_t i = 0; i < targets->count; i++) judgement_finish(&judgements[i]);
    return true;
}
