/* What players who pick to win would play, and what they never would. */
#include "analysis/finder.h"
#include "store/equilibrium.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SETTINGS = 1000, MOST_SETTINGS_NAMED = 3, MOST_BUILDS_NAMED = 5 };

typedef struct {
    const RoundRobin *duels;
    Prospect *prospects; /* [settings][builds] */
} Mixes;

static const Prospect *mix_at(const Mixes *mixes, uint64_t setting) {
    return mixes->prospects + setting * mixes->duels->count;
}

static size_t count_played(const Mixes *mixes, const Prospect *mix) {
    size_t played = 0;
    while (played < mixes->duels->count && mix[played].share > 0) played++;
    return played;
}

/* "rock (50%), paper (25%) and scissors (25%)", or "only rock". */
static void say_mix(Finder *finder, const Mixes *mixes, const Prospect *mix) {
    size_t played = count_played(mixes, mix);
    size_t named = played > MOST_BUILDS_NAMED + 1 ? MOST_BUILDS_NAMED : played;
    if (played == 1) {
        say(finder, "nothing but %s", mixes->duels->names[mix->build]);
        return;
    }
    for (size_t i = 0; i < named; i++)
        say(finder, "%s%s (%s)", phrase_joint(i, played, " and "), mixes->duels->names[mix[i].build],
            phrase_percent(mix[i].share).text);
    if (named < played) say(finder, " and %s more", number_grouped(played - named).text);
}

static void say_doubt(Finder *finder, const Mixes *mixes) {
    for (uint64_t setting = 0; setting < mixes->duels->settings.cell_count; setting++) {
        const Prospect *doubt = equilibrium_doubt(mix_at(mixes, setting), mixes->duels->count);
        if (!doubt) continue;
        say(finder, ". Noise leaves the mix uncertain");
        phrase_cell(&mixes->duels->settings, setting, 0, " at ", &finder->sentence);
        say(finder, ": the share of %s could be %s to %s. More trials may settle it",
            mixes->duels->names[doubt->build], phrase_percent(doubt->range.lo).text,
            phrase_percent(doubt->range.hi).text);
        return;
    }
}

static void report_played(Finder *finder, const Mixes *mixes) {
    const Sweep *settings = &mixes->duels->settings;
    say(finder, "Players who pick to win would play ");
    for (uint64_t setting = 0; setting < settings->cell_count && setting < MOST_SETTINGS_NAMED; setting++) {
        /* Of many settings: the first, the middle one and the last. */
        uint64_t shown =
            settings->cell_count > MOST_SETTINGS_NAMED ? setting * (settings->cell_count - 1) / 2 : setting;
        if (setting) say(finder, "; ");
        say_mix(finder, mixes, mix_at(mixes, shown));
        phrase_cell(settings, shown, 0, " at ", &finder->sentence);
    }
    if (settings->cell_count > MOST_SETTINGS_NAMED)
        say(finder, ". `killtime export --table equilibrium` has the other settings");
    else if (settings->cell_count == 1 && count_played(mixes, mixes->prospects) > 1)
        say(finder, ". No build beats that mix");
    say_doubt(finder, mixes);
    finder_keep(finder, FINDING_PICKS, 1, NO_CELL);
}

static int nearest_first(const void *a, const void *b) {
    const Prospect *x = a, *y = b;
    if (x->shortfall != y->shortfall) return x->shortfall > y->shortfall ? 1 : -1;
    return (x->build > y->build) - (x->build < y->build);
}

/* Each build at its best over the settings. Gives how many are played in none; they come first. */
static size_t gather_unplayed(const Mixes *mixes, Prospect *best) {
    size_t count = mixes->duels->count, unplayed = 0;
    for (size_t build = 0; build < count; build++) best[build] = (Prospect){build, .shortfall = INFINITY};
    for (uint64_t i = 0; i < mixes->duels->settings.cell_count * count; i++) {
        const Prospect *prospect = &mixes->prospects[i];
        Prospect *own = &best[prospect->build];
        own->share = fmax(own->share, prospect->share);
        own->range.hi = fmax(own->range.hi, prospect->range.hi);
        own->shortfall = fmin(own->shortfall, prospect->shortfall);
    }
    for (size_t build = 0; build < count; build++)
        if (best[build].share == 0) best[unplayed++] = best[build];
    qsort(best, unplayed, sizeof *best, nearest_first);
    return unplayed;
}

