/* The numbers that a fight reads, each with a way to move it and nothing else. */
#pragma once

#include "model/model.h"
#include "model/variants.h"

enum { SITE_REPEAT = -1, SITE_CONDITION = -2 };

/* Where a formula stands: in a slot, or deeper, in the list of members or the rotation that the slot holds.
 */
typedef struct {
    int32_t slot;
    const Formula *formula;
    const Squad *squad; /* or NULL */
    size_t member;
    int member_stat;
    const Rotation *rotation; /* or NULL */
    size_t turn;
    int turn_part; /* a stat of the turn's action, or a SITE_ */
} Site;

/* Listing compiles every cell many times, and asks this before each. False ends it, with the error. */
typedef struct {
    bool (*may_go_on)(const void *context, Error *error);
    const void *context;
} Leash;

/* In the order of their slots, and only those that some cell reads. Swept values are left out. */
bool scenario_list_sites(const Scenario *scenario, Leash leash, Arena *arena, Site **sites, size_t *count,
                         Error *error);
Override site_override(const Scenario *scenario, const Site *site, const Formula *formula, Arena *arena);

typedef struct {
    const char *path;
    const char *written; /* where it is not all of the path's value, as in `atk * [1.3]`; dice; or else "" */
    Number value;        /* of dice, their mean */
    bool is_percent, is_dice;
    bool is_whole; /* a fraction is not allowed, or would tell nothing */
    const Site *site;
    const Expr *part; /* of the site's formula, or NULL for all of it */
} Dial;

typedef struct {
    Dial *items;
    size_t count;
    bool skips_built_in; /* the fight reads a built-in ruleset's formula that has numbers in it */
} Dials;

bool scenario_list_dials(const Scenario *scenario, Leash leash, Arena *arena, Dials *dials, Error *error);

/* Adds `step`. False, with the reason, if the dial's path cannot hold the sum. */
bool dial_turn(const Scenario *scenario, const Dial *dial, Number step, Arena *arena, Variant *variant,
               Error *error);
