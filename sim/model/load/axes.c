/* The axes under `sweep` and `tune`. */
#include "base/names.h"
#include "model/bounds.h"
#include "model/load/loader.h"
#include "model/load/range.h"
#include "model/ruleset/gains.h"

#include <stdlib.h>
#include <string.h>

/* The axis being read. */
typedef struct {
    Loader *loader;
    const Node *key, *values;
    Axis *axis;
    AxisPlan *plan;
} Reading;

static bool claim_slot(const Reading *reading, int32_t slot, Place place) {
    Loader *loader = reading->loader;
    const Node *other = loader->swept_by[slot];
    const char *path = loader->slots->items[slot].path;
    if (slot == loader->model->ruleset.damage_step)
        return place_error(loader->error, place,
                           "%s cannot be swept, since all cells share one histogram's bins", path);
    if (other && other != reading->key)
        return place_error(loader->error, place, "the axis '%s' on line %d sets %s too; only one axis may",
                           other->text, other->place.line, path);
    const Slot *claimed = &loader->slots->items[slot];
    if (claimed->short_path && claimed->is_given &&
        strcmp(claimed->node->place.source->name, "command line") == 0)
        return place_error(loader->error, claimed->node->place,
                           "the axis '%s' sets this too; to pin the axis, spell its path the same way",
                           reading->key->text);
    loader->swept_by[slot] = reading->key;
    return true;
}

static bool count_listed(const Reading *reading, size_t count) {
    reading->loader->listed_values += count;
    return reading->loader->listed_values <= MAX_LISTED_VALUES ||
           place_error(reading->loader->error, reading->key->place,
                       "the axes list more than %s values; an axis that is one range may have more",
                       number_grouped(MAX_LISTED_VALUES).text);
}

static Node *number_node(Arena *arena, Number number, bool is_percent, Place place) {
    NumberText percent = number_to_text(number_multiply(number, number_from_int(100)));
    if (is_percent && !strchr(percent.text, '/'))
        return node_scalar(arena, arena_printf(arena, "%s%%", percent.text), place);
    return node_scalar(arena, arena_printf(arena, "%s", number_to_text(number).text), place);
}

/* Every value lies between the ends, a whole number of steps from the first: three of them vouch for all. */
static bool read_range(const Reading *reading, int32_t slot) {
    Loader *loader = reading->loader;
    Place place = reading->values->place;
    Range range;
    size_t count = 0;
    if (!range_parse(loader->arena, reading->values, &range, loader->error) ||
        !range_count(&range, place, &count, loader->error))
        return false;
    Setting *first = arena_alloc(loader->arena, 1, sizeof *first);
    const size_t samples[] = {count - 1, count > 1, 0};
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        if (!setting_parse(loader, slot,
                           number_node(loader->arena, range_value(&range, samples[i]), false, place), true,
                           first))
            return false;
    double *numbers = arena_alloc(loader->arena, count, sizeof *numbers);
    for (size_t i = 0; i < count; i++) {
        numbers[i] = number_to_double(range_value(&range, i));
        if (i && numbers[i] == numbers[i - 1])
            return place_error(loader->error, place,
                               "the range's step is too small to tell its values apart");
    }
    reading->axis->count = count;
    reading->axis->numbers = numbers;
    reading->axis->is_percent |= range.is_percent;
    reading->plan->settings = first;
    reading->plan->is_range = true;
    reading->plan->step = range.step;
    return true;
}

static bool expand_all(const Reading *reading, const Slot *slot, Place place, Node *list) {
    static const char *const TRUTHS[] = {"false", "true"};
    static const NameSet SWITCHES = NAME_SET("switch", TRUTHS);
    Loader *loader = reading->loader;
    const Formula *today = slot->domain.kind == KIND_ANY ? slot->setting.formula : NULL;
    const NameSet *names = slot->domain.kind == KIND_SQUAD    ? &loader->model->roster
                           : slot->domain.kind == KIND_SWITCH ? &SWITCHES
                           : today && !today->root && today->constant.type == VALUE_NAME
                               ? today->constant.names
                               : slot->domain.names;
    if (!names)
        return place_error(loader->error, place, "`all` needs a table or choices; list the values of %s",
                           slot->path);
    if (names->count == 0)
        return place_error(loader->error, place, "the axis is empty: `all` needs a `roster`");
    for (size_t i = 0; i < names->count - names->later_count; i++)
        if (names != loader->slots->outcomes || !gains_include_outcome(loader->slots->gains, names->names[i]))
            node_append(loader->arena, list, node_scalar(loader->arena, names->names[i], place));
    return count_listed(reading, names->count);
}

