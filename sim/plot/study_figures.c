#include "plot/study_figures.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

double study_scale(const Study *study) { return study->is_chance ? 100 : 1; }

NumberText study_figure(const Study *study, double value) {
    NumberText number = {"-"};
    double percent = value > 1e-9 && value < 1 - 1e-9 ? fmin(99.9, fmax(0.1, 100 * value)) : 100 * value;
    if (isnan(value)) return number;
    if (study->is_chance)
        snprintf(number.text, sizeof number.text, "%.1f%%", percent);
    else
        snprintf(number.text, sizeof number.text, "%.*f", fabs(value) < 1 ? 3 : 2, value);
    return number;
}

NumberText study_change(const Study *study, double change) {
    NumberText number = {"-"};
    int decimals = study->is_chance ? 2 : 3;
    double shown = change * study_scale(study);
    if (fabs(shown) < 0.5 * pow(10, -decimals))
        snprintf(number.text, sizeof number.text, "%.*f", decimals, 0.0);
    else if (!isnan(change))
        snprintf(number.text, sizeof number.text, "%+.*f", decimals, shown);
    return number;
}

const char *study_unit(const Study *study, Arena *arena) {
    return study->is_chance ? arena_printf(arena, "%s, in percentage points", study->metric) : study->metric;
}

const char *study_margin(const Study *study) { return study->is_chance ? "2 percentage points" : "2%"; }

const char *study_feat_name(const Study *study, const char *path) {
    const PlainTable *feats = study_table(study, "feats");
    const char **paths = plain_table_texts(feats, "path");
    for (size_t row = 0; row < feats->row_count; row++)
        if (strcmp(paths[row], path) == 0) return plain_table_texts(feats, "name")[row];
    return path;
}

const char *study_feat_label(const Study *study, size_t row, Arena *arena) {
    const PlainTable *feats = study_table(study, "feats");
    const char *name = plain_table_texts(feats, "name")[row],
               *verdict = plain_table_texts(feats, "verdict")[row];
    return *verdict ? arena_printf(arena, "%s (%s)", name, verdict) : name;
}

static const char *weight_number(const Study *study, size_t row, const char *column, Arena *arena) {
    double number = plain_table_numbers(&study->tables[0], column)[row];
    bool is_percent = strcmp(plain_table_texts(&study->tables[0], "kind")[row], "percent") == 0;
    return arena_printf(arena, "%.9g%s", is_percent ? 100 * number : number, is_percent ? "%" : "");
}

const char *study_weight_value(const Study *study, size_t row, Arena *arena) {
    return weight_number(study, row, "value", arena);
}

const char *study_weight_step(const Study *study, size_t row, Arena *arena) {
    const char *step = weight_number(study, row, "step", arena);
    return *step == '-' ? step : arena_printf(arena, "+%s", step);
}

size_t study_count_moving(const Study *study) {
    const double *inert = plain_table_numbers(&study->tables[0], "inert");
    size_t count = 0;
    while (count < study->tables[0].row_count && inert[count] == 0) count++;
    return count;
}

const char *study_step_words(const Study *study) {
    return study->shard_count > 1 ? "step of this shard" : "step";
}
