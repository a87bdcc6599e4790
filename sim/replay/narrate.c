#include "replay/narrate.h"

#include "config/characters.h"
#include "config/dice.h"
#include "config/number.h"
#include "dice.h"

#include <stdio.h>
#include <string.h>

enum { BAR_LENGTH = 10, DEED_WIDTH = 14 };

static const char OVERKILL[] = "overkill";

static int count_characters(const char *text) {
    int count = 0;
    for (; *text; text++) count += byte_starts_character(*text);
    return count;
}

static int count_named(const kt_side *side, int32_t end, const char *name) {
    int count = 0;
    for (int32_t m = 0; m < end; m++) count += strcmp(side->members[m].name, name) == 0;
    return count;
}

static const char *distinct_name(Arena *arena, const kt_matchup *matchup, int side, int32_t member) {
    const kt_side *own = &matchup->sides[side], *foes = &matchup->sides[!side];
    const char *name = own->members[member].name, *told = name;
    if (count_named(foes, foes->member_count, name) > 0)
        told = arena_printf(arena, "%s %s", side == KT_ATTACKER ? "attacking" : "defending", told);
    if (count_named(own, own->member_count, name) > 1)
        told = arena_printf(arena, "%s %d", told, count_named(own, member + 1, name));
    return told;
}

Narrator narrator_make(const Replay *replay, Error *error) {
    Narrator narrator = {replay, .layer_width = count_characters(OVERKILL), .error = error};
    const kt_matchup *matchup = &replay->cell->matchup;
    for (int side = 0; side < 2; side++) {
        for (int32_t m = 0; m < matchup->sides[side].member_count; m++) {
            const kt_combatant *member = &matchup->sides[side].members[m];
            narrator.names[side][m] = distinct_name(&narrator.arena, matchup, side, m);
            for (int32_t i = 0; i < member->layer_count; i++) {
                int width = count_characters(member->layers[i].name);
                if (width > narrator.layer_width) narrator.layer_width = width;
            }
        }
    }
    return narrator;
}

void narrator_free(Narrator *narrator) { arena_free(&narrator->arena); }

static NumberText points(const Narrator *narrator, kt_amount steps) {
    return number_to_text(number_from_ratio(steps, narrator->replay->cell->matchup.steps_per_point));
}

NumberText narrate_time(const Narrator *narrator, int32_t round) {
    NumberText time;
    snprintf(time.text, sizeof time.text, "%.10g s",
             (round - 1) * narrator->replay->cell->matchup.round_seconds);
    return time;
}

/* Starts a row of the table under an event. Gives the length at which the next column begins. */
static size_t begin_row(const Narrator *narrator, const char *name, const char *verb, kt_amount steps,
                        Text *out) {
    text_printf(out, "    %s%*s  ", name, narrator->layer_width - count_characters(name), "");
    size_t next_column = out->length + DEED_WIDTH;
    if (verb) text_printf(out, "%s%s", verb, points(narrator, steps).text);
    return next_column;
}

/* Only an empty pool has an empty bar, and only a full one a full bar. */
static void add_gauge(const Narrator *narrator, const kt_fighter *fighter, int32_t layer, size_t column,
                      Text *out) {
    kt_amount left = kt_fighter_left(fighter, layer), size = fighter->combatant->layers[layer].size;
    kt_amount filled = left > 0 ? left * BAR_LENGTH / size : 0;
    if (left > 0 && filled == 0) filled = 1;
    do text_add_char(out, ' ');
    while (out->length < column);
    text_add_char(out, '[');
    for (int i = 0; i < BAR_LENGTH; i++) text_add_char(out, i < filled ? '#' : '.');
    text_printf(out, "] %s of %s", points(narrator, left).text, points(narrator, size).text);
}

static const char *state_of(const kt_fighter *fighter) {
    if (kt_fighter_out(fighter) == KT_KILLED) return "killed";
    if (kt_fighter_out(fighter) == KT_KNOCKED_OUT) return "knocked out";
    return fighter->combatant->conditions[kt_fighter_condition(fighter)].name;
}

