/* Targets and their judgements in words. */
#include "analysis/metric_estimate.h"
#include "analysis/phrases.h"
#include "analysis/targets.h"

#include <math.h>

enum { BOUND_DIGITS = 8 };

const char *outcome_name(Outcome outcome) {
    static const char *const NAMES[OUTCOME_COUNT] = {[OUTCOME_MET] = "met",
                                                     [OUTCOME_TOO_CLOSE] = "too close to call",
                                                     [OUTCOME_PENDING] = "not finished",
                                                     [OUTCOME_MISSED] = "missed"};
    return NAMES[outcome];
}

static bool is_chance(const Target *target) {
    return yardstick_is_share(&target->yardstick) && !target->is_relative;
}

static void add_figure(const Target *target, double value, int digits, Text *out) {
    text_printf(out, "%s%s", phrase_figure(is_chance(target) ? 100 * value : value, digits).text,
                is_chance(target) ? "%" : "");
}

void target_describe(const Sweep *sweep, const Target *target, Text *out) {
    const TargetBand *band = &target->band;
    bool has_min = !isnan(band->min), has_max = !isnan(band->max), is_span = band->min < band->max;
    yardstick_write(&target->yardstick, out);
    text_printf(out, " %s ",
                is_span              ? "from"
                : has_min && has_max ? "exactly"
                : has_min            ? "at least"
                                     : "at most");
    add_figure(target, has_min ? band->min : band->max, BOUND_DIGITS, out);
    if (is_span) {
        text_add(out, " to ");
        add_figure(target, band->max, BOUND_DIGITS, out);
    }
    const char *lead = " times that at ";
    for (size_t axis = 0; axis < sweep->axis_count; axis++) {
        if (target->relative_to[axis] == SAME_VALUE) continue;
        text_add(out, lead);
        phrase_axis_value(&sweep->axes[axis], (size_t)target->relative_to[axis], out);
        lead = " and ";
    }
    for (size_t axis = 0, listed = 0; axis < sweep->axis_count; axis++) {
        if (!(target->averaged_axes >> axis & 1)) continue;
        text_add(out, listed ? phrase_joint(listed, target->average_count, " and ") : " on average over ");
        text_add(out, axis_name(&sweep->axes[axis]));
        listed++;
    }
    lead = target->is_relative || target->average_count ? ", where " : " where ";
    for (size_t axis = 0; axis < sweep->axis_count; axis++) {
        if (!band->where[axis]) continue;
        text_printf(out, "%s%s is ", lead, axis_name(&sweep->axes[axis]));
        phrase_values(&sweep->axes[axis], band->where[axis], " or ", out);
        lead = " and ";
    }
}

/* Enough that no figure reads as a bound that it is not. */
static int digits_for(const Target *target, const Judgement *judgement) {
    const double figures[] = {judgement->value, judgement->interval.lo, judgement->interval.hi};
    const double bounds[] = {target->band.min, target->band.max}, scale = is_chance(target) ? 100 : 1;
    int digits = 3;
    for (size_t i = 0; i < (judgement->outcome == OUTCOME_TOO_CLOSE ? COUNT_OF(figures) : 1); i++)
        for (size_t bound = 0; bound < COUNT_OF(bounds); bound++) {
            int needed = phrase_digits_apart(scale * figures[i], scale * bounds[bound]);
            if (isfinite(figures[i]) && needed > digits) digits = needed;
        }
    return digits;
}

