/* The `builds` key: what a player may choose, with how many points, and to what end. */
#include "base/names.h"
#include "model/bounds.h"
#include "model/load/loader.h"
#include "model/load/range.h"
#include "model/variants.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CHOICES = 256, MOST_CANDIDATES = 10000 };

typedef struct {
    Loader *loader;
    const ScenarioOptions *options;
    Choice *choices;
    size_t count;
} Menu;

/* What the command line last sets the path to, or NULL. */
static const char *pinned_value(const Menu *menu, const char *path) {
    const char *value = NULL;
    for (size_t i = 0; i < menu->options->change_count; i++) {
        const char *change = menu->options->changes[i];
        size_t equals = strcspn(change, "="), length = equals;
        while (length > 0 && change[length - 1] == ' ') length--;
        if (name_equal(arena_text(menu->loader->arena, change, length), path)) value = change + equals + 1;
    }
    return value ? value + strspn(value, " ") : NULL;
}

static bool is_constant(const Loader *loader, int32_t slot) {
    return !loader->slots->items[slot].setting.formula->root && !loader->swept_by[slot];
}

static double constant_in(const Loader *loader, int32_t slot) {
    return number_to_double(loader->slots->items[slot].setting.formula->constant.number);
}

static Node *list_ranks(Loader *loader, const Feat *feat, Place place) {
    int highest = is_constant(loader, feat->ranks) ? (int)constant_in(loader, feat->ranks) : MAX_RANKS;
    return node_scalar(loader->arena, arena_printf(loader->arena, "0..%d", highest), place);
}

static Node *candidates_of(const Menu *menu, const Node *key, Node *written) {
    Loader *loader = menu->loader;
    const char *pinned = menu->options->asks_for_builds ? pinned_value(menu, key->text) : NULL;
    int32_t slot = slots_find(loader->slots, name_canonical(loader->arena, key->text));
    int feat = slot == NO_SLOT ? -1 : slot_feat(loader->scenario, slot);
    if (pinned)
        written = node_scalar(loader->arena, arena_printf(loader->arena, "%s", pinned), key->place);
    else if (feat >= 0 && name_equal(written->text, "all"))
        written = list_ranks(loader, &loader->model->ruleset.fight.feats[feat], written->place);
    if (!range_is_written(written)) return written;
    Node *list = node_new(loader->arena, NODE_LIST, written->place); /* so that each value gets a setting */
    node_append(loader->arena, list, written);
    return list;
}

static bool are_rising(const Axis *axis) {
    for (size_t i = 1; axis->numbers && i < axis->count; i++)
        if (axis->numbers[i] < axis->numbers[i - 1]) return false;
    return axis->numbers != NULL;
}

static bool add_choice(Menu *menu, const Node *key, Node *written) {
    Loader *loader = menu->loader;
    if (menu->count == MOST_CHOICES)
        return place_error(loader->error, key->place, "`choose` may have up to %d paths, counting each feat",
                           MOST_CHOICES);
    Choice *choice = &menu->choices[menu->count++];
    AxisPlan plan = {0};
    if (!axis_read_apart(loader, key, candidates_of(menu, key, written), &choice->axis, &plan)) return false;
    if (choice->axis.count > MOST_CANDIDATES)
        return place_error(loader->error, key->place, "a path under `choose` may have up to %s candidates",
                           number_grouped(MOST_CANDIDATES).text);
    Override *overrides = arena_alloc(loader->arena, choice->axis.count * plan.slot_count, sizeof *overrides);
    for (size_t i = 0; i < choice->axis.count * plan.slot_count; i++)
        overrides[i] = (Override){plan.slots[i % plan.slot_count], plan.settings[i]};
    choice->overrides = overrides;
    choice->width = plan.slot_count;
    int feat = plan.is_labelled ? -1 : slot_feat(loader->scenario, plan.slots[0]);
    if (feat >= 0 && !are_rising(&choice->axis))
        return place_error(loader->error, written->place,
                           "list a feat's ranks as numbers, from the lowest up");
    if (feat >= 0) choice->feat = loader->scenario->feat_names[feat];
    return true;
}

static bool is_trait(const Loader *loader, const Feat *feat) {
    for (int32_t slot = feat->first_cost; slot < feat->first_cost + (int32_t)feat->cost_count; slot++)
        if (!is_constant(loader, slot) || constant_in(loader, slot) > 0) return false;
    return true;
}

/* A feat that has a line of its own under `choose` keeps that. */
static bool add_all_feats(Menu *menu, const Node *choose, const Node *key, Node *all) {
    Loader *loader = menu->loader;
    const FightRules *rules = &loader->model->ruleset.fight;
    if (menu->options->asks_for_builds && pinned_value(menu, key->text))
        return place_error(loader->error, key->place,
                           "--set cannot pin all of %s; pin each feat by its own path, as in %s.NAME=2",
                           key->text, key->text);
    size_t priced = 0;
    for (size_t i = 0; i < rules->feat_names.count; i++) {
        const char *path = arena_printf(loader->arena, "%s.%s", key->text, rules->feat_names.names[i]);
        if (is_trait(loader, &rules->feats[i])) continue;
        priced++;
        if (!node_get(choose, path) && !add_choice(menu, node_scalar(loader->arena, path, key->place), all))
            return false;
    }
    return priced > 0 ||
           place_error(loader->error, all->place, "`all` needs a feat that costs points, and there is none");
}

