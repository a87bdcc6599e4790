/* The listings in the pages about scenarios, rulesets and games. */
#include "model/support_model.h"

#include <string.h>

TestSuite(model_manual, .timeout = 300);

/* Compiles every cell of each YAML listing, after `wrap` has made a scenario of it. Gives their count. */
static int compile_listings(const char *page, const char *(*wrap)(const char *listing)) {
    int count = 0;
    for (const char *at = strstr(read_file(repository_path(page)), "```yaml\n"); at;
         at = strstr(at, "```yaml\n"), count++) {
        at += strlen("```yaml\n");
        const char *listing = arena_text(test_arena(), at, (size_t)(strstr(at, "```") - at));
        const Scenario *scenario = model_load(wrap ? wrap(listing) : listing);
        for (uint64_t cell = 0; cell < scenario->sweep.cell_count; cell++) model_cell(scenario, cell);
    }
    return count;
}

Test(model_manual, every_scenario_compiles) {
    const char *pages[] = {"docs/scenarios.md", "docs/games/d20.md", "docs/games/shooter.md",
                           "docs/games/rpg.md", "docs/games/sox.md", "docs/games/ss13.md"};
    for (size_t i = 0; i < COUNT_OF(pages); i++) cr_expect_gt(compile_listings(pages[i], NULL), 0);
}

/* A listing of one section extends a game that has what it names. */
static const char *as_ruleset(const char *listing) {
    write_file("base.yaml",
               "damage_types: [fire]\nstats: {weapon: sword, strength: 1, skill: 2, defence: 12}\n"
               "tables: {weapon: {sword: {damage: 1}}}\nattack: {dice: 1}\nlayers: {health: {pool: 9}}\n");
    bool is_whole = strstr(listing, "layers:") || strstr(listing, "extends:");
    write_file("game.yaml", test_printf("%s%s", is_whole ? "" : "extends: base.yaml\n", listing));
    return "ruleset: game.yaml";
}

Test(model_manual, every_ruleset_compiles) {
    cr_expect_gt(compile_listings("docs/rulesets.md", as_ruleset), 0);
}