/* NULL where the cause is that too few fights end. */
static const char *why_undefined(const Target *target) {
    if (target->is_relative) return "one of the two cells has no value, or the reference's is 0";
    if (target_is_worth(target)) return "no legal build can be fought both with it and without";
    if (target->yardstick.kind == OF_WAVE) return "the fight has no such wave, or never reaches it";
    if (target->yardstick.kind == OF_STATUS) return "the fight has no such member, or it never has a turn";
    if (target->yardstick.kind != OF_SUMMARY)
        return target->yardstick.field == FIELD_MEAN_HARM_DEALT
                   ? "the fight has no such member, or release 1 ran it"
                   : "the fight has no such member";
    switch (target->band.column) {
    case COLUMN_MEAN_SHOTS:
    case COLUMN_MEAN_HITS: return "release 1 ran it, and did not count shots";
    case COLUMN_MEAN_HIT_DAMAGE: return "no hit lands";
    case COLUMN_MEAN_OVERKILL: return "no defender falls";
    case COLUMN_MEAN_ROUNDS_TO_WIN: return "the attacker never wins";
    default: return NULL;
    }
}

static void add_doubt(const Target *target, const Judgement *judgement, int digits, Text *out) {
    const TargetBand *band = &target->band;
    text_add(out, ", but could be ");
    if (isinf(judgement->interval.hi)) text_add(out, "anything from ");
    add_figure(target, judgement->interval.lo, digits, out);
    text_add(out, isinf(judgement->interval.hi) ? " up" : " to ");
    if (!isinf(judgement->interval.hi)) add_figure(target, judgement->interval.hi, digits, out);
    bool wants_certainty =
        is_chance(target) && !target_is_worth(target) && (band->min == 1 || band->max == 0);
    text_add(out, wants_certainty
                      ? ". No number of trials proves a certainty: ease the bound, or solve it exactly."
                      : ". More trials may settle it.");
}

static void add_outlasting(const Targets *targets, const Target *target, const Judgement *judgement,
                           Text *out) {
    bool has_several_cells = target->is_relative || target->average_count;
    text_printf(out,
                ", but that %s the fights that outlast %s: %s of them%s. Only %s may: "
                "raise %s, or make fights end sooner.",
                target_is_worth(target) ? "cuts short" : "leaves out", targets->limit_key,
                phrase_percent_above(judgement->outlasting, ALLOWED_OUTLASTING).text,
                has_several_cells ? " in one of its cells" : "", phrase_percent(ALLOWED_OUTLASTING).text,
                targets->limit_key);
}

static const char *judged_things(const Target *target) {
    return target->average_count ? "averages" : "cells";
}

static void add_worst_place(const Targets *targets, const Target *target, const Judgement *judgement,
                            const char *lead, Text *out) {
    phrase_cell(&targets->sweep, judgement->worst_cell, target->averaged_axes, lead, out);
}

static void explain_endless(const Targets *targets, const Target *target, const Judgement *judgement,
                            Text *out) {
    const char *subject = targets->is_duel ? "fight never ends" : "defender never dies";
    if (judgement->cells[OUTCOME_MISSED] > 1) {
        add_worst_place(targets, target, judgement, "The worst is at ", out);
        text_printf(out, ", where the %s within %s", subject, targets->limit_key);
    } else {
        text_printf(out, "The %s within %s", subject, targets->limit_key);
        add_worst_place(targets, target, judgement, " at ", out);
    }
    text_add(out, target->average_count ? ", in a cell of that average." : ".");
}

static void add_counts(const Target *target, const Judgement *judgement, uint64_t total, Text *out) {
    static const char *const VERBS[OUTCOME_COUNT][2] = {
        [OUTCOME_TOO_CLOSE] = {"is too close", "are too close"},
        [OUTCOME_PENDING] = {"is not finished", "are not finished"},
        [OUTCOME_MISSED] = {"misses", "miss"}};
    size_t kinds = 0, listed = 0;
    for (Outcome outcome = OUTCOME_MISSED; outcome > OUTCOME_MET; outcome--)
        kinds += judgement->cells[outcome] > 0;
    for (Outcome outcome = OUTCOME_MISSED; outcome > OUTCOME_MET; outcome--) {
        uint64_t count = judgement->cells[outcome];
        if (count == 0) continue;
        text_printf(out, "%s%s%s", phrase_joint(listed, kinds, " and "),
                    count < total ? ""
                    : total > 2   ? "All "
                                  : "Both",
                    count < total || total > 2 ? number_grouped(count).text : "");
        if (listed++ == 0 && count < total) text_printf(out, " of %s", number_grouped(total).text);
        if (listed == 1) text_printf(out, " %s", judged_things(target));
        text_printf(out, " %s", VERBS[outcome][count > 1]);
    }
    text_add_char(out, '.');
}

