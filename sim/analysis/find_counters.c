/* Who beats whom in a roster's duels, and which of one side's options answers which of the other's. */
#include "analysis/finder.h"

#include <math.h>
#include <string.h>

enum { MOST_BUILDS = 256, MOST_ANSWERS_NAMED = 3 };

/* One build against another, over both seats and every setting of the other axes. */
typedef struct {
    double won, lost; /* summed over `fights` cells */
    size_t fights;
    double noise; /* likewise, of won - lost */
    uint64_t cell;
} Meeting;

typedef struct {
    size_t axis, count; /* the attacker's axis, which names the builds */
    Meeting *meetings;  /* [count][count] */
    double *strength;   /* each one's mean win rate against the others */
    double noise;       /* the most that any meeting's is, for one fight */
} Roster;

static const Meeting *meeting_of(const Roster *roster, size_t a, size_t b) {
    return &roster->meetings[a * roster->count + b];
}

static double win_rate(const Roster *roster, size_t a, size_t b) {
    const Meeting *meeting = meeting_of(roster, a, b);
    return meeting->fights ? meeting->won / (double)meeting->fights : 0;
}

static bool beats(const Roster *roster, size_t a, size_t b) {
    const Meeting *meeting = meeting_of(roster, a, b);
    return meeting->won - meeting->lost > fmax(meeting->noise, NEGLIGIBLE * (double)meeting->fights);
}

static void add_fight(Roster *roster, size_t a, size_t b, Meeting fight) {
    Meeting *meeting = &roster->meetings[a * roster->count + b];
    *meeting = (Meeting){meeting->won + fight.won, meeting->lost + fight.lost, meeting->fights + 1,
                         meeting->noise + fight.noise,
                         fight.cell == NO_CELL && meeting->fights ? meeting->cell : fight.cell};
}

/* False unless the two axes list the same builds. */
static bool read_roster(Finder *finder, size_t attackers, size_t defenders, Roster *roster) {
    const Grid *grid = finder->grid;
    const Axis *own = &grid->sweep.axes[attackers], *other = &grid->sweep.axes[defenders];
    size_t count = own->count, builds[MOST_BUILDS];
    if (other->count != count || count > MOST_BUILDS) return false;
    for (size_t i = 0; i < count; i++) {
        for (builds[i] = 0; builds[i] < count && strcmp(other->texts[i], own->texts[builds[i]]) != 0;)
            builds[i]++;
        if (builds[i] == count) return false;
    }
    *roster = (Roster){attackers, count, arena_alloc(&finder->scratch, count * count, sizeof(Meeting)),
                       arena_alloc(&finder->scratch, count, sizeof(double))};
    for (uint64_t index = 0; index < grid->sweep.cell_count; index++) {
        const Point *point = &grid->points[index];
        size_t position[MAX_AXES];
        sweep_position(&grid->sweep, index, position);
        size_t a = position[attackers], b = builds[position[defenders]];
        if (!point->is_done) return false;
        if (a == b) continue;
        double noise = point_lead(grid, point).noise;
        roster->noise = fmax(roster->noise, noise);
        add_fight(roster, a, b, (Meeting){point->won, point->lost, 1, noise, point->cell});
        add_fight(roster, b, a, (Meeting){point->lost, point->won, 1, noise, NO_CELL});
    }
    for (size_t a = 0; a < count; a++)
        for (size_t b = 0; b < count; b++)
            roster->strength[a] += win_rate(roster, a, b) / (double)(count - 1);
    return true;
}

static const char *name_of(const Finder *finder, const Roster *roster, size_t build) {
    return finder->grid->sweep.axes[roster->axis].texts[build];
}

/* The build that does best against this one. */
static size_t best_against(const Roster *roster, size_t build) {
    size_t best = build ? 0 : 1;
    for (size_t other = 0; other < roster->count; other++)
        if (other != build && win_rate(roster, other, build) > win_rate(roster, best, build)) best = other;
    return best;
}

