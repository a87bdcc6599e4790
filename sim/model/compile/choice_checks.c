/* A side's stats outrank those of its builds from the roster, which can undo what `builds` chooses. */
#include "model/compile/compiler.h"
#include "model/variants.h"

#include <stdlib.h>

/* What became of a chosen slot, among the members that it is meant for. */
typedef struct {
    const Choice *choice; /* NULL if it is not chosen */
    bool takes_effect;
    const char *outranked_by; /* or NULL */
    const char *replaces;     /* the path of a roster's feat, or NULL */
} Fate;

static void follow_stats(const CellCompiler *compiler, const Build *build, Fate *fates) {
    const ScenarioModel *model = compiler->model;
    const Setting *settings = compiler->evaluator.settings;
    const Member *member = build->member;
    int32_t count = (int32_t)model->slots.stats.count;
    for (int32_t stat = 0; member->roster >= 0 && stat < count; stat++) {
        int32_t side = model->side_stats[build->side] + stat;
        int32_t roster = model->roster_stats + member->roster * count + stat;
        if (settings[side].formula || fates[side].choice)
            fates[roster].outranked_by = model->slots.items[side].path;
        else if (member->stats && member->stats[stat].formula)
            fates[roster].outranked_by = model->slots.items[model->squads[build->side]].path;
        else
            fates[roster].takes_effect = true;
        if (settings[roster].formula && slot_feat(compiler->scenario, side) >= 0)
            fates[side].replaces = model->slots.items[roster].path;
    }
}

static bool follow_cells(CellCompiler *compiler, Fate *fates, Error *error) {
    for (uint64_t cell = 0; cell < compiler->scenario->sweep.cell_count; cell++) {
        if (!compiler_enter_cell(compiler, cell, 0, error)) return compiler_name_cell(compiler, cell);
        for (int side = 0; side < 2; side++)
            for (int i = 0; i < compiler->sides[side].member_count; i++)
                follow_stats(compiler, compiler->sides[side].members[i], fates);
    }
    return true;
}

/* Where a side's members are chosen too, each line-up is followed. */
static bool follow_line_ups(const Scenario *scenario, Fate *fates, Error *error) {
    const ScenarioModel *model = scenario->model;
    CellCompiler *compiler = cell_compiler_create(scenario);
    bool ok = follow_cells(compiler, fates, error);
    for (int side = 0; side < 2; side++) {
        const Choice *choice = fates[model->squads[side]].choice;
        for (size_t i = 0; ok && choice && i < choice->axis.count; i++) {
            Variant variant = {choice->overrides + i * choice->width, choice->width};
            variant_put_on(compiler, variant);
            ok = follow_cells(compiler, fates, error);
            variant_take_off(compiler, variant);
        }
    }
    cell_compiler_free(compiler);
    return ok;
}

static bool judge_fate(const Scenario *scenario, int32_t slot, const Fate *fate, Text *warnings,
                       Error *error) {
    const ScenarioModel *model = scenario->model;
    const char *path = model->slots.items[slot].path;
    bool is_a_builds = slot >= model->roster_stats &&
                       slot < model->roster_stats + (int32_t)(model->roster.count * model->slots.stats.count);
    if (fate->replaces)
        text_printf(warnings, "Warning: the rank chosen for %s replaces %s, even where it is 0.\n", path,
                    fate->replaces);
    if (!is_a_builds || fate->choice->axis.count == 1) return true;
    if (fate->takes_effect && fate->outranked_by)
        text_printf(warnings, "Warning: the choice of %s has no effect where %s sets that too.\n", path,
                    fate->outranked_by);
    if (fate->takes_effect || fate->choice->width > 1) return true;
    if (!fate->outranked_by)
        return place_error(error, scenario->builds->place,
                           "choosing %s would change nothing, since that build is on neither side", path);
    return place_error(error, scenario->builds->place,
                       "choosing %s would change nothing, since %s sets that too, and a side outranks its "
                       "builds. Set it in only one of the two places",
                       path, fate->outranked_by);
}

bool choices_check(const Scenario *scenario, Text *warnings, Error *error) {
    const BuildQuestion *question = scenario->builds;
    size_t count = scenario->model->slots.count;
    if (scenario->label_warnings) text_add(warnings, scenario->label_warnings);
    if (scenario->model->sheet_warnings) text_add(warnings, scenario->model->sheet_warnings);
    Fate *fates = memory_zeroed(count, sizeof *fates);
    for (const Choice *choice = question->choices; choice < question->choices + question->choice_count;
         choice++)
        for (size_t i = 0; i < choice->width; i++) fates[choice->overrides[i].slot].choice = choice;
    bool ok = follow_line_ups(scenario, fates, error);
    for (size_t slot = 0; ok && slot < count; slot++)
        if (fates[slot].choice) ok = judge_fate(scenario, (int32_t)slot, &fates[slot], warnings, error);
    free(fates);
    return ok;
}
