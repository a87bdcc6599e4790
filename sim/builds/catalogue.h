/* The builds that have been looked at, each priced once. A build is a candidate for each choice. */
#pragma once

#include "base/key_map.h"
#include "builds/measure.h"

typedef uint16_t Candidate;

typedef struct {
    const Candidate *candidates; /* by choice */
    double points;
    bool is_allowed; /* but for its points */
    bool is_legal;
    uint64_t mark; /* of the last Lineup that it joined */
} Loadout;

/* Start from zero, and free `items`. */
typedef struct {
    Loadout **items;
    size_t count, capacity;
    uint64_t mark;
} Lineup;

typedef struct {
    const BuildQuestion *question;
    CellCompiler *compiler;
    Arena arena, scratch;
    KeyMap known;
    uint64_t marks;
    Halt halt;
    Error failure;   /* its status is 0 until a formula cannot be worked out, or it is halted */
    Error objection; /* to the first build that was not legal */
} Catalogue;

void catalogue_init(Catalogue *catalogue, const Scenario *scenario);
void catalogue_free(Catalogue *catalogue);

/* After a failure, which the caller must look for, no new build is allowed. */
Loadout *catalogue_find(Catalogue *catalogue, const Candidate *candidates);
Loadout *catalogue_change(Catalogue *catalogue, const Loadout *from, size_t choice, size_t candidate);
bool catalogue_is_sound(const Catalogue *catalogue, Error *error);

Variant catalogue_variant(const Catalogue *catalogue, const Loadout *build, Arena *arena);

/* Unless it is not legal, or is there already. Fill one lineup at a time. */
void lineup_add(Catalogue *catalogue, Lineup *lineup, Loadout *build);

/* False if there are too many to look at, or more than `most` legal ones: then it gives just some. */
bool catalogue_list(Catalogue *catalogue, size_t most, Lineup *lineup);

/* `venom 3, brutality 2, attacker.weapon rifle`, or `no feats`. */
void loadout_write(const BuildQuestion *question, const Loadout *build, Text *out);
const char *choice_name(const BuildQuestion *question, size_t choice); /* a feat's, if no other has it too */

static inline double choice_rank(const Choice *choice, size_t candidate) {
    return choice->axis.numbers[candidate];
}