static void explain_many_met(const Targets *targets, const Target *target, const Judgement *judgement,
                             uint64_t total, Text *out) {
    int digits = digits_for(target, judgement);
    text_printf(out, "%s is ", target->is_relative ? "The ratio" : "It");
    add_figure(target, judgement->least, digits, out);
    bool varies = judgement->most - judgement->least > 1e-9 * fabs(judgement->most);
    if (varies) {
        text_add(out, " to ");
        add_figure(target, judgement->most, digits, out);
    }
    if (total == 2)
        text_printf(out, " in %s %s", varies ? "the two" : "both", judged_things(target));
    else
        text_printf(out, " in %s %s %s", varies ? "the" : "all", number_grouped(total).text,
                    judged_things(target));
    if (varies) add_worst_place(targets, target, judgement, ", and nearest to a bound at ", out);
    text_add_char(out, '.');
}

void target_explain(const Targets *targets, size_t index, const Judgement *judgement, Text *out) {
    const Target *target = &targets->items[index];
    uint64_t total = 0;
    for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++) total += judgement->cells[outcome];
    if (target_is_worth(target) && judgement->outcome == OUTCOME_PENDING) {
        text_add(out,
                 "It takes fights of its own, which were not played. `killtime run` plays them if it has "
                 "the time, and `killtime report` does so from the results.");
        return;
    }
    if (total > 1 && judgement->outcome == OUTCOME_MET) {
        explain_many_met(targets, target, judgement, total, out);
        return;
    }
    if (total > 1) add_counts(target, judgement, total, out);
    if (judgement->outcome == OUTCOME_PENDING) {
        if (total == 1)
            text_add(out,
                     target->average_count ? "Its cells are not all finished." : "Its cell is not finished.");
        return;
    }
    if (total > 1) text_add_char(out, ' ');
    if (isnan(judgement->value) && judgement->never_ends) {
        explain_endless(targets, target, judgement, out);
        return;
    }
    bool has_rivals = judgement->cells[judgement->outcome] > 1;
    text_printf(out, "%s is ", has_rivals ? "The worst" : target->is_relative ? "The ratio" : "It");
    int digits = digits_for(target, judgement);
    if (isnan(judgement->value))
        text_add(out, "undefined");
    else
        add_figure(target, judgement->value, digits, out);
    add_worst_place(targets, target, judgement, " at ", out);
    if (isnan(judgement->value) && why_undefined(target))
        text_printf(out, ": %s.", why_undefined(target));
    else if (isnan(judgement->value))
        text_printf(out, ": too few fights end within %s.", targets->limit_key);
    else if (judgement->outlasting > 0 && !(judgement->value > target->band.max))
        add_outlasting(targets, target, judgement, out);
    else if (judgement->outcome == OUTCOME_TOO_CLOSE)
        add_doubt(target, judgement, digits, out);
    else
        text_add_char(out, '.');
}

void targets_sum_up(const Targets *targets, const Judgement *judgements, Text *out) {
    size_t counts[OUTCOME_COUNT] = {0};
    for (size_t i = 0; i < targets->count; i++) counts[judgements[i].outcome]++;
    text_printf(out, "%zu of %zu target%s met", counts[OUTCOME_MET], targets->count,
                phrase_plural((double)targets->count));
    for (Outcome outcome = OUTCOME_MISSED; outcome > OUTCOME_MET; outcome--)
        if (counts[outcome]) text_printf(out, ", %zu %s", counts[outcome], outcome_name(outcome));
}
