/* Puts the events into rounds, and folds runs of quiet ones. A round is quiet if nobody's condition changes
 * and no shot lands. So is one whose hits leave no pool lower, once a few such have shown why. */
#include "replay/replay.h"

#include "engine/stalemate.h"
#include "replay/narrate.h"

#include <stdlib.h>
#include <string.h>

enum { FUTILE_ROUNDS_TOLD = 2, FEWEST_FOLDED = 2, FEWEST_FOLDED_WITH_SHOTS = 4 };

/* One round, or several in a row. */
typedef struct {
    int32_t first, count;
    Text told;
    uint64_t deeds[2][KT_MAX_MEMBERS][DEED_KINDS], ticks_suffered[2][KT_MAX_MEMBERS];
    bool has_shot, has_hit;
} Rounds;

typedef struct {
    const Replay *replay;
    const kt_matchup *matchup;
    Narrator narrator;
    TrialRunner *runner;
    Rounds current, quiet;
    kt_fighter before_current[2][KT_MAX_MEMBERS], before_quiet[2][KT_MAX_MEMBERS];
    int futile_rounds;
    kt_out last_fall;
    Text out;
} Story;

static int32_t member_count(const Story *story, int side) { return story->matchup->sides[side].member_count; }

static void flush(Story *story) {
    if (story->out.length > 0) story->replay->sink(story->replay->context, story->out.data);
    text_clear(&story->out);
}

static void rounds_clear(Rounds *rounds) {
    text_clear(&rounds->told);
    *rounds = (Rounds){.told = rounds->told};
}

static void add_heading(const Story *story, const Rounds *rounds, Text *out) {
    int32_t last = rounds->first + rounds->count - 1;
    text_printf(out, "\nRound%s %d", rounds->count > 1 ? "s" : "", rounds->first);
    if (rounds->count > 1) text_printf(out, " to %d", last);
    if (story->replay->scenario->reads_in_seconds) {
        text_printf(out, ", %s %s", rounds->count > 1 ? "from" : "at",
                    narrate_time(&story->narrator, rounds->first).text);
        if (rounds->count > 1) text_printf(out, " to %s", narrate_time(&story->narrator, last).text);
    }
    text_add_char(out, '\n');
}

static void add_current(const Story *story, Text *out) {
    if (story->current.told.length == 0) return;
    add_heading(story, &story->current, out);
    text_add(out, story->current.told.data);
}

static void add_count(Text *list, const char *what, uint64_t count, const char *unit) {
    if (count > 0)
        text_printf(list, "%s %s %s %s%s", list->length ? "," : "", what, number_grouped(count).text, unit,
                    plural(count));
}

static void sum_up_member(const Story *story, int side, int32_t member, Text *out) {
    const uint64_t *deeds = story->quiet.deeds[side][member];
    Text list = {0}, changes = {0};
    add_count(&list, "hits to no lasting effect", deeds[DEED_HIT], "time");
    add_count(&list, "misses", deeds[DEED_MISS], "time");
    add_count(&list, "holds for", deeds[DEED_HOLD], "round");
    add_count(&list, "reloads for", deeds[DEED_RELOAD], "round");
    if (!story->replay->scenario->reads_in_seconds) add_count(&list, "waits for", deeds[DEED_WAIT], "round");
    add_count(&list, "suffers damage over time", story->quiet.ticks_suffered[side][member], "time");
    narrate_changes(&story->narrator, &story->before_quiet[side][member],
                    &story->before_current[side][member], &changes);
    if (changes.length > 0 && story->quiet.ticks_suffered[side][member] == 0)
        text_add(&list, list.length ? ", and recovers" : " recovers");
    if (list.length > 0)
        text_printf(out, "  %s%s\n%s", story->narrator.names[side][member], list.data, text_string(&changes));
    text_free(&list);
    text_free(&changes);
}

static void end_quiet_rounds(Story *story) {
    Rounds *quiet = &story->quiet;
    if (quiet->count < (quiet->has_shot ? FEWEST_FOLDED_WITH_SHOTS : FEWEST_FOLDED)) {
        text_add(&story->out, text_string(&quiet->told));
    } else if (quiet->told.length > 0) {
        add_heading(story, quiet, &story->out);
        for (int side = 0; side < 2; side++)
            for (int32_t m = 0; m < member_count(story, side); m++)
                sum_up_member(story, side, m, &story->out);
    }
    rounds_clear(quiet);
}

static void add_to_quiet_rounds(Story *story) {
    Rounds *quiet = &story->quiet;
    const Rounds *current = &story->current;
    if (quiet->count++ == 0) {
        quiet->first = current->first;
        memcpy(story->before_quiet, story->before_current, sizeof story->before_quiet);
    }
    if (quiet->count < FEWEST_FOLDED_WITH_SHOTS || quiet->told.length == 0) add_current(story, &quiet->told);
    quiet->has_shot |= current->has_shot;
    for (int side = 0; side < 2; side++) {
        for (int32_t m = 0; m < member_count(story, side); m++) {
            quiet->ticks_suffered[side][m] += current->ticks_suffered[side][m];
            for (int deed = 0; deed < DEED_KINDS; deed++)
                quiet->deeds[side][m][deed] += current->deeds[side][m][deed];
        }
    }
}

