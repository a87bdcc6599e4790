#include "tune/hand.h"

#include <math.h>

static const Measurement *measurement_at(const Hand *hand, size_t index) {
    return fight_measurement(hand->items[index], hand->pass);
}

uint64_t hand_fewest_trials(const Hand *hand) {
    uint64_t fewest = UINT64_MAX;
    for (size_t i = 0; i < hand->count; i++) {
        const Measurement *measurement = measurement_at(hand, i);
        if (!measurement->is_exact && measurement->trials < fewest) fewest = measurement->trials;
    }
    return fewest;
}

static MetricEstimate plain_average(const Hand *hand, size_t first, bool is_wide) {
    MetricEstimate average = {0};
    for (size_t i = first; i < first + hand->target->member_count; i++) {
        const Figure *figure = &measurement_at(hand, i)->figures[hand->metric];
        estimate_add_to_average(&average, is_wide ? figure->wide : figure->usual, hand->target->member_count);
    }
    return average;
}

static PairedMean paired_average(const Hand *hand, size_t first, uint64_t trials) {
    PairedMean average = {0};
    for (size_t i = first; i < first + hand->target->member_count; i++) {
        const Measurement *measurement = measurement_at(hand, i);
        Rung exact = {.value = measurement->figures[hand->metric].usual.value, .count = INFINITY};
        const Rung *rung =
            measurement->is_exact ? &exact : fights_rung(hand->fights, measurement, hand->metric, trials);
        if (!rung) return (PairedMean){.lacks_trials = true};
        paired_mean_add(&average, rung, hand->target->member_count);
    }
    return average;
}

MetricEstimate hand_estimate(const Hand *hand, bool is_wide) {
    const Target *target = hand->target;
    size_t reference = hand->count - target->member_count, sampled = 0;
    MetricEstimate estimate = plain_average(hand, 0, is_wide);
    if (target->is_relative)
        estimate = estimate_ratio(target->band.column, estimate, plain_average(hand, reference, is_wide));
    for (size_t i = 0; i < hand->count; i++) sampled += !measurement_at(hand, i)->is_exact;
    if (sampled < 2 || !target_can_be_paired(target)) return estimate;
    uint64_t trials = hand_fewest_trials(hand);
    PairedMean own = paired_average(hand, 0, trials), other = paired_average(hand, reference, trials);
    return paired_estimate(target, &own, &other, estimate, is_wide ? WIDENING : 1);
}
