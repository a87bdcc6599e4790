#include "analysis/yardstick.h"

#include "base/names.h"
#include "store/party.h"

#include <math.h>

static bool same_name(const char *a, const char *b) { return a && b ? name_equal(a, b) : a == b; }

bool yardstick_equal(const Yardstick *a, const Yardstick *b) {
    return a->kind == b->kind && a->column == b->column && a->field == b->field && a->side == b->side &&
           a->number == b->number && same_name(a->member, b->member) && same_name(a->thing, b->thing);
}

bool yardstick_is_share(const Yardstick *yardstick) {
    if (yardstick->kind == OF_SUMMARY || yardstick->kind == OF_FEAT)
        return metric_is_share(yardstick->column);
    return yardstick->kind == OF_STATUS || yardstick->kind == OF_COUNTER ||
           yardstick->field == FIELD_FALL_PROBABILITY || yardstick->field == FIELD_REACH_PROBABILITY ||
           yardstick->field == FIELD_CLEAR_PROBABILITY;
}

MetricKind yardstick_metric_kind(const Yardstick *yardstick) {
    if (yardstick->kind == OF_SUMMARY) return metric_kind(yardstick->column);
    return yardstick_is_share(yardstick) ? METRIC_CHANCE : METRIC_MEAN;
}

unsigned yardstick_arrays(const Yardstick *yardstick) {
    switch (yardstick->kind) {
    case OF_SUMMARY: return metric_arrays(yardstick->column);
    case OF_STATUS: return STATUS_ARRAYS | WAVE_ARRAYS;
    case OF_COUNTER: return COUNTER_ARRAYS;
    case OF_WAVE: return WAVE_ARRAYS;
    case OF_FEAT: return NO_ARRAYS;
    default:
        return MEMBER_ARRAYS |
               (yardstick->kind == OF_ABILITY || yardstick->field == FIELD_MEAN_HEALING ? ABILITY_ARRAYS : 0);
    }
}

const char *yardstick_metric_name(const Yardstick *yardstick) {
    if (yardstick->kind == OF_FEAT) return column_name(yardstick->column);
    return yardstick->kind == OF_SUMMARY ? column_name(yardstick->column) : FIELD_NAMES[yardstick->field];
}

void yardstick_write_subject(const Yardstick *yardstick, Text *out) {
    if (yardstick->kind == OF_WAVE)
        text_printf(out, "wave %zu", yardstick->number);
    else if (!yardstick->member)
        text_printf(out, "%s %zu", SIDE_NAMES[yardstick->side], yardstick->number);
    else if (yardstick->side == EITHER_SIDE)
        text_add(out, yardstick->member);
    else
        text_printf(out, "%s %s", SIDE_NAMES[yardstick->side], yardstick->member);
    if (yardstick->thing) text_printf(out, "'s %s", yardstick->thing);
}

static void write_worth(const Yardstick *yardstick, Text *out) {
    text_add(out, "worth of a point in ");
    if (yardstick->number) text_printf(out, "rank %zu of ", yardstick->number);
    text_printf(out, "%s (the %s in %s)", yardstick->member, yardstick->step.goal.minimizes ? "fall" : "rise",
                column_name(yardstick->column));
}

void yardstick_write(const Yardstick *yardstick, Text *out) {
    if (yardstick->kind == OF_FEAT) {
        write_worth(yardstick, out);
        return;
    }
    text_add(out, yardstick_metric_name(yardstick));
    if (yardstick->kind == OF_SUMMARY) return;
    text_add(out, " of ");
    yardstick_write_subject(yardstick, out);
}

/* A figure for one trial, and about the most that one event adds to it. */
typedef struct {
    double value, lump;
    double unseen; /* the share of trials that are known to say nothing of it */
} Lumpy;

static double greatest_hit(const ResultsHeader *header) {
    return bins_value(&header->damage_bins, header->damage_bins.count);
}

static double healing_a_use(CellMember member, size_t ability) {
    double uses = member_ability(member, ability, FIELD_MEAN_USES),
           healing = member_ability(member, ability, FIELD_MEAN_HEALING);
    return uses > 0 ? healing / uses : healing;
}

static Lumpy own_figure(CellMember member, TableField field) {
    Lumpy figure = {member_figure(member, field), greatest_hit(member.header)};
    if (field == FIELD_MEAN_LEFT) {
        double stands = 1 - member_figure(member, FIELD_FALL_PROBABILITY);
        figure.lump = stands > 0 ? figure.value / stands : figure.value;
    } else if (field == FIELD_MEAN_HEALING) {
        figure.lump = 0;
        for (size_t ability = 0; ability < member.header->ability_count; ability++)
            figure.lump = fmax(figure.lump, healing_a_use(member, ability));
    }
    return figure;
}

