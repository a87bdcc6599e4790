/* What the files that read a scenario share. load.c calls them in order. */
#pragma once

#include "model/model.h"
#include "model/ruleset/source.h"
#include "model/tree.h"
#include "sheet/remarks.h"

/* A table's entry that `rules` brings into being. */
typedef struct {
    const char *table, *name;

    Place place;
    bool is_dotted; /* written only as a part of a path */
} NewEntry;

/* A rank that was written as a number. Whether the feat has it is known only once the axes are. */
typedef struct {
    int feat;
    const Formula *formula;
} WrittenRank;

typedef struct {
    Scenario *scenario;
    ScenarioModel *model;
    Arena *arena;
    Slots *slots;
    Error *error;
    Node *root;
    Node *unpinned; /* a list of the axes' values that the command line replaced */
    RulesetSource source;
    WrittenRank *ranks;
    size_t rank_count, rank_capacity;
    NewEntry *new_entries;
    size_t new_entry_count, new_entry_capacity;
    const Node **swept_by; /* by slot: the name of the axis that sets it, or NULL */
    size_t listed_values;
    struct SheetImport *imports; /* a list: the files that give tables and the roster */
    Node *given_tables;          /* the scenario's `tables`, with just their entries */
    Remarks entry_warnings;
} Loader;

/* changes.c */
bool changes_apply(Loader *loader, const char *change);
bool axis_is_labelled_set(const Node *key, const Node *values);
void labelled_changes(Loader *loader, Leaves *leaves); /* of every label under `sweep` and `tune` */

/* The key that gives `attacker`, `defender` or `waves` a value or sweeps it, or NULL. */
const Node *side_find_mention(Loader *loader, const char *side);

/* entries.c */
bool entries_add(Loader *loader); /* to the ruleset's tree, before it is declared */
bool entries_check(Loader *loader);

const char *entries_near_earlier(const NameSet *set, size_t index); /* what a new one may misspell, or NULL */

/* either_field.c */
int either_field_source(const Loader *loader, const Table *table,
                        size_t field);                         /* the field it may come from, or -1 */
bool either_fields_settle(Loader *loader, const Table *table); /* once the axes are read */

/* time_keys.c */
bool time_keys_read_unit(Loader *loader);     /* before the ruleset is declared */
bool time_keys_declare_limit(Loader *loader); /* after max_rounds is */

/* idle_fields.c */
void idle_fields_warn(Loader *loader, const Table *table); /* once the axes are read */

/* deeds_in_use.c */
void deeds_in_use_publish(Loader *loader);

/* bodies.c */
void bodies_publish(Loader *loader);

/* replace.c */
bool replace_table(Loader *loader, const char *name, Node *table,
                   const Node *entries);                            /* before it gains them */
void replace_note_kept(Loader *loader, struct SheetImport *import); /* once the axes are read */

/* sides.c */
bool sides_declare(Loader *loader);
bool sides_read_base_maps(Loader *loader);

/* `node` as a value of that slot. `is_given` tells the scenario's values from the ruleset's. */
bool setting_parse(Loader *loader, int32_t slot, const Node *node, bool is_given, Setting *setting);

/* One stat in a map of them. `is_change` in an action, where its own name means its value so far. */
bool stat_parse(Loader *loader, const char *owner, int stat, const Node *node, bool is_change,
                Setting *stats);
int stat_find(Loader *loader, const Node *key, const char *own_key); /* or -1; `own_key` may be suggested */

/* held_names.c. `value` names a stat, a derived value or a rule, or nothing. */
bool held_names_include(Loader *loader, const char *value, const NameSet *names);

/* rotations.c. `stat` tells a rotation from a priority. */
bool rotation_parse(Loader *loader, const char *path, int stat, const Node *node, Setting *setting);

/* feats.c */
const char *path_after_feats(const char *key);                 /* NAME in feats.NAME, or NULL */
bool path_holds_feats(const Loader *loader, const char *path); /* as attacker.feats does */
const Node *feats_spell_out(Loader *loader,
                            const Node *map); /* with feats.NAME for `feats`; NULL with an error */
bool feats_spell_out_leaves(Loader *loader, Leaves *leaves, size_t first); /* the same, for paths */
Node *feats_as_labels(Loader *loader, const Node *key, Node *values);      /* an axis of sets of feats */
void ranks_note(Loader *loader, int stat, const Formula *formula);
bool ranks_check(Loader *loader);

/* axes.c */
bool axes_read(Loader *loader, bool tune_as_axes);
bool axis_read_apart(Loader *loader, const Node *key, Node *values, Axis *axis,
                     AxisPlan *plan); /* of no sweep */

/* builds.c */
bool builds_read(Loader *loader,
                 const ScenarioOptions *options); /* once the scenario's names are published */

/* labels.c */
bool labels_read(Loader *loader); /* once the axes are */

/* run_keys.c */
bool run_keys_read(Loader *loader);    /* title, trials and the like, which no axis can change */
bool run_keys_declare(Loader *loader); /* vars, and the keys that an axis can change */

/* record.c */
bool record_inputs(Loader *loader); /* the texts that repeat the run, and its rulings */

/* outline.c. A line for each fact about abilities, statuses and the like that no slot holds. */
void outline_write(const Ruleset *ruleset, const Slots *slots, Text *out);

/* hash.c */
void hash_inputs(Scenario *scenario, const Node *root, const Node *ruleset);