static void report_strongest(Finder *finder, const Roster *roster, size_t build) {
    size_t victims = 0, rival = best_against(roster, build);
    for (size_t other = 0; other < roster->count; other++) victims += beats(roster, build, other);
    NumberText overall = phrase_percent(roster->strength[build]);
    if (victims + 1 == roster->count && victims > 1)
        say(finder,
            "Nothing counters %s: it beats every other build, and wins %s of its duels. The nearest is "
            "%s, which wins %s against it",
            name_of(finder, roster, build), overall.text, name_of(finder, roster, rival),
            phrase_percent(win_rate(roster, rival, build)).text);
    else if (victims + 1 == roster->count)
        say(finder, "Nothing counters %s: it wins %s of its duels with %s", name_of(finder, roster, build),
            overall.text, name_of(finder, roster, rival));
    else if (beats(roster, rival, build))
        say(finder, "The counter to %s, which wins %s of all its duels, is %s: it wins %s of theirs",
            name_of(finder, roster, build), overall.text, name_of(finder, roster, rival),
            phrase_percent(win_rate(roster, rival, build)).text);
    else if (victims > 0)
        say(finder,
            "No build clearly beats %s, which wins %s of its duels. The nearest is %s, which wins %s against "
            "it",
            name_of(finder, roster, build), overall.text, name_of(finder, roster, rival),
            phrase_percent(win_rate(roster, rival, build)).text);
    else
        return;
    finder_keep(finder, FINDING_COUNTER, victims + 1 == roster->count ? 1 : 0.6,
                meeting_of(roster, rival, build)->cell);
}

static void report_weakest(Finder *finder, const Roster *roster, size_t build) {
    size_t best = build ? 0 : 1;
    for (size_t other = 0; other < roster->count; other++) {
        if (other != build && !beats(roster, other, build)) return;
        if (win_rate(roster, build, other) > win_rate(roster, build, best)) best = other;
    }
    say(finder, "Every other build beats %s: it wins %s of its duels, and at best %s, against %s",
        name_of(finder, roster, build), phrase_percent(roster->strength[build]).text,
        phrase_percent(win_rate(roster, build, best)).text, name_of(finder, roster, best));
    finder_keep(finder, FINDING_DOMINATED, 1, meeting_of(roster, build, best)->cell);
}

/* The three builds that beat each other in a ring, by the widest least margin. */
static bool report_ring(Finder *finder, const Roster *roster) {
    size_t ring[3] = {0};
    double widest = 0;
    for (size_t a = 0; a < roster->count; a++)
        for (size_t b = a + 1; b < roster->count; b++)
            for (size_t c = a + 1; c < roster->count && beats(roster, a, b); c++) {
                if (!beats(roster, b, c) || !beats(roster, c, a)) continue;
                double least =
                    fmin(win_rate(roster, a, b), fmin(win_rate(roster, b, c), win_rate(roster, c, a)));
                if (least > widest) widest = least, ring[0] = a, ring[1] = b, ring[2] = c;
            }
    if (widest == 0) return false;
    say(finder, "Three builds counter each other in a ring: ");
    for (size_t i = 0; i < 3; i++)
        say(finder, "%s%s beats %s (%s%s)", phrase_joint(i, 3, ", and "), name_of(finder, roster, ring[i]),
            name_of(finder, roster, ring[(i + 1) % 3]),
            phrase_percent(win_rate(roster, ring[i], ring[(i + 1) % 3])).text, i ? "" : " of their duels");
    finder_keep(finder, FINDING_COUNTER, 0.8, meeting_of(roster, ring[0], ring[1])->cell);
    return true;
}

/* The widest win of a build over one that does better against the field. */
static void report_upset(Finder *finder, const Roster *roster, size_t strongest) {
    size_t winner = 0, loser = 0;
    for (size_t a = 0; a < roster->count; a++)
        for (size_t b = 0; b < roster->count; b++)
            if (b != strongest &&
                roster->strength[a] + fmax(roster->noise, NEGLIGIBLE) < roster->strength[b] &&
                beats(roster, a, b) && win_rate(roster, a, b) > win_rate(roster, winner, loser))
                winner = a, loser = b;
    if (winner == loser) return;
    say(finder,
        "A counter to %s is %s, which wins %s of their duels, though it wins fewer overall (%s to %s)",
        name_of(finder, roster, loser), name_of(finder, roster, winner),
        phrase_percent(win_rate(roster, winner, loser)).text, phrase_percent(roster->strength[winner]).text,
        phrase_percent(roster->strength[loser]).text);
    finder_keep(finder, FINDING_COUNTER, 0.3, meeting_of(roster, winner, loser)->cell);
}