static bool expand(const Reading *reading, const Slot *slot, Node *item, Node *list) {
    Loader *loader = reading->loader;
    if (name_equal(item->text, "all") &&
        (!slot->domain.names || name_set_find(slot->domain.names, "all") < 0))
        return expand_all(reading, slot, item->place, list);
    if (!range_is_written(item) || slot->domain.kind >= KIND_SWITCH) {
        node_append(loader->arena, list, item);
        return count_listed(reading, 1);
    }
    Range range;
    size_t count = 0;
    if (!range_parse(loader->arena, item, &range, loader->error) ||
        !range_count(&range, item->place, &count, loader->error) || !count_listed(reading, count))
        return false;
    for (size_t i = 0; i < count; i++)
        node_append(loader->arena, list,
                    number_node(loader->arena, range_value(&range, i), range.is_percent, item->place));
    return true;
}

typedef struct {
    const char *text;
    size_t index;
} Shown;

static int compare_shown(const void *a, const void *b) {
    const Shown *left = a, *right = b;
    int order = strcmp(left->text, right->text);
    return order ? order : (left->index > right->index) - (left->index < right->index);
}

/* Results are found by an axis's values, so no two may be equal. */
static bool check_distinct(const Reading *reading, const char *const *texts, const Node *list) {
    Shown *shown = arena_alloc(reading->loader->arena, list->count, sizeof *shown);
    for (size_t i = 0; i < list->count; i++) shown[i] = (Shown){texts[i], i};
    qsort(shown, list->count, sizeof *shown, compare_shown);
    for (size_t i = 1; i < list->count; i++)
        if (strcmp(shown[i - 1].text, shown[i].text) == 0)
            return place_error(reading->loader->error, list->items[shown[i].index]->place,
                               "the axis lists %s twice", shown[i].text);
    return true;
}

static bool show_values(const Reading *reading, Kind kind, const Node *list) {
    Arena *arena = reading->loader->arena;
    const Setting *settings = reading->plan->settings;
    const char **texts = arena_alloc(arena, list->count, sizeof *texts);
    double *numbers = arena_alloc(arena, list->count, sizeof *numbers);
    bool are_numbers = kind < KIND_ROTATION, are_percent = true;
    Text text = {0};
    for (size_t i = 0; i < list->count; i++) {
        text_clear(&text);
        setting_write(reading->loader->model, kind, settings[i], &text);
        texts[i] = arena_text(arena, text_string(&text), text.length);
        are_numbers =
            are_numbers && !settings[i].formula->root && settings[i].formula->constant.type == VALUE_NUMBER;
        if (are_numbers) numbers[i] = number_to_double(settings[i].formula->constant.number);
        are_percent &= strchr(list->items[i]->text, '%') != NULL;
    }
    text_free(&text);
    for (size_t i = 0; are_numbers && i < list->count; i++)
        texts[i] = arena_printf(arena, "%s", number_exact(numbers[i]).text);
    reading->axis->numbers = are_numbers ? numbers : NULL;
    reading->axis->texts = are_numbers ? NULL : texts;
    reading->axis->is_percent = are_numbers && (are_percent || kind == KIND_CHANCE);
    return check_distinct(reading, texts, list);
}

static void show_labels(const Reading *reading) {
    const char **labels = arena_alloc(reading->loader->arena, reading->values->count, sizeof *labels);
    for (size_t i = 0; i < reading->values->count; i++) labels[i] = reading->values->keys[i]->text;
    reading->axis->texts = labels;
    reading->axis->is_percent = false;
    reading->plan->is_labelled = true;
}

/* `100,200` would pass for one number, and `1, 2` is no formula. */
static bool lacks_brackets(const Node *values) {
    const char *comma = strchr(values->text, ',');
    if (!comma || values->is_quoted || strchr(values->text, '(')) return false;
    return comma[1] != '0' || number_parse(values->text, &(NumberLiteral){0}) != NUMBER_OK;
}

