/* A built-in ruleset grows from release to release, and the input hash of a scenario that leaves the growth
 * alone must not. A family is one built-in as it is today and as it was in release 1. */
#pragma once

#include "model/model.h"

typedef struct {
    Arena arena;
    Slots slots;
    Ruleset ruleset;
} Edition;

/* Start from zero, and keep it where it is. */
typedef struct {
    Edition first, today;
    const ScenarioModel *model; /* NULL while there is nothing to tell the editions apart */
} Family;

/* Where release 1 had no built-in of the ruleset's `family`, nothing is translated. */
void family_load(Family *family, const ScenarioModel *model, const Node *ruleset);
void family_free(Family *family);

/* Where a slot holds what the built-in has gained, puts release 1's text in place of `text`, which is as
 * formula_write_resolved gives it. Both are empty for no value. */
void family_translate(Family *family, size_t slot, Text *text);

bool family_gained_name(const NameSet *first, const NameSet *today, const char *name);

/* A formula's tree, with nothing left of how it was spelt. Appends nothing for NULL. */
void formula_write_resolved(const Slots *slots, const Formula *formula, Text *out);