static void report_roster(Finder *finder, const Roster *roster) {
    size_t strongest = 0, weakest = 0;
    for (size_t build = 0; build < roster->count; build++) {
        if (roster->strength[build] > roster->strength[strongest]) strongest = build;
        if (roster->strength[build] < roster->strength[weakest]) weakest = build;
    }
    report_strongest(finder, roster, strongest);
    if (roster->count > 2) report_weakest(finder, roster, weakest);
    if (!report_ring(finder, roster)) report_upset(finder, roster, strongest);
}

/* The option that surely does best against one of the foe's, on average over the other axes; or SIZE_MAX. */
static size_t best_answer(const Grid *grid, size_t axis, size_t foe_axis, size_t foe) {
    size_t count = grid->sweep.axes[axis].count, foes = grid->sweep.axes[foe_axis].count, best = 0;
    size_t lines = grid_line_count(grid, axis), foe_stride = sweep_stride(&grid->sweep, foe_axis);
    for (int pass = 0; pass < 2; pass++) /* the first finds the best, and the second tests it */
        for (size_t value = 0; value < count; value++) {
            double gain = 0, noise = 0;
            for (size_t i = 0; value != best && i < lines; i++) {
                Line line = grid_line(grid, axis, i);
                if ((size_t)(line.first - grid->points) / foe_stride % foes != foe) continue;
                Change change = change_between(grid, line_at(line, value), line_at(line, best));
                gain += axis_preference(grid, axis) * change.size;
                noise += change.noise;
            }
            if (pass == 0 && gain < 0) best = value;
            if (pass == 1 && value != best && gain <= noise) return SIZE_MAX;
        }
    return best;
}

static void find_answers(Finder *finder, size_t axis, size_t foe_axis) {
    const Axis *own = &finder->grid->sweep.axes[axis], *foes = &finder->grid->sweep.axes[foe_axis];
    if (foes->count > MOST_BUILDS) return;
    size_t answers[MOST_BUILDS], distinct[MOST_BUILDS], count = 0;
    for (size_t foe = 0; foe < foes->count; foe++) {
        size_t answer = answers[foe] = best_answer(finder->grid, axis, foe_axis, foe), known = 0;
        while (known < count && distinct[known] != answer) known++;
        if (known == count && answer != SIZE_MAX) distinct[count++] = answer;
    }
    if (count < 2) return;
    say(finder, "The best %s depends on %s: ", own->path, foes->path);
    for (size_t i = 0; i < count && i < MOST_ANSWERS_NAMED; i++) {
        bool is_answered[MOST_BUILDS];
        for (size_t foe = 0; foe < foes->count; foe++) is_answered[foe] = answers[foe] == distinct[i];
        say(finder, "%s'%s' counters ", i ? "; " : "", own->texts[distinct[i]]);
        phrase_values(foes, is_answered, " and ", &finder->sentence);
    }
    if (count > MOST_ANSWERS_NAMED) say(finder, "; and so on for %zu more", count - MOST_ANSWERS_NAMED);
    finder_keep(finder, FINDING_COUNTER, 0.5, NO_CELL);
}

unsigned find_counters(Finder *finder, unsigned axes) {
    const Grid *grid = finder->grid;
    int attackers = sweep_find_axis(&grid->sweep, SIDE_NAMES[0]),
        defenders = sweep_find_axis(&grid->sweep, SIDE_NAMES[1]);
    Roster roster;
    if (grid->measure == MEASURE_WIN_RATE && attackers >= 0 && defenders >= 0 && axes >> attackers & 1 &&
        axes >> defenders & 1 && read_roster(finder, (size_t)attackers, (size_t)defenders, &roster)) {
        report_roster(finder, &roster);
        return 1u << defenders;
    }
    int of_attacker = grid_is_timed(grid) ? -1 : 1;
    for (size_t axis = 0; axis < grid->sweep.axis_count; axis++)
        for (size_t foe = 0; foe < grid->sweep.axis_count; foe++)
            if (axes >> axis & 1 && axes >> foe & 1 && axis_preference(grid, axis) == of_attacker &&
                axis_preference(grid, foe) == -of_attacker)
                find_answers(finder, axis, foe);
    return 0;
}