void narrate_standing(const Narrator *narrator, int side, int member, const kt_fighter *fighter, Text *out) {
    text_printf(out, "  %s: %s\n", narrator->names[side][member], state_of(fighter));
    for (int32_t i = 0; kt_fighter_out(fighter) == KT_STANDING && i < fighter->combatant->layer_count; i++) {
        const kt_layer *layer = &fighter->combatant->layers[i];
        if (layer->kind != KT_LAYER_POOL) continue;
        add_gauge(narrator, fighter, i, begin_row(narrator, layer->name, NULL, 0, out), out);
        text_add_char(out, '\n');
    }
}

void narrate_changes(const Narrator *narrator, const kt_fighter *before, const kt_fighter *after, Text *out) {
    for (int32_t i = 0; i < after->combatant->layer_count; i++) {
        kt_amount gain = kt_fighter_left(after, i) - kt_fighter_left(before, i);
        if (gain == 0) continue;
        const char *name = after->combatant->layers[i].name;
        size_t column =
            begin_row(narrator, name, gain > 0 ? "gains " : "loses ", gain > 0 ? gain : -gain, out);
        add_gauge(narrator, after, i, column, out);
        text_add_char(out, '\n');
    }
}

static void tell_layers(const Narrator *narrator, const TrialEvent *event, Text *out) {
    const kt_hit *hit = event->hit;
    for (int32_t i = 0; i < event->after->combatant->layer_count; i++) {
        const kt_layer *layer = &event->after->combatant->layers[i];
        kt_amount taken = hit->taken[i];
        if (taken == 0) continue;
        const char *verb = layer->kind == KT_LAYER_POOL ? "takes " : taken > 0 ? "stops " : "adds ";
        size_t column = begin_row(narrator, layer->name, verb, taken > 0 ? taken : -taken, out);
        if (layer->kind == KT_LAYER_POOL) {
            kt_amount lost = kt_fighter_left(event->before, i) - kt_fighter_left(event->after, i);
            add_gauge(narrator, event->after, i, column, out);
            if (lost != taken) text_printf(out, ", as that costs it %s", points(narrator, lost).text);
        }
        text_add_char(out, '\n');
    }
    if (hit->overkill == 0 && hit->ignored == 0) return;
    begin_row(narrator, hit->overkill ? OVERKILL : "ignored", "", hit->overkill + hit->ignored, out);
    text_add_char(out, '\n');
}

static void tell_new_state(const Narrator *narrator, const TrialEvent *event, Text *out) {
    if (state_of(event->before) == state_of(event->after)) return;
    text_printf(out, "    %s%s %s\n", narrator->names[!event->side][event->target],
                kt_fighter_out(event->after) == KT_STANDING ? "'s condition is now" : " is",
                state_of(event->after));
}

static void tell_damage_word(Narrator *narrator, const TrialEvent *event, int32_t type, Text *out) {
    if (event->hit->harm == 0 || narrator->has_failed) return;
    const Replay *replay = narrator->replay;
    kt_amount harm = event->after->harm_by_type[type];
    Text word = {0};
    narrator->has_failed = !cell_damage_word(replay->compiler, !event->side, event->target, (size_t)type,
                                             harm, &word, narrator->error);
    if (word.length > 0)
        text_printf(out, "    %s damage is %s, at %s in all\n", replay->scenario->type_names[type], word.data,
                    points(narrator, harm).text);
    text_free(&word);
}

static void tell_consequences(Narrator *narrator, const TrialEvent *event, int32_t type, Text *out) {
    tell_layers(narrator, event, out);
    tell_damage_word(narrator, event, type, out);
    tell_new_state(narrator, event, out);
}

/* A formula such as `2 * 1d8` leaves its factor in the dice's unit. */
static void add_dice(const Narrator *narrator, const kt_dice *dice, Text *out) {
    NumberText factor = points(narrator, dice_unit(dice));
    bool is_scaled = strcmp(factor.text, "1") != 0;
    bool is_grouped = is_scaled && (dice->term_count > 1 || dice->constant != 0 || dice->terms[0].subtracted);
    if (is_scaled) text_printf(out, "%s x %s", factor.text, is_grouped ? "(" : "");
    dice_write(dice, out);
    if (is_grouped) text_add_char(out, ')');
}

static void add_roll(const Narrator *narrator, const TrialEvent *event, Text *out) {
    const kt_outcome *outcome = event->outcome;
    if (outcome->dice.term_count == 0) return;
    text_add(out, ": ");
    add_dice(narrator, &outcome->dice, out);
    text_printf(out, " rolls %s", points(narrator, event->dice_total).text);
    if (outcome->flat != 0)
        text_printf(out, ", %s %s", outcome->flat > 0 ? "plus" : "less",
                    points(narrator, outcome->flat > 0 ? outcome->flat : -outcome->flat).text);
}