/* Some of the unplayed builds, the nearest first. */
typedef struct {
    const Prospect **items;
    size_t count, named;
} Group;

static bool is_too_close(const Prospect *prospect) { return prospect->range.hi > 0; }

static Group group_of(Finder *finder, const Prospect *unplayed, size_t count,
                      bool (*belongs)(const Prospect *)) {
    Group group = {.items = arena_alloc(&finder->scratch, count, sizeof *group.items)};
    for (size_t i = 0; i < count; i++)
        if (belongs(&unplayed[i])) group.items[group.count++] = &unplayed[i];
    group.named = group.count > MOST_BUILDS_NAMED + 1 ? MOST_BUILDS_NAMED : group.count;
    return group;
}

static void say_points(Finder *finder, const Prospect *prospect, bool has_unit) {
    NumberText points = phrase_figure(100 * prospect->shortfall, 2);
    say(finder, "%s%s", points.text, !has_unit ? "" : strcmp(points.text, "1") == 0 ? " point" : " points");
}

static void say_hopeless(Finder *finder, const Mixes *mixes, Group group) {
    const char *const *names = mixes->duels->names;
    bool has_settings = mixes->duels->settings.cell_count > 1;
    say(finder, "%s of the %s builds would never be played%s. Against what is played%s, ",
        number_grouped(group.count).text, number_grouped(mixes->duels->count).text,
        has_settings ? ", in any setting" : "", has_settings ? ", and in its best setting" : "");
    for (size_t i = 0; i < group.named; i++) {
        say(finder, "%s%s %sby ", phrase_joint(i, group.count, " and "), names[group.items[i]->build],
            i == 0 ? "falls short of a 50% win rate " : "");
        say_points(finder, group.items[i], i == 0);
    }
    if (group.named == group.count) return;
    const Prospect *last = group.items[group.count - 1];
    say(finder, " and %s more, as far as %s by ", number_grouped(group.count - group.named).text,
        names[last->build]);
    say_points(finder, last, false);
}

static void say_group(Finder *finder, const Mixes *mixes, Group group, const char *reason) {
    if (group.count == 0) return;
    say(finder, "%sNot in the mix, but %s%s: ", finder->sentence.length ? ". " : "",
        mixes->duels->settings.cell_count > 1 ? "in some setting " : "", reason);
    for (size_t i = 0; i < group.named; i++) {
        say(finder, "%s%s", phrase_joint(i, group.count, " and "),
            mixes->duels->names[group.items[i]->build]);
        if (group.items[i]->shortfall == 0) continue;
        say(finder, " (");
        say_points(finder, group.items[i], true);
        say(finder, " short)");
    }
    if (group.named < group.count)
        say(finder, " and %s more", number_grouped(group.count - group.named).text);
}

static void report_unplayed(Finder *finder, const Mixes *mixes) {
    Prospect *best = arena_alloc(&finder->scratch, mixes->duels->count, sizeof *best);
    size_t unplayed = gather_unplayed(mixes, best);
    if (unplayed == 0) return;
    Group hopeless = group_of(finder, best, unplayed, prospect_is_hopeless);
    if (hopeless.count) say_hopeless(finder, mixes, hopeless);
    say_group(finder, mixes, group_of(finder, best, unplayed, is_too_close), "too close to call");
    say_group(finder, mixes, group_of(finder, best, unplayed, prospect_is_level),
              "level with it, and so as good a pick");
    finder_keep(finder, FINDING_PICKS, 0, NO_CELL);
}

bool find_picks(Finder *finder, const RoundRobin *duels, Error *error) {
    uint64_t settings = duels->settings.cell_count;
    if (settings > MOST_SETTINGS) return true;
    Mixes mixes = {duels, memory_zeroed(settings * duels->count, sizeof(Prospect))};
    bool ok = true;
    for (uint64_t setting = 0; ok && setting < settings; setting++)
        ok = equilibrium_solve(duels, setting, mixes.prospects + setting * duels->count, error);
    if (ok) report_played(finder, &mixes);
    if (ok) report_unplayed(finder, &mixes);
    free(mixes.prospects);
    return ok;
}