/* One path, with a range, a list, or a map from labels to values. */
static bool read_path_axis(const Reading *reading, int32_t index, Node *values) {
    Loader *loader = reading->loader;
    const Slot *slot = &loader->slots->items[index];
    if (!claim_slot(reading, index, reading->key->place)) return false;
    *reading->plan = (AxisPlan){.slot_count = 1, .slots = arena_copy(loader->arena, &index, 1, sizeof index)};
    reading->axis->is_ruling = slot->ruling != NULL;
    reading->axis->is_percent = slot->domain.kind == KIND_CHANCE;
    if (range_is_written(values) && slot->domain.kind < KIND_SWITCH) return read_range(reading, index);

    if (lacks_brackets(values))
        return place_error(loader->error, values->place,
                           "put a list in brackets, with a space after each comma, as in [100, 200]; write "
                           "one number with no comma");

    Node *list = values->kind == NODE_MAP ? values : node_new(loader->arena, NODE_LIST, values->place);
    if (values->kind == NODE_SCALAR && !expand(reading, slot, values, list)) return false;
    for (size_t i = 0; values->kind == NODE_LIST && i < values->count; i++)
        if (!expand(reading, slot, values->items[i], list)) return false;
    Setting *settings = arena_alloc(loader->arena, list->count, sizeof *settings);
    for (size_t i = 0; i < list->count; i++)
        if (!setting_parse(loader, index, list->items[i], true, &settings[i])) return false;
    reading->axis->count = list->count;
    reading->plan->settings = settings;
    if (values->kind != NODE_MAP) return show_values(reading, slot->domain.kind, list);
    show_labels(reading);
    return true;
}

static int32_t find_changed_slot(const Reading *reading, const Leaf *change) {
    Loader *loader = reading->loader;
    int32_t slot = slots_find(loader->slots, change->path);
    if (slot == NO_SLOT) slots_unknown(loader->slots, change->path, change->key->place, loader->error);
    return slot;
}

/* `ends[label]` is where that label's changes end. Under a label that leaves a slot alone, it stays as it is.
 */
static bool plan_labelled_set(const Reading *reading, const Leaves *changes, const size_t *ends) {
    Loader *loader = reading->loader;
    size_t count = 0, labels = reading->values->count;
    int32_t *slots = arena_alloc(loader->arena, changes->count, sizeof *slots);
    reading->axis->is_ruling = changes->count > 0;
    for (size_t i = 0; i < changes->count; i++) {
        int32_t slot = find_changed_slot(reading, &changes->items[i]);
        if (slot == NO_SLOT) return false;
        if (loader->swept_by[slot] != reading->key) slots[count++] = slot;
        if (!claim_slot(reading, slot, changes->items[i].key->place)) return false;
        reading->axis->is_ruling &= loader->slots->items[slot].ruling != NULL;
    }
    if (!count_listed(reading, labels * (count ? count : 1))) return false;
    Setting *settings = arena_alloc(loader->arena, labels * count, sizeof *settings);
    *reading->plan = (AxisPlan){.slot_count = count, .slots = slots, .settings = settings};
    for (size_t label = 0, i = 0; label < labels; label++) {
        Setting *row = settings + label * count;
        for (; i < ends[label]; i++) {
            const Leaf *change = &changes->items[i];
            int32_t slot = slots_find(loader->slots, change->path);
            size_t column = 0;
            while (slots[column] != slot) column++;
            if (row[column].formula)
                return place_error(loader->error, change->key->place, "%s is set twice", change->path);
            if (!setting_parse(loader, slot, change->value, true, &row[column])) return false;
        }
        for (size_t column = 0; column < count; column++)
            if (!row[column].formula) row[column] = loader->slots->items[slots[column]].setting;
    }
    reading->axis->count = labels;
    show_labels(reading);
    return true;
}

static bool read_labelled_set(const Reading *reading) {
    Loader *loader = reading->loader;
    const Node *labels = reading->values;
    if (strchr(reading->key->text, '/') || !*reading->key->text)
        return place_error(loader->error, reading->key->place, "an axis needs a name, with no / in it");
    size_t *ends = arena_alloc(loader->arena, labels->count, sizeof *ends);
    Leaves changes = {0};
    bool is_read = true;
    for (size_t i = 0; is_read && i < labels->count; i++) {
        is_read = tree_expect_map(labels->items[i], "a label's changes", "{max_rounds: 50}", loader->error);
        tree_flatten(loader->arena, "", labels->items[i], &changes);
        is_read = is_read && feats_spell_out_leaves(loader, &changes, i ? ends[i - 1] : 0);
        ends[i] = changes.count;
    }
    is_read = is_read && plan_labelled_set(reading, &changes, ends);
    free(changes.items);
    return is_read;
}

