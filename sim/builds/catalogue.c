#include "builds/catalogue.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum { MOST_LOOKED_AT = 200000 };

void catalogue_init(Catalogue *catalogue, const Scenario *scenario) {
    *catalogue = (Catalogue){.question = scenario->builds, .compiler = cell_compiler_create(scenario)};
}

void catalogue_free(Catalogue *catalogue) {
    cell_compiler_free(catalogue->compiler);
    key_map_free(&catalogue->known);
    arena_free(&catalogue->arena);
    arena_free(&catalogue->scratch);
}

Variant catalogue_variant(const Catalogue *catalogue, const Loadout *build, Arena *arena) {
    const BuildQuestion *question = catalogue->question;
    size_t count = 0;
    for (size_t i = 0; i < question->choice_count; i++) count += question->choices[i].width;
    Override *overrides = arena_alloc(arena, count, sizeof *overrides), *next = overrides;
    for (size_t i = 0; i < question->choice_count; i++) {
        const Choice *choice = &question->choices[i];
        for (size_t column = 0; column < choice->width; column++)
            *next++ = choice->overrides[build->candidates[i] * choice->width + column];
    }
    return (Variant){overrides, count};
}

static void appraise(Catalogue *catalogue, Loadout *build) {
    Appraisal appraisal;
    arena_reset(&catalogue->scratch);
    Variant variant = catalogue_variant(catalogue, build, &catalogue->scratch);
    Error error;
    if (!catalogue->failure.status && halt_is_due(catalogue->halt)) meter_fail_halted(&catalogue->failure);
    if (catalogue->failure.status) return;
    if (!variant_appraise(catalogue->compiler, variant, &appraisal, &error)) {
        catalogue->failure = error;
        return;
    }
    build->points = appraisal.points;
    build->is_allowed = appraisal.is_allowed;
    build->is_legal = appraisal.is_allowed && appraisal.points <= catalogue->question->points;
    if (build->is_legal || catalogue->objection.status) return;
    if (build->is_allowed)
        error_set(&catalogue->objection, EXIT_BAD_INPUT, "it costs %s, and `points` is %s",
                  number_exact(build->points).text, number_exact(catalogue->question->points).text);
    else
        catalogue->objection = appraisal.objection;
}

Loadout *catalogue_find(Catalogue *catalogue, const Candidate *candidates) {
    size_t count = catalogue->question->choice_count;
    XXH128_hash_t hash = XXH3_128bits(candidates, count * sizeof *candidates);
    Key key = {hash.low64, hash.high64};
    Loadout *build = key_map_get(&catalogue->known, key);
    if (build) return build;
    build = arena_alloc(&catalogue->arena, 1, sizeof *build);
    build->candidates = arena_copy(&catalogue->arena, candidates, count, sizeof *candidates);
    appraise(catalogue, build);
    key_map_add(&catalogue->known, key, build);
    return build;
}

Loadout *catalogue_change(Catalogue *catalogue, const Loadout *from, size_t choice, size_t candidate) {
    size_t count = catalogue->question->choice_count;
    Candidate *changed =
        memcpy(memory_zeroed(count, sizeof *changed), from->candidates, count * sizeof *changed);
    changed[choice] = (Candidate)candidate;
    Loadout *build = catalogue_find(catalogue, changed);
    free(changed);
    return build;
}

bool catalogue_is_sound(const Catalogue *catalogue, Error *error) {
    if (catalogue->failure.status) *error = catalogue->failure;
    return !catalogue->failure.status;
}

void lineup_add(Catalogue *catalogue, Lineup *lineup, Loadout *build) {
    if (lineup->count == 0) lineup->mark = ++catalogue->marks;
    if (!build->is_legal || build->mark == lineup->mark) return;
    build->mark = lineup->mark;
    lineup->items =
        memory_reserve(lineup->items, &lineup->capacity, lineup->count + 1, sizeof *lineup->items);
    lineup->items[lineup->count++] = build;
}

typedef struct {
    Catalogue *catalogue;
    Lineup *lineup;
    Candidate *candidates;
    size_t most, steps;
} Listing;

static bool list_from(Listing *listing, size_t index, double spent) {
    const BuildQuestion *question = listing->catalogue->question;
    if (index == question->choice_count) {
        lineup_add(listing->catalogue, listing->lineup,
                   catalogue_find(listing->catalogue, listing->candidates));
        return listing->lineup->count <= listing->most && listing->catalogue->known.count <= MOST_LOOKED_AT;
    }
    const Choice *choice = &question->choices[index];
    for (size_t i = 0; i < choice->axis.count; i++) {
        if (++listing->steps > 100 * (size_t)MOST_LOOKED_AT) return false;
        if (spent + choice->least_costs[i] > question->points) continue;
        listing->candidates[index] = (Candidate)i;
        if (!list_from(listing, index + 1, spent + choice->least_costs[i])) return false;
    }
    return true;
}

bool catalogue_list(Catalogue *catalogue, size_t most, Lineup *lineup) {
    Listing listing = {catalogue, lineup, memory_zeroed(catalogue->question->choice_count, sizeof(Candidate)),
                       most};
    catalogue_find(catalogue, listing.candidates); /* so that there is an objection to tell of */
    bool is_whole = list_from(&listing, 0, 0);
    free(listing.candidates);
    return is_whole;
}

const char *choice_name(const BuildQuestion *question, size_t choice) {
    const Choice *own = &question->choices[choice];
    for (size_t i = 0; i < question->choice_count; i++)
        if (i != choice && question->choices[i].feat == own->feat) return own->axis.path;
    return own->feat ? own->feat : own->axis.path;
}

void loadout_write(const BuildQuestion *question, const Loadout *build, Text *out) {
    size_t written = 0;
    for (size_t i = 0; i < question->choice_count; i++) {
        const Choice *choice = &question->choices[i];
        if (choice->feat && choice_rank(choice, build->candidates[i]) == 0) continue;
        text_printf(out, "%s%s ", written++ ? ", " : "", choice_name(question, i));
        axis_describe_value(&choice->axis, build->candidates[i], out);
    }
    if (written == 0) text_add(out, "no feats");
}
