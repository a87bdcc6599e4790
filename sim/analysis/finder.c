#include "analysis/finder.h"

#include <math.h>
#include <string.h>

/* A kind's findings rank from its `importance` up to that plus its `range`. */
static const struct {
    const char *name;
    double importance, range;
} KINDS[FINDING_KIND_COUNT] = {
    [FINDING_ENDLESS] = {"Endless fights", 60, 40},
    [FINDING_FIRST_ROUND] = {"First round", 45, 45},
    [FINDING_RULING] = {"Ruling", 70, 18},
    [FINDING_COUNTER] = {"Counter", 60, 20},
    [FINDING_DOMINATED] = {"Outclassed", 50, 15},
    [FINDING_BREAKPOINT] = {"Breakpoint", 45, 30},
    [FINDING_NO_GAIN] = {"No gain", 45, 30},
    [FINDING_EXCHANGE_RATE] = {"Exchange rate", 58, 0},
    [FINDING_STEP] = {"Worth", 44, 14},
};

const char *finding_kind_name(FindingKind kind) { return KINDS[kind].name; }

void finder_keep(Finder *finder, FindingKind kind, double weight, uint64_t cell) {
    Findings *findings = finder->findings;
    if (findings->count == finder->capacity) {
        Finding *grown =
            arena_alloc(&findings->arena, finder->capacity = 2 * finder->capacity + 8, sizeof *grown);
        if (findings->count) memcpy(grown, findings->items, findings->count * sizeof *grown);
        findings->items = grown;
    }
    Finding finding = {kind, arena_printf(&findings->arena, "%s.", text_string(&finder->sentence)), cell,
                       KINDS[kind].importance + KINDS[kind].range * fmin(weight, 1)};
    size_t place = findings->count++;
    for (; place > 0 && findings->items[place - 1].importance < finding.importance; place--)
        findings->items[place] = findings->items[place - 1];
    findings->items[place] = finding;
    text_clear(&finder->sentence);
}

void say_value(Finder *finder, size_t axis, size_t value) {
    phrase_value(&finder->grid->sweep.axes[axis], value, &finder->sentence);
}

void say_setting(Finder *finder, const char *lead, const Point *point, unsigned skipped_axes) {
    phrase_cell(&finder->grid->header->sweep, point->cell, skipped_axes, lead, &finder->sentence);
}

void say_settings(Finder *finder, size_t count, size_t total) {
    if (count < total)
        say(finder, " in %s of %s settings", number_grouped(count).text, number_grouped(total).text);
    else if (total > 2)
        say(finder, " in all %s settings", number_grouped(total).text);
    else if (total == 2)
        say(finder, " in both settings");
}

const char *measure_name(const Grid *grid) {
    static const char *const NAMES[] = {[MEASURE_KILL_TIME] = "the kill time",
                                        [MEASURE_FIGHT_LENGTH] = "the fight time",
                                        [MEASURE_KILL_CHANCE] = "the chance of a kill",
                                        [MEASURE_WIN_RATE] = "the attacker's win rate"};
    return NAMES[grid->measure];
}

static bool is_a_doubling(const Grid *grid, double size) { return grid_is_timed(grid) && size >= log(2); }

void say_size(Finder *finder, double size) {
    if (is_a_doubling(finder->grid, size)) {
        say(finder, "%s-fold", phrase_figure(exp(size), 2).text);
        return;
    }
    NumberText figure = phrase_figure(100 * fabs(grid_is_timed(finder->grid) ? expm1(size) : size), 2);
    if (strcmp(figure.text, "100") == 0 && grid_is_timed(finder->grid) && size < 0)
        figure = (NumberText){"over 99"};
    say(finder, "%s%s", figure.text,
        grid_is_timed(finder->grid)     ? "%"
        : strcmp(figure.text, "1") == 0 ? " point"
                                        : " points");
}

void say_effect(Finder *finder, double size) {
    static const char *const VERBS[2][2] = {{"lowers", "raises"}, {"shortens", "lengthens"}};
    say(finder, "%s %s %s", VERBS[grid_is_timed(finder->grid)][size > 0], measure_name(finder->grid),
        is_a_doubling(finder->grid, size) ? "" : "by ");
    say_size(finder, size);
}

const char *time_unit_name(const Grid *grid, double amount) {
    static const char *const UNITS[2][2] = {{"rounds", "round"}, {"seconds", "second"}};
    return UNITS[grid->header->reads_in_seconds][amount == 1];
}

double shown_time(const Grid *grid, const Point *point, double rounds) {
    return grid->header->reads_in_seconds ? (rounds - 1) * point->unit : rounds;
}

static double shown_score(const Grid *grid, const Point *point) {
    return grid_is_timed(grid) ? shown_time(grid, point, point->rounds) : 100 * point->won;
}

int digits_for_scores(const Grid *grid, const Point *a, const Point *b) {
    double first = shown_score(grid, a), second = shown_score(grid, b);
    return !grid_is_timed(grid) && fabs(first - second) > 5 ? 0 : phrase_digits_apart(first, second);
}

void say_score(Finder *finder, const Point *point, int digits) {
    const Grid *grid = finder->grid;
    double score = shown_score(grid, point);
    if (!grid_is_timed(grid) && digits == 0)
        say(finder, "%s", phrase_percent(point->won).text);
    else if (!grid_is_timed(grid))
        say(finder, "%s%%", phrase_figure(score, digits).text);
    else if (point_is_whole(grid, point))
        say(finder, "%s %s", phrase_figure(score, digits).text, time_unit_name(grid, score));
    else if (point->ended == 0)
        say(finder, "endless");
    else
        say(finder, "over %s %s",
            phrase_figure(shown_time(grid, point, floor(point->score.mean / point->unit)), 6).text,
            time_unit_name(grid, 0));
}

int axis_preference(const Grid *grid, size_t axis) {
    if (grid->measure == MEASURE_FIGHT_LENGTH) return 0;
    const char *path = grid->sweep.axes[axis].path;
    size_t length = strcspn(path, ".");
    int of_attacker = grid_is_timed(grid) ? -1 : 1;
    for (int side = 0; side < 2; side++)
        if (strlen(SIDE_NAMES[side]) == length && strncmp(path, SIDE_NAMES[side], length) == 0)
            return side ? -of_attacker : of_attacker;
    return 0;
}