static bool read_axis(const Reading *reading, Node *values) {
    static const char *const FIXED[] = {"trials", "precision", "engine", "mode",
                                        "record", "ruleset",   "title"};
    Loader *loader = reading->loader;
    const Node *key = reading->key;
    const char *path = name_canonical(loader->arena, key->text);
    *reading->axis = (Axis){.path = path};
    if (values->kind != NODE_SCALAR && values->count == 0)
        return place_error(loader->error, key->place,
                           "the axis %s is empty; give it a list such as [1, 2], or a range such as 1..5",
                           path);
    if (axis_is_labelled_set(key, values)) return read_labelled_set(reading);
    if (path_holds_feats(loader, path)) {
        Reading labelled = *reading;
        labelled.values = feats_as_labels(loader, key, values);
        return labelled.values && read_labelled_set(&labelled);
    }
    int32_t slot = slots_find(loader->slots, path);
    const char *nested =
        values->kind == NODE_MAP
            ? name_canonical(loader->arena, arena_printf(loader->arena, "%s.%s", path, values->keys[0]->text))
            : NULL;
    if (nested && slots_hold_group(loader->slots, nested))
        return place_error(loader->error, key->place, "name each axis by its whole path, as in `%s: ...`",
                           nested);
    if (name_find(path, FIXED, COUNT_OF(FIXED)) >= 0)
        return place_error(loader->error, key->place, "%s cannot be an axis: it is the same in every cell",
                           path);
    if (slot == NO_SLOT) return slots_unknown(loader->slots, path, key->place, loader->error);
    return read_path_axis(reading, slot, values);
}

bool axis_read_apart(Loader *loader, const Node *key, Node *values, Axis *axis, AxisPlan *plan) {
    return read_axis(&(Reading){loader, key, values, axis, plan}, values);
}

/* `most` limits the combinations of this section alone. */
static bool read_section(Loader *loader, const char *section, uint64_t most) {
    const Node *axes = node_get(loader->root, section);
    Sweep *sweep = &loader->scenario->sweep;
    uint64_t cells = 1;
    for (size_t i = 0; i < tree_count(axes); i++) {
        const Node *key = axes->keys[i];
        if (sweep->axis_count == MAX_AXES)
            return place_error(loader->error, key->place, "one axis too many; the limit is %d", MAX_AXES);
        if (sweep_find_axis(sweep, key->text) >= 0)
            return place_error(loader->error, key->place, "%s is under both `tune` and `sweep`; keep one",
                               key->text);
        Reading reading = {loader, key, axes->items[i], &sweep->axes[sweep->axis_count],
                           &loader->model->axes[sweep->axis_count]};
        loader->scenario->axis_places[sweep->axis_count] = key->place;
        if (!read_axis(&reading, axes->items[i])) return false;
        sweep->axis_count++;
        if (__builtin_mul_overflow(sweep->cell_count, reading.axis->count, &sweep->cell_count))
            return place_error(loader->error, key->place,
                               "there are too many combinations to count; use fewer values");
        if ((cells *= reading.axis->count) > most)
            return place_error(loader->error, key->place,
                               "with this axis the sweep passes the limit of %s cells",
                               number_grouped(most).text);
    }
    return true;
}

bool axes_read(Loader *loader, bool tune_as_axes) {
    Scenario *scenario = loader->scenario;
    loader->swept_by = arena_alloc(loader->arena, loader->slots->count, sizeof *loader->swept_by);
    scenario->sweep = (Sweep){.cell_count = 1};
    if (!read_section(loader, "tune", UINT64_MAX)) return false;
    if (tune_as_axes) {
        scenario->tune_axis_count = scenario->sweep.axis_count;
    } else {
        scenario->sweep = (Sweep){.cell_count = 1};
        memset(loader->swept_by, 0, loader->slots->count * sizeof *loader->swept_by);
    }
    return read_section(loader, "sweep", MAX_CELLS) && ranks_check(loader);
}
