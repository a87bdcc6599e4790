/* What makes no difference, and whether a ruling does. Noise alone never shows that: a change and its noise
 * together must be negligible, or the cells must have played out alike. */
#include "analysis/finder.h"

#include <math.h>

enum { MOST_STRETCHES_NAMED = 3, MOST_TWIN_CANDIDATES = 64 };

/* Along an axis whose every step is small, a step is flat only if it is this much smaller than the usual. */
static const double FLAT_BESIDE_USUAL = 0.15;

/* Each value against the first. `value` is the one with the widest change. */
typedef struct {
    bool is_known, is_negligible, is_identical;
    size_t value;
    Contrast widest;
    double reach;
} Span;

static Span span_of(const Grid *grid, size_t axis) {
    Span span = {true, true, true, 1};
    for (size_t value = 1; value < grid->sweep.axes[axis].count; value++) {
        Contrast contrast = grid_contrast(grid, axis, 0, value);
        span.is_known &= contrast.known > 0;
        span.is_negligible &= contrast.negligible == contrast.known;
        span.is_identical &= contrast.identical == contrast.known;
        span.reach = fmax(span.reach, contrast.reach);
        if (value > 1 && fabs(contrast.widest_size) <= fabs(span.widest.widest_size)) continue;
        span.widest = contrast;
        span.value = value;
    }
    return span;
}

static void say_sameness(Finder *finder, const Span *span) {
    say(finder, ": %s ", measure_name(finder->grid));
    if (grid_is_timed(finder->grid)) say(finder, "in %s ", time_unit_name(finder->grid, 0));
    if (span->is_identical) {
        say(finder, "is exactly the same");
    } else {
        say(finder, "moves by at most ");
        say_size(finder, span->reach);
    }
    say_settings(finder, span->widest.known, span->widest.known);
}

bool find_idle_axis(Finder *finder, size_t axis) {
    const Axis *own = &finder->grid->sweep.axes[axis];
    Span span = span_of(finder->grid, axis);
    if (!span.is_known || !span.is_negligible) return false;
    const char *verb = span.widest.widest[0] ? "next to nothing" : "nothing";
    if (own->numbers) {
        say(finder, "Raising %s from ", own->path);
        say_value(finder, axis, 0);
        say(finder, " to ");
        say_value(finder, axis, own->count - 1);
        say(finder, " buys %s", verb);
    } else {
        say(finder, "The choice of %s changes %s", own->path, verb);
    }
    say_sameness(finder, &span);
    finder_keep(finder, FINDING_NO_GAIN, 1, NO_CELL);
    return true;
}

static void say_ruling_change(Finder *finder, size_t axis, const Span *span) {
    const Contrast *contrast = &span->widest;
    size_t changed = contrast->up + contrast->down;
    say(finder, "changes the answer");
    say_settings(finder, changed, contrast->known);
    say_setting(finder, changed > 1 ? ", most at " : ", at ", contrast->widest[0], 1u << axis);
    say(finder, ": %s is ", measure_name(finder->grid));
    for (size_t end = 0; end < 2; end++) {
        say_score(finder, contrast->widest[end],
                  digits_for_scores(finder->grid, contrast->widest[0], contrast->widest[1]));
        say(finder, " with ");
        say_value(finder, axis, end ? span->value : 0);
        if (end == 0) say(finder, ", and ");
    }
}

void find_ruling(Finder *finder, size_t axis) {
    Span span = span_of(finder->grid, axis);
    const Point *shown = span.widest.widest[1];
    if (!span.is_known && !shown) return;
    bool is_negligible = span.is_known && span.is_negligible;
    say(finder, "The ruling %s ", finder->grid->sweep.axes[axis].path);
    if (is_negligible) {
        say(finder, "%s", shown ? "hardly changes the answer" : "does not change the answer");
        say_sameness(finder, &span);
    } else if (shown) {
        say_ruling_change(finder, axis, &span);
    } else {
        say(finder, "shows no effect beyond noise, but it would take more trials to rule one out");
    }
    finder_keep(finder, FINDING_RULING, shown && !is_negligible ? 0.5 + fabs(span.widest.widest_size) : 0,
                shown ? shown->cell : NO_CELL);
}

/* Marks each step that stays level with the start of its stretch, so that small steps cannot add up unseen.
 */
