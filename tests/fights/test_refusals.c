/* Mistakes in a scripted fight stop `run` before any work. tests/model/ has many more of their messages. */
#include "run/support_run.h"

#include <string.h>
#include <unistd.h>

TestSuite(fight_refusals, .timeout = 300);

static const char GAME[] = "ruleset: {stats: {hp: 20, atk: 3, def: 1}, attack: {dice: 1d6, flat: atk},\n"
                           "  layers: {hp: {pool: hp}}, counters: {mana: 10}, statuses: {dazed: {}}}\n";

/* `line` is the file's third, with a ` just before what is to be blamed. */
static void expect_refused(const char *line, const char *cause) {
    const char *mark = strchr(line, '`');
    write_file("s.yaml", test_printf("%s%.*s%s\n", GAME, (int)(mark - line), line, mark + 1));
    Ran ran = RUN_QUIETLY("s.yaml", "-o", "out/s.h5");
    cr_expect(ran.status == 2 && strstr(ran.err, test_printf("s.yaml:3:%d:", (int)(mark - line) + 1)) &&
                  strstr(ran.err, cause),
              "%s\ngave %d and\n%s", line, ran.status, ran.err);
    cr_expect(access("out", F_OK) != 0 || !*folder_listing("out"), "%s", line);
}

static void expect_accepted(const char *line) {
    write_file("s.yaml", test_printf("%s%s\n", GAME, line));
    assert_ok(RUN_QUIETLY("s.yaml", "--trials", "10", "-o", "s.h5"));
}

Test(fight_refusals, a_live_value_where_none_is_allowed) {
    static const char CAUSE[] = "before";
    expect_refused("rules: {layers.hp.pool: `now.mana}", CAUSE);
    expect_refused("counters: {rage: {max: `now.mana}}\nattacker: {atk: now.rage}", CAUSE);
    expect_refused("abilities: {a: {uses: `now.mana}}\nattacker: {priority: [a]}", CAUSE);
    expect_refused("statuses: {s: {max_stacks: `now.mana}}\ntriggers: {t: {on: hit, do: {apply: s}}}", CAUSE);
    expect_refused("feats: {f: {requires: `now.mana > 1}}\nattacker: {feats: [f]}", CAUSE);
    expect_refused("rules: {layers.hp.pool: `3d6}", "mean()");
    expect_accepted("rules: {layers.hp.pool: floor(mean(3d6))}");
}

Test(fight_refusals, an_unknown_name_gets_the_near_one) {
    expect_refused("attacker: {atk: now.`mnaa}", "did you mean 'mana'?");
    expect_refused("attacker: {priority: [`mned]}\nabilities: {mend: {}}", "did you mean 'mend'?");
    expect_refused("abilities: {a: {do: {apply: `dazd}}}", "did you mean 'dazed'?");
    expect_refused("abilities: {a: {cost: {`manna: 1}}}", "did you mean 'mana'?");
}

Test(fight_refusals, two_verbs_a_cycle_or_a_rank_too_many) {
    expect_refused("abilities: {a: {do: {damage: 1, `heal: 1}}}", "`damage` and `heal`");
    expect_refused("statuses: {swap: {changes: {atk: `def, def: atk}}}", "refers to itself");
    expect_refused("attacker: {feats: {aim: `3}}\nfeats: {aim: {ranks: 2}}", "no rank 3");
}

Test(fight_refusals, a_range_that_could_overflow_names_a_fix_that_works) {
    expect_refused("rules: {attack.dice: `'pow(target.now.hp, 8) * pow(target.now.hp, 8)'}", "clamp()");
    expect_accepted(
        "rules: {attack.dice: 'pow(clamp(target.now.hp, 0, 2), 8) * pow(clamp(target.now.hp, 0, 2), 8)'}");
}

Test(fight_refusals, half_a_die_needs_no_advice) {
    expect_accepted("rules: {attack.dice: 1d6 / 2}");
    expect_accepted("rules: {attack.dice: floor(1d6 / 2)}");
}

#define AT_ONCE "\nmode: duel\ninitiative: simultaneous\nfeats: {tough: {changes: {hp: hp + 5}}}"

Test(fight_refusals, simultaneous_duels_take_dice_and_no_more) {
    expect_refused("attacker: {feats: {tough: `1}}" AT_ONCE, "cannot be used with feats");
    expect_refused("attacker: {atk: `full.hp / 10}" AT_ONCE, "cannot read `full`");
    expect_accepted("attacker: {atk: 'max(1d4, 1d4)', feats: {tough: 0}}" AT_ONCE);
    write_file("s.yaml", test_printf("%sattacker: {atk: full.hp / 10}\nmode: duel\n"
                                     "sweep: {initiative: [attacker, simultaneous]}\n",
                                     GAME));
    assert_contains(RUN_QUIETLY("s.yaml", "-o", "s.h5").err, "in the cell initiative simultaneous");
}
