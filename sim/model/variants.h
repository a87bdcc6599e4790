/* Variants of a scenario: the same sweep with some values replaced. `builds` and `weights` compare them. */
#pragma once

#include "base/text.h"
#include "model/formula/slots.h"
#include "model/scenario.h"

typedef struct {
    int32_t slot; /* no axis sets it */
    Setting setting;
} Override;

typedef struct {
    const Override *items;
    size_t count;
} Variant;

/* The compiler's later cells are the variant's, until it is taken off. */
void variant_put_on(CellCompiler *compiler, Variant variant);
void variant_take_off(CellCompiler *compiler, Variant variant);

/* A path under `builds.choose`, and its candidates. */
typedef struct {
    Axis axis;
    const char *feat; /* its name, where the candidates are one feat's ranks, in rising order; else NULL */
    size_t width;
    const Override *overrides; /* [candidate][width] */
    const double *least_costs; /* by candidate: its points, leaving out costs that are formulas */
} Choice;

/* A scenario's `builds`. */
typedef struct BuildQuestion {
    Place place;
    size_t choice_count;
    const Choice *choices;
    double points;       /* infinite where there is no budget */
    const Node *metric;  /* as written, or NULL for the default */
    bool minimizes;      /* that metric */
    bool is_for_defence; /* every choice is the defender's */
} BuildQuestion;

typedef struct {
    double points; /* of the ranks that the variant sets; the most in any cell */
    bool is_allowed;
    Error objection; /* why not: a feat's `ranks` or `requires`, or the scenario's `require` */
} Appraisal;

/* Over every cell. It fails only where a formula cannot be worked out. */
bool variant_appraise(CellCompiler *compiler, Variant variant, Appraisal *appraisal, Error *error);
bool variant_appraise_in(CellCompiler *compiler, Variant variant, uint64_t cell, Appraisal *appraisal,
                         Error *error); /* that one cell */

/* The feat whose rank a slot of a side or of a roster's build holds, or -1. */
int slot_feat(const Scenario *scenario, int32_t slot);

/* Fails where a choice could never take effect, because a side sets the same stat. Appends a warning where
 * that is so for only some of the members, or a choice replaces what a build of the roster has, and any
 * warnings about the scenario's sheets and labels. */
bool choices_check(const Scenario *scenario, Text *warnings, Error *error);