static void mark_flat_steps(const Grid *grid, Line line, size_t count, bool *is_flat, bool *is_known) {
    double travelled = 0;
    size_t steps = 0;
    for (size_t step = 0; step + 1 < count; step++) {
        Change change = change_between(grid, line_at(line, step), line_at(line, step + 1));
        is_known[step] = change.is_known;
        if (!point_is_whole(grid, line_at(line, step)) || !point_is_whole(grid, line_at(line, step + 1)))
            continue;
        travelled += fabs(change.size);
        steps++;
    }
    double margin = steps ? fmin(NEGLIGIBLE, FLAT_BESIDE_USUAL * travelled / (double)steps) : 0;
    for (size_t step = 0, start = 0; step + 1 < count; step++) {
        Change change = change_between(grid, line_at(line, start), line_at(line, step + 1));
        /* A chance that falls from 2% to 1% has halved. */
        double chance = line_at(line, start)->won,
               room = grid_is_timed(grid) ? margin : fmin(chance, 1 - chance) / 4 + NEGLIGIBLE / 10;
        is_flat[step] = is_known[step] && change_is_within(change, fmin(margin, room)) &&
                        (change.is_identical || point_is_whole(grid, line_at(line, start)));
        if (!is_flat[step]) start = step + 1;
    }
}

typedef struct {
    size_t axis, count;
    size_t *flat, *known; /* by step, in how many settings */
    bool *is_flat, *is_known;
} Steps;

static bool is_flat_everywhere(const Steps *steps, size_t step) {
    return step + 1 < steps->count && steps->flat[step] > 0 && steps->flat[step] == steps->known[step];
}

static void say_stretch(Finder *finder, size_t axis, size_t first, size_t last) {
    say(finder, "from ");
    say_value(finder, axis, first);
    say(finder, " to ");
    say_value(finder, axis, last);
}

static bool report_flat_everywhere(Finder *finder, const Steps *steps) {
    size_t stretches = 0, flat = 0, listed = 0, settings = SIZE_MAX;
    for (size_t step = 0, run = 0; step + 1 < steps->count; step++) {
        run = is_flat_everywhere(steps, step) ? run + 1 : 0;
        flat += run > 0;
        stretches += run == 1;
        if (run && steps->known[step] < settings) settings = steps->known[step];
    }
    if (flat == 0) return false;
    size_t named = stretches <= MOST_STRETCHES_NAMED + 1 ? stretches : MOST_STRETCHES_NAMED, step = 0;
    say(finder, "Raising %s buys nothing ", finder->grid->sweep.axes[steps->axis].path);
    for (; listed < named; listed++) {
        while (!is_flat_everywhere(steps, step)) step++;
        size_t first = step;
        while (is_flat_everywhere(steps, step)) step++;
        say(finder, "%s", phrase_joint(listed, named + (stretches > named), " or "));
        say_stretch(finder, steps->axis, first, step);
    }
    if (stretches > named) say(finder, " or in %zu more stretches", stretches - named);
    say(finder, ": %s stays the same", measure_name(finder->grid));
    say_settings(finder, settings, settings);
    if (flat > 2)
        say(finder, ". That is %s of its %s steps", number_grouped(flat).text,
            number_grouped(steps->count - 1).text);
    finder_keep(finder, FINDING_NO_GAIN, 0.4 + 0.5 * (double)flat / (double)(steps->count - 1), NO_CELL);
    return true;
}

/* The settings in which every step from `first` to `last` is flat. Gives the start of one, and whether the
 * fight is a foregone conclusion in all. */
static const Point *gather_flat(const Grid *grid, const Steps *steps, size_t first, size_t last,
                                Region *region, bool *is_foregone) {
    const Point *point = NULL;
    for (size_t i = 0, lines = grid_line_count(grid, steps->axis); i < lines; i++) {
        Line line = grid_line(grid, steps->axis, i);
        mark_flat_steps(grid, line, steps->count, steps->is_flat, steps->is_known);
        size_t step = first;
        while (step < last && steps->is_flat[step]) step++;
        if (step < last) continue;
        if (!point) point = line_at(line, first);
        *is_foregone &= fabs(line_at(line, first)->won - round(point->won)) < NEGLIGIBLE / 2;
        region_add(region, (uint64_t)(line.first - grid->points));
    }
    return point;
}

