#include "tune/price.h"

#include "analysis/metric_estimate.h"
#include "fight/program.h"

#include <math.h>
#include <string.h>

/* Fitted so that a step takes about a microsecond of one core. */
static const double TRIALS_A_STEP = 25, SHOTS_A_STEP = 400, LEAST_STEPS = 200, MOST_STEPS = 1e15;

/* Idle rounds are passed over at once, but damage over time strikes in each, at about the cost of a shot. */
static const double EFFECT_ROUND = 1;

/* A shot that formulas and abilities lead to costs about this many of a fixed script's. */
static const double SCRIPTED_SHOT = 4;

/* To compile a build and set up its few trials, and to tell whether a build is legal. */
static const double STEPS_A_HOST = 100, STEPS_AN_APPRAISAL = 3;

static double shots_a_round(const kt_side *side) {
    double total = 0;
    for (const kt_combatant *member = side->members; member < side->members + side->member_count; member++) {
        double most = 0;
        for (const kt_action *action = member->actions; action < member->actions + member->action_count;
             action++)
            if (action->shots.num) most = fmax(most, (double)action->shots.num / (double)action->shots.den);
        total += most;
    }
    return total;
}

static double effects_a_round(const kt_side *side) {
    double total = 0;
    for (int32_t i = 0; i < side->member_count; i++) total += side->members[i].effect_count > 0;
    return EFFECT_ROUND * total;
}

/* The share of a scripted fight's rounds that are played. Only fights that ended tell how often they shoot.
 */
static double share_played(const Program *program, const CellResult *result) {
    for (const Register *each = program->registers; each < program->registers + program->register_count;
         each++)
        if (each->name && strcmp(each->name, "idle_rounds") == 0 && each->most > 0)
            return fmin(result->summary[COLUMN_MEAN_SHOTS] / result->summary[COLUMN_MEAN_ROUNDS], 1);
    return 1;
}

double price_shots_a_trial(const Cell *cell, const CellResult *result) {
    const kt_matchup *matchup = &cell->matchup;
    double ended = result->summary[ended_column(matchup->is_duel)];
    double rounds = ended * fmax(result->summary[COLUMN_MEAN_ROUNDS], 0) + (1 - ended) * result->max_rounds;
    if (cell->is_scripted)
        return rounds * share_played(cell->program, result) * SCRIPTED_SHOT *
               (double)cell->program->shots_per_round;
    double shots =
        shots_a_round(&matchup->sides[KT_ATTACKER]) + effects_a_round(&matchup->sides[KT_DEFENDER]);
    if (matchup->is_duel)
        shots += shots_a_round(&matchup->sides[KT_DEFENDER]) + effects_a_round(&matchup->sides[KT_ATTACKER]);
    return rounds * shots;
}

uint64_t price_of_trials(uint64_t trials, double shots_a_trial) {
    double steps = fmax((double)trials / TRIALS_A_STEP, (double)trials * shots_a_trial / SHOTS_A_STEP);
    return (uint64_t)fmin(fmax(steps, LEAST_STEPS), MOST_STEPS);
}

double price_shots_of_worth(double shots_a_trial, uint64_t trials, uint64_t fights, uint64_t appraisals) {
    double steps = (double)price_of_trials(2 * trials, shots_a_trial) + STEPS_A_HOST * (double)fights +
                   STEPS_AN_APPRAISAL * (double)appraisals;
    return steps * SHOTS_A_STEP / (double)trials;
}
