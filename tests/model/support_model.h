/* Loads scenarios from text, and looks into their cells. All that these return lasts until the test ends. */
#pragma once

#include "model/scenario.h"
#include "support/program.h"

/* `changes` are as --set takes them, and end with NULL. */
const Scenario *model_load_changed(const char *text, const char *const *changes);
#define MODEL_LOAD(text, ...) model_load_changed(text, (const char *const[]){__VA_ARGS__, NULL})
const Scenario *model_load(const char *text);
const Scenario *model_keep(Scenario *scenario, const Error *error); /* fails the test if it is NULL */

const Cell *model_cell(const Scenario *scenario, uint64_t index);
const Cell *model_only_cell(const char *text);

/* The message with which loading `text` as s.yaml, or compiling one of its cells, fails. */
const char *model_refusal_changed(const char *text, const char *const *changes);
const char *model_refusal(const char *text);

/* `place` is the start of the message, such as s.yaml:2:11. */
void model_assert_refused(const char *text, const char *place, const char *cause);

const kt_combatant *model_member(const Cell *cell, int side, int member);
const kt_combatant *model_defender(const Cell *cell);

/* The size of a pool, or -1 if the layer was dropped. */
kt_amount model_pool(const kt_combatant *combatant, const char *name);
int32_t model_layer(const kt_combatant *combatant, const char *name); /* its index, or -1 */

/* Of the first attacker's first action, on the first defender. NULL if it cannot happen. */
const kt_outcome *model_outcome(const Cell *cell, const char *name);

/* What that attack's `hit` does to a fresh defender, with its dice showing `roll` steps. */
kt_hit model_strike(const Cell *cell, kt_amount roll);
kt_amount model_taken(const Cell *cell, const kt_hit *hit, const char *layer);

/* `text` repeated, where @ counts from 0 and ^ from 1. */
const char *model_repeat(const char *text, int times);