static double least_cost(const Loader *loader, Override override) {
    int index = slot_feat(loader->scenario, override.slot);
    const Formula *rank = override.setting.formula;
    if (index < 0 || !rank || rank->root) return 0;
    const Feat *feat = &loader->model->ruleset.fight.feats[index];
    double points = 0;
    for (int32_t i = 0, last = (int32_t)feat->cost_count - 1; i < rank->constant.number.num; i++) {
        int32_t slot = feat->first_cost + (i < last ? i : last);
        if (is_constant(loader, slot)) points += constant_in(loader, slot);
    }
    return points;
}

static void price(const Loader *loader, Choice *choice) {
    double *costs = arena_alloc(loader->arena, choice->axis.count, sizeof *costs);
    for (size_t i = 0; i < choice->axis.count * choice->width; i++)
        costs[i / choice->width] += least_cost(loader, choice->overrides[i]);
    choice->least_costs = costs;
}

static bool side_names(const ScenarioModel *model, int side, int roster) {
    const Squad *squad = model->slots.items[model->squads[side]].setting.squad;
    for (size_t i = 0; squad && i < squad->count; i++)
        if (squad->members[i].roster == roster) return true;
    return false;
}

static bool is_the_defenders(const ScenarioModel *model, int32_t slot) {
    int32_t stats = (int32_t)model->slots.stats.count;
    if (model->roster.count == 0 || slot < model->roster_stats) return slot >= model->squads[KT_DEFENDER];
    int roster = (slot - model->roster_stats) / stats;
    return side_names(model, KT_DEFENDER, roster) && !side_names(model, KT_ATTACKER, roster);
}

static bool read_choices(Menu *menu, const Node *choose, BuildQuestion *question) {
    Loader *loader = menu->loader;
    for (size_t i = 0; i < choose->count; i++) {
        const Node *key = choose->keys[i];
        bool is_all = name_equal(choose->items[i]->text, "all") &&
                      path_holds_feats(loader, name_canonical(loader->arena, key->text));
        if (!(is_all ? add_all_feats(menu, choose, key, choose->items[i])
                     : add_choice(menu, key, choose->items[i])))
            return false;
    }
    question->choices = menu->choices;
    question->choice_count = menu->count;
    question->is_for_defence = true;
    for (Choice *choice = menu->choices; choice < menu->choices + menu->count; choice++) {
        price(loader, choice);
        for (size_t i = 0; i < choice->width; i++)
            question->is_for_defence &= is_the_defenders(loader->model, choice->overrides[i].slot);
    }
    return ranks_check(loader);
}

static bool read_aim(Loader *loader, const Node *builds, BuildQuestion *question) {
    const Node *points = node_get(builds, "points"), *most = node_get(builds, "maximize"),
               *least = node_get(builds, "minimize");
    if (most && least)
        return place_error(loader->error, least->place, "give `maximize` or `minimize`, not both");
    question->metric = most ? most : least;
    question->minimizes = least != NULL;
    question->points = INFINITY;
    if (!points) return true;
    NumberLiteral budget;
    if (number_parse(points->text, &budget) != NUMBER_OK || budget.is_percent ||
        number_to_double(budget.value) < 0)
        return place_error(loader->error, points->place,
                           "`points` is the most that a build may spend: a number, 0 or more, such as 7");
    question->points = number_to_double(budget.value);
    return true;
}

bool builds_read(Loader *loader, const ScenarioOptions *options) {
    static const char *const KEYS[] = {"choose", "points", "maximize", "minimize"};
    const Node *builds = node_get(loader->root, "builds"), *choose = node_get(builds, "choose");
    if (tree_is_empty(builds)) return true;
    if (!node_check_keys(builds, "key", KEYS, COUNT_OF(KEYS), loader->error) ||
        !tree_expect_map(choose, "choose", "{attacker.feats: all}", loader->error))
        return false;
    if (tree_count(choose) == 0)
        return place_error(
            loader->error, builds->place,
            "`builds` needs `choose`, with paths and candidates, such as {attacker.feats: all}");
    BuildQuestion *question = arena_alloc(loader->arena, 1, sizeof *question);
    question->place = loader->root->keys[tree_find_key(loader->root, "builds")]->place;
    loader->scenario->builds = question;

    /* Only `killtime builds` minds that the sweep sets a chosen path too. */
    const Node **swept_by = loader->swept_by;
    size_t slots = loader->slots->count;
    loader->swept_by = options->asks_for_builds ? arena_copy(loader->arena, swept_by, slots, sizeof *swept_by)
                                                : arena_alloc(loader->arena, slots, sizeof *swept_by);
    for (size_t i = 0; i < loader->scenario->feat_count; i++) {
        const Feat *feat = &loader->model->ruleset.fight.feats[i];
        loader->swept_by[feat->ranks] = swept_by[feat->ranks];
        for (int32_t cost = feat->first_cost; cost < feat->first_cost + (int32_t)feat->cost_count; cost++)
            loader->swept_by[cost] = swept_by[cost];
    }
    Menu menu = {loader, options, arena_alloc(loader->arena, MOST_CHOICES, sizeof(Choice))};
    bool ok = read_aim(loader, builds, question) && read_choices(&menu, choose, question);
    loader->swept_by = swept_by;
    return ok;
}