static Lumpy ability_figure(CellMember member, size_t ability, TableField field) {
    double lump = field == FIELD_MEAN_USES   ? 1
                  : field == FIELD_MEAN_HARM ? greatest_hit(member.header)
                                             : healing_a_use(member, ability);
    return (Lumpy){member_ability(member, ability, field), lump};
}

static Lumpy status_figure(CellMember member, size_t status) {
    if (!member_has_status(member, status)) return (Lumpy){0, 1};
    double wave = member_wave(member);
    double reached =
        isnan(wave) ? 1 : wave_figure(member.header, member.cell, (size_t)wave - 1, FIELD_REACH_PROBABILITY);
    return (Lumpy){member_uptime(member, status), 1, .unseen = 1 - fmin(reached, member_turns(member))};
}

static Lumpy figure_of(const Yardstick *yardstick, CellMember member) {
    const ResultsHeader *header = member.header;
    if (yardstick->kind == OF_MEMBER) return own_figure(member, yardstick->field);
    int id = yardstick->kind == OF_ABILITY
                 ? name_find(yardstick->thing, header->ability_names, header->ability_count)
             : yardstick->kind == OF_STATUS
                 ? name_find(yardstick->thing, header->status_names, header->status_count)
                 : name_find(yardstick->thing, header->counter_names, header->counter_count);
    /* A status that it cannot get is never up, and an ability that it lacks is never used. */
    if (id < 0) return (Lumpy){0};
    if (yardstick->kind == OF_STATUS) return status_figure(member, (size_t)id);
    Lumpy figure = yardstick->kind == OF_ABILITY ? ability_figure(member, (size_t)id, yardstick->field)
                                                 : (Lumpy){member_runs_short(member, (size_t)id), 1};
    return isnan(figure.value) ? (Lumpy){0} : figure;
}

static bool is_meant(const Yardstick *yardstick, CellMember member) {
    if (!yardstick->member) return member.place + 1 == yardstick->number;
    return name_equal(yardstick->member, member.header->build_names[member_build(member)]);
}

static Lumpy average_over_members(const Yardstick *yardstick, const ResultsHeader *header,
                                  const CellResult *cell) {
    Lumpy sum = {0};
    double count = 0;
    for (int side = 0; side < 2 && count == 0; side++) {
        if (yardstick->side != EITHER_SIDE && yardstick->side != side) continue;
        CellMember member = member_first(header, cell, side);
        if (yardstick->number) member.place = yardstick->number - 1;
        for (; member_exists(member); member.place++) {
            if (!is_meant(yardstick, member)) continue;
            Lumpy own = figure_of(yardstick, member);
            sum = (Lumpy){sum.value + own.value, fmax(sum.lump, own.lump), fmax(sum.unseen, own.unseen)};
            count++;
        }
    }
    return (Lumpy){count > 0 ? sum.value / count : NAN, sum.lump, sum.unseen};
}

Sample yardstick_sample(const Yardstick *yardstick, const ResultsHeader *header, const CellResult *cell) {
    if (yardstick->kind == OF_SUMMARY) return sample_of(header, cell, yardstick->column);
    Lumpy figure = yardstick->kind == OF_WAVE
                       ? (Lumpy){wave_figure(header, cell, yardstick->number - 1, yardstick->field), 1}
                       : average_over_members(yardstick, header, cell);
    Sample as_chance = sample_of_chance(figure.value, cell);
    if (isfinite(as_chance.count)) as_chance.count = fmax(round(as_chance.count * (1 - figure.unseen)), 1);
    if (yardstick_is_share(yardstick)) return as_chance;
    double count = as_chance.count;
    if (yardstick->kind == OF_WAVE && isfinite(count))
        count = round(count * wave_figure(header, cell, yardstick->number - 1, FIELD_REACH_PROBABILITY));
    return sample_of_lumps(figure.value, figure.lump, count);
}

MetricEstimate yardstick_estimate(const Yardstick *yardstick, const ResultsHeader *header,
                                  const CellResult *cell) {
    if (yardstick->kind == OF_SUMMARY) return estimate_of(header, cell, yardstick->column);
    Sample sample = yardstick_sample(yardstick, header, cell);
    MetricEstimate estimate = {.value = sample.mean, .interval = {sample.mean, sample.mean}};
    if (isnan(sample.mean) || cell_result_status(cell) == STATUS_EXACT) return estimate;
    estimate.interval = yardstick_is_share(yardstick) ? wilson_interval(sample.mean, sample.count, Z_95)
                                                      : interval_of_mean(sample);
    return estimate;
}