static void add_odds(const kt_outcome *outcome, Text *out) {
    bool is_special = outcome->lands && strcmp(outcome->name, "hit") != 0, is_sure = outcome->chance >= 1;
    if (!is_special && is_sure) return;
    text_printf(out, " (%s%s", is_special ? outcome->name : "", is_special && !is_sure ? ", " : "");
    if (!is_sure) text_printf(out, "%.*g%% chance", outcome->chance > 0.999 ? 10 : 3, 100 * outcome->chance);
    text_add_char(out, ')');
}

static void tell_shot(Narrator *narrator, const TrialEvent *event, Text *out) {
    const Scenario *scenario = narrator->replay->scenario;
    const kt_outcome *outcome = event->outcome;
    text_printf(out, "  %s %s %s", narrator->names[event->side][event->member],
                outcome->lands ? "hits" : "misses", narrator->names[!event->side][event->target]);
    /* A ruleset without weapons has just the one action. */
    if (strcmp(event->action->name, "attack") != 0) text_printf(out, " with %s", event->action->name);
    if (outcome->lands) {
        text_printf(out, " for %s", points(narrator, event->hit->rolled).text);
        if (scenario->type_count > 1) text_printf(out, " %s", scenario->type_names[outcome->type]);
        add_roll(narrator, event, out);
    }
    add_odds(outcome, out);
    text_add_char(out, '\n');
    if (!outcome->lands) return;
    tell_consequences(narrator, event, outcome->type, out);
    if (outcome->effect_rounds == 0 || event->hit->out != KT_STANDING) return;
    const kt_effect *effect = &event->after->combatant->effects[outcome->effect];
    text_printf(out, "    it leaves %s over time: %s a round, for %d round%s\n", effect->name,
                points(narrator, effect->damage).text, outcome->effect_rounds,
                plural((uint64_t)outcome->effect_rounds));
}

static void tell_tick(Narrator *narrator, const TrialEvent *event, Text *out) {
    text_printf(out, "  %s suffers %s %s over time, from %s\n", narrator->names[!event->side][event->target],
                points(narrator, event->hit->rolled).text, event->effect->name,
                narrator->names[event->side][event->member]);
    tell_consequences(narrator, event, event->effect->type, out);
}

static void tell_recovery(const Narrator *narrator, const TrialEvent *event, Text *out) {
    Text changes = {0};
    narrate_changes(narrator, event->before, event->after, &changes);
    if (changes.length > 0)
        text_printf(out, "  %s recovers\n%s", narrator->names[!event->side][event->target], changes.data);
    tell_new_state(narrator, event, out);
    text_free(&changes);
}

Deed deed_of(const TrialEvent *event) {
    if (event->kind == EVENT_SHOT) return event->outcome->lands ? DEED_HIT : DEED_MISS;
    if (!event->action) return DEED_RELOAD;
    return event->action->attacks && event->action->shots.num > 0 ? DEED_WAIT : DEED_HOLD;
}

/* Where a round is a tick of a clock, most rounds are waits, and the times say enough. */
static void tell_no_shot(const Narrator *narrator, const TrialEvent *event, Text *out) {
    static const char *const PHRASES[DEED_KINDS] = {
        [DEED_HOLD] = "holds", [DEED_RELOAD] = "reloads", [DEED_WAIT] = "waits for the next shot"};
    const Replay *replay = narrator->replay;
    if (deed_of(event) == DEED_WAIT && replay->scenario->reads_in_seconds && !replay->tells_every_round)
        return;
    text_printf(out, "  %s %s\n", narrator->names[event->side][event->member], PHRASES[deed_of(event)]);
}

void narrate_event(Narrator *narrator, const TrialEvent *event, Text *out) {
    switch (event->kind) {
    case EVENT_ROUND_BEGINS: break;
    case EVENT_NO_SHOT: tell_no_shot(narrator, event, out); break;
    case EVENT_SHOT: tell_shot(narrator, event, out); break;
    case EVENT_TICK: tell_tick(narrator, event, out); break;
    case EVENT_RECOVERED: tell_recovery(narrator, event, out); break;
    }
}