static bool is_quiet(Story *story) {
    bool has_new_condition = false, has_lower_pool = false;
    for (int side = 0; side < 2; side++) {
        for (int32_t m = 0; m < member_count(story, side); m++) {
            const kt_fighter *before = &story->before_current[side][m];
            const kt_fighter *after = &trial_fighters(story->runner, side)[m];
            has_new_condition |= kt_fighter_out(before) != kt_fighter_out(after) ||
                                 kt_fighter_condition(before) != kt_fighter_condition(after);
            for (int32_t i = 0; i < after->combatant->layer_count; i++)
                has_lower_pool |= kt_fighter_left(after, i) < kt_fighter_left(before, i);
        }
    }
    if (story->current.has_hit) story->futile_rounds = has_lower_pool ? 0 : story->futile_rounds + 1;
    return !has_new_condition && (!story->current.has_hit || story->futile_rounds > FUTILE_ROUNDS_TOLD);
}

static void end_round(Story *story) {
    if (is_quiet(story) && !story->replay->tells_every_round) {
        add_to_quiet_rounds(story);
    } else {
        end_quiet_rounds(story);
        add_current(story, &story->out);
        flush(story);
    }
}

static void note_fighters(Story *story) {
    for (int side = 0; side < 2; side++)
        memcpy(story->before_current[side], trial_fighters(story->runner, side),
               (size_t)member_count(story, side) * sizeof(kt_fighter));
}

static void observe(void *context, const TrialEvent *event) {
    Story *story = context;
    Rounds *current = &story->current;
    if (event->kind == EVENT_ROUND_BEGINS) {
        if (event->round > 1) end_round(story);
        note_fighters(story);
        rounds_clear(current);
        current->first = event->round;
        current->count = 1;
    }
    if (event->kind == EVENT_SHOT || event->kind == EVENT_NO_SHOT) {
        current->deeds[event->side][event->member][deed_of(event)]++;
        current->has_shot |= event->kind == EVENT_SHOT;
        current->has_hit |= deed_of(event) == DEED_HIT;
    }
    if (event->kind == EVENT_TICK) current->ticks_suffered[!event->side][event->target]++;
    if (event->hit && event->hit->out != KT_STANDING) story->last_fall = event->hit->out;
    narrate_event(&story->narrator, event, &current->told);
}

/* The side's one member by name, or else the side. */
static const char *side_name(const Story *story, int side) {
    if (member_count(story, side) == 1) return story->narrator.names[side][0];
    return side == KT_ATTACKER ? "the attacking side" : "the defending side";
}

static void tell_opening(Story *story, TrialResult result) {
    const kt_matchup *matchup = story->matchup;
    text_add(&story->out, "\nAt the start\n");
    for (int side = !matchup->is_duel; side < 2; side++) {
        for (int32_t m = 0; m < member_count(story, side); m++) {
            kt_fighter fresh = kt_fighter_start(&matchup->sides[side].members[m]);
            narrate_standing(&story->narrator, side, m, &fresh, &story->out);
        }
    }
    if (matchup->is_duel && matchup->initiative == KT_INITIATIVE_SIMULTANEOUS)
        text_add(&story->out, "  both sides act at once, as they stood when the round began\n");
    else if (matchup->is_duel)
        text_printf(&story->out, "  %s %sacts first\n", side_name(story, result.first_side),
                    matchup->initiative == KT_INITIATIVE_RANDOM ? "wins the toss and " : "");
}

static void tell_survivors(Story *story) {
    text_add(&story->out, "\nAt the end\n");
    for (int side = !story->matchup->is_duel; side < 2; side++)
        for (int32_t m = 0; m < member_count(story, side); m++)
            narrate_standing(&story->narrator, side, m, &trial_fighters(story->runner, side)[m], &story->out);
}

static void tell_survival(Story *story, TrialResult result) {
    Text reason = {0};
    text_printf(&story->out, "still going after %s round%s, which is max_rounds.\n",
                number_grouped((uint64_t)result.rounds).text, plural((uint64_t)result.rounds));
    if (stalemate_prove(story->matchup, &reason))
        text_printf(&story->out, "No trial can end: %s.\n", reason.data);
    text_free(&reason);
}

static void tell_result(Story *story, TrialResult result) {
    Text *out = &story->out;
    if (story->matchup->is_duel || !result.ended) tell_survivors(story);
    text_add(out, "\nResult: ");
    if (!result.ended) {
        tell_survival(story, result);
        return;
    }
    if (!story->matchup->is_duel)
        text_add(out, story->last_fall == KT_KNOCKED_OUT ? "a knockout" : "a kill");
    else if (result.ending == ENDED_DRAW)
        text_add(out, "a draw, with both sides out");
    else
        text_printf(out, "%s wins", side_name(story, result.ending == ENDED_WIN ? KT_ATTACKER : KT_DEFENDER));
    text_printf(out, " in round %d, at %s.\n", result.rounds,
                narrate_time(&story->narrator, result.rounds).text);
}

bool replay_tell(const Replay *replay, Error *error) {
    Story *story = memory_zeroed(1, sizeof *story);
    story->replay = replay;
    story->matchup = &replay->cell->matchup;
    story->narrator = narrator_make(replay, error);
    story->runner = trial_runner_create(replay->cell);

    TrialResult result = trial_watch(story->runner, replay->trial, NULL, NULL);
    tell_opening(story, result);
    trial_watch(story->runner, replay->trial, observe, story);
    end_round(story);
    note_fighters(story);
    end_quiet_rounds(story);
    tell_result(story, result);
    flush(story);

    bool ok = !story->narrator.has_failed;
    trial_runner_free(story->runner);
    narrator_free(&story->narrator);
    text_free(&story->current.told);
    text_free(&story->quiet.told);
    text_free(&story->out);
    free(story);
    return ok;
}