/* The whole axis where it is flat in some settings, or else the step that most often is. */
static void report_flat_somewhere(Finder *finder, const Steps *steps, size_t idle_lines) {
    const Grid *grid = finder->grid;
    size_t first = 0, last = steps->count - 1, lines = grid_line_count(grid, steps->axis);
    for (size_t step = 0; idle_lines == 0 && step + 1 < steps->count; step++)
        if (step == 0 || steps->flat[step] > steps->flat[first]) first = step, last = step + 1;
    if (steps->flat[first] == 0) return;
    Region region = region_make(&grid->sweep, 1u << steps->axis);
    bool is_foregone = !grid_is_timed(grid);
    const Point *point = gather_flat(grid, steps, first, last, &region, &is_foregone);
    if (point && (double)region.count >= RARE_AMONG_SETTINGS * (double)lines) {
        say(finder, "Raising %s ", grid->sweep.axes[steps->axis].path);
        say_stretch(finder, steps->axis, first, last);
        say(finder, " buys nothing");
        say_settings(finder, region.count, lines);
        if (!region_describe(&region, &finder->sentence))
            say_setting(finder, ", such as ", point, 1u << steps->axis);
        say(finder, ": %s stays ", measure_name(grid));
        if (is_foregone) {
            say(finder, "at about %.0f%%", 100 * round(point->won));
        } else if (region.count == 1) {
            say(finder, "at ");
            say_score(finder, point, 3);
        } else {
            say(finder, "the same");
        }
        double weight = (idle_lines ? 0.3 : 0) + 0.3 * (double)region.count / (double)lines;
        finder_keep(finder, FINDING_NO_GAIN, is_foregone ? 0 : weight, point->cell);
    }
    region_free(&region);
}

void find_flat_stretches(Finder *finder, size_t axis) {
    const Grid *grid = finder->grid;
    Arena *arena = &finder->scratch;
    size_t count = grid->sweep.axes[axis].count, idle_lines = 0;
    Steps steps = {axis,
                   count,
                   arena_alloc(arena, count, sizeof(size_t)),
                   arena_alloc(arena, count, sizeof(size_t)),
                   arena_alloc(arena, count, sizeof(bool)),
                   arena_alloc(arena, count, sizeof(bool))};
    for (size_t i = 0, lines = grid_line_count(grid, axis); i < lines; i++) {
        mark_flat_steps(grid, grid_line(grid, axis, i), count, steps.is_flat, steps.is_known);
        size_t flat = 0;
        for (size_t step = 0; step + 1 < count; step++) {
            flat += steps.is_flat[step];
            steps.flat[step] += steps.is_flat[step];
            steps.known[step] += steps.is_known[step];
        }
        idle_lines += flat + 1 == count;
    }
    if ((double)idle_lines < RARE_AMONG_SETTINGS * (double)grid_line_count(grid, axis)) idle_lines = 0;
    if (!report_flat_everywhere(finder, &steps)) report_flat_somewhere(finder, &steps, idle_lines);
}

static bool are_twins(const Grid *grid, size_t axis, size_t a, size_t b, size_t *settings) {
    *settings = 0;
    for (size_t i = 0, lines = grid_line_count(grid, axis); i < lines; i++) {
        Line line = grid_line(grid, axis, i);
        Change change = change_between(grid, line_at(line, a), line_at(line, b));
        if (change.is_known && !change.is_identical) return false;
        *settings += change.is_known;
    }
    return *settings > 0;
}

void find_twin_options(Finder *finder, size_t axis) {
    const Axis *own = &finder->grid->sweep.axes[axis];
    bool *is_taken = arena_alloc(&finder->scratch, own->count, sizeof(bool));
    size_t groups = 0, least_settings = SIZE_MAX;
    for (size_t a = 0; a < own->count && a < MOST_TWIN_CANDIDATES; a++) {
        if (is_taken[a]) continue;
        bool *is_twin = arena_alloc(&finder->scratch, own->count, sizeof(bool));
        for (size_t b = a + 1, settings = 0; b < own->count; b++) {
            if (is_taken[b] || !are_twins(finder->grid, axis, a, b, &settings)) continue;
            is_twin[a] = is_twin[b] = is_taken[b] = true;
            if (settings < least_settings) least_settings = settings;
        }
        if (!is_twin[a] || groups++ >= MOST_STRETCHES_NAMED) continue;
        if (groups == 1)
            say(finder, "For %s, there is nothing to choose between ", own->path);
        else
            say(finder, "; or between ");
        phrase_values(own, is_twin, " and ", &finder->sentence);
    }
    if (groups == 0) return;
    if (groups > MOST_STRETCHES_NAMED)
        say(finder, "; or within %zu more such groups", groups - MOST_STRETCHES_NAMED);
    say(finder, ": %s is exactly the same", measure_name(finder->grid));
    say_settings(finder, least_settings, least_settings);
    finder_keep(finder, FINDING_NO_GAIN, 0.15, NO_CELL);
}
