/* Rules that no file in tests/cases/fights covers, worked by hand, on both engines. */
#include "fights/support_solving.h"

#include <math.h>

TestSuite(by_hand, .timeout = 300);

enum { TRIALS = 100000 };

/* An exchange of `rounds` against `health` points, in which the attacker uses `move` if there is one. */
static Fight exchange(const char *rules, const char *move, int health, int rounds) {
    return fight_compile(test_printf(
        "ruleset:\n  stats: {def: 0, rate: 0.5}\n  layers: {armor: {reduce: def}, hp: {pool: %d}}\n  %s\n"
        "max_rounds: %d\n%s",
        health, rules, rounds,
        move ? test_printf("abilities: {move: {do: %s}}\nattacker: {priority: [move]}\n", move) : ""));
}

/* A figure from 0 to `most` with mean m has a variance of at most m (most - m). */
static void expect_figure(const Fight *fight, size_t at, double mean, double most) {
    const TallyLayout *layout = &fight->layout;
    double exact = fight_solve(fight, 0)[at];
    cr_expect(fabs(exact - mean) < 1e-8, "%.10g exactly, not %.10g\n%s", exact, mean, fight->text);
    Tally tally = sampled_tally(fight->cell, layout, simd_kernels(SIMD_AUTO), 0, TRIALS);
    double *totals = arena_alloc(test_arena(), layout->count_total + layout->sum_total, sizeof *totals);
    tally_totals(&tally, layout, totals);
    tally_free(&tally);
    cr_expect(fabs(totals[at] / TRIALS - mean) <= 4.5 * sqrt(mean * (most - mean) / TRIALS),
              "%.10g in the sample, not %.10g\n%s", totals[at] / TRIALS, mean, fight->text);
}

static void expect_kill_chance(Fight fight, double chance) {
    expect_figure(&fight, fight.layout.ended + ENDED_WIN, chance, 1);
}

static void expect_health_lost(Fight fight, double mean, double most) {
    enum { HEALTH_ROW = 2 };
    size_t ledger = fight.layout.count_total + fight.layout.sides[KT_DEFENDER].ledger;
    expect_figure(&fight, ledger + HEALTH_ROW, mean, most);
}

#define POKE "attack: {dice: 1, chance: 50%}"

Test(by_hand, let_rolls_once_for_all_later_steps) {
    /* Twice one die reaches 11 only on a 6. Two dice would in 3 of 36. */
    expect_kill_chance(exchange(POKE, "[{let: {x: 1d6}}, {damage: x}, {damage: x}]", 11, 1), 1.0 / 6);
    /* 1 + 2x reaches 7 if the attack lands and x is 3 or 4. */
    expect_kill_chance(
        exchange(POKE, "[{let: {x: 1d4}}, {attack: {}, on_hit: {damage: x}}, {damage: x}]", 7, 1), 0.25);
    /* Each use rolls afresh: 2 + 2 in 1 of 4. */
    expect_kill_chance(exchange(POKE, "[{let: {x: 1d2}}, {damage: x}]", 4, 2), 0.25);
}

/* A quarter of 40, twice. Read again, the second would be 8. */
Test(by_hand, let_reads_the_fight_once) {
    expect_health_lost(exchange(POKE, "[{let: {x: target.now.hp / 4}}, {damage: x}, {damage: x}]", 40, 1), 20,
                       20);
}

Test(by_hand, weighted_gives_each_value_its_share_of_the_weights) {
    /* Two rolls reach 7 as a 5 with anything: 1 - 0.7 x 0.7. */
    expect_kill_chance(exchange("attack: {dice: 'weighted(2, 35%, 3, 35%, 5, 30%)'}", NULL, 7, 2), 0.51);
    expect_health_lost(exchange("attack: {dice: 'weighted(1, 3, 4, 1)'}", NULL, 99, 1), 1.75, 4);
    /* The 10 has a half in round 1, and two thirds in round 2. */
    expect_health_lost(exchange("attack: {dice: 'weighted(0, 1, 10, now.round)'}", NULL, 99, 2), 5 + 20.0 / 3,
                       20);
}

static const char *poison(int turns) {
    return test_printf("attack: {dice: 1}\n  statuses: {poisoned: {turns: %d, triggers:"
                       " {poison: {on: turn_start, do: {damage: now.strength}}}}}",
                       turns);
}

Test(by_hand, a_status_keeps_its_greatest_strength_while_it_lasts) {
    /* The greater of two d4: (1 + 2 x 3 + 3 x 5 + 4 x 7) / 16. */
    const char *twice = "[{apply: poisoned, strength: 1d4}, {apply: poisoned, strength: 1d4}]";
    expect_health_lost(exchange(poison(1), twice, 99, 1), 50.0 / 16, 4);
    /* Doses of 5 and then 2. The second is felt only if the first has worn off. */
    const char *weakening = "{apply: poisoned, strength: 8 - 3 * now.round}";
    expect_health_lost(exchange(poison(2), weakening, 99, 2), 10, 10);
    expect_health_lost(exchange(poison(1), weakening, 99, 2), 7, 7);
}

/* 2.5 is fitted as damage is, to 3, and twice that comes off a hit of 10. */
Test(by_hand, a_statuses_changes_read_its_strength) {
    expect_health_lost(
        exchange("attack: {dice: 10}\n  statuses: {warded: {changes: {def: 2 * now.strength}}}",
                 "[{apply: warded, strength: 2.5}, attack]", 99, 1),
        4, 4);
}

/* Three turns at 0.75 and the rest at 0.5 have earned 0.75, 1.5, 2.25, 2.75, 3.25, 3.75 and 4.25 shots. */
Test(by_hand, a_hasted_rate_of_fire_carries_its_fraction) {
    static const size_t ROUND_OF_SHOT[] = {2, 3, 5, 7};
    for (size_t shot = 0; shot < COUNT_OF(ROUND_OF_SHOT); shot++) {
        Fight fight = exchange("attack: {dice: 1, shots: rate}\n"
                               "  statuses: {hasted: {turns: 3, changes: {rate: rate * 1.5}}}\n"
                               "  triggers: {haste: {on: fight_start, do: {apply: hasted}}}",
                               NULL, (int)shot + 1, 10);
        expect_figure(&fight, fight.layout.kill_round + ROUND_OF_SHOT[shot] - 1, 1, 1);
    }
}

/* They deal 1 to 10. */
static const char *ten_outcomes(const char *chance) {
    return test_printf("attack: {dice: 0, outcomes: {%s}}",
                       model_repeat(test_printf("o@: {chance: %s, dice: ^}, ", chance), 10));
}

Test(by_hand, an_attack_may_have_more_than_seven_outcomes) {
    expect_kill_chance(exchange(ten_outcomes("8%"), NULL, 9, 1), 0.16);
    expect_health_lost(exchange(ten_outcomes("8%"), NULL, 99, 1), 0.08 * 55, 10);
    /* In round 2 they come to 200%, so the best five keep theirs: 5.5 and then 8. */
    expect_health_lost(exchange(ten_outcomes("now.round / 10"), NULL, 99, 2), 13.5, 20);
}

Test(by_hand, dice_in_where_are_rolled_once_for_each_of_all_foes) {
    static const char ZAP[] = "ruleset: {attack: {dice: 1}, layers: {hp: {pool: 1}}}\nmax_rounds: 1\n"
                              "abilities: {zap: {target: all_foes, where: 1d2 = 1, do: {damage: 1}}}\n"
                              "attacker: {priority: [zap]}\ndefender: {count: %d}\n";
    expect_kill_chance(fight_compile(test_printf(ZAP, 1)), 0.5);
    expect_kill_chance(fight_compile(test_printf(ZAP, 3)), 0.125);
}

/* The defender lunges with no guard, and is countered for 5, or for 10, before the attacker's own turn. */
Test(by_hand, a_counterattack_meets_the_stats_that_the_first_attack_replaced) {
    static const struct {
        const char *steps;
        double lost;
    } COUNTERS[] = {{"attack", 5},
                    {"{attack: {power: 10}}", 10},
                    {"{attack: {power: 10}, on_hit: attack}", 15},
                    {"{attack: {}, on_hit: {attack: {power: 7}}}", 12}};
    for (size_t i = 0; i < COUNT_OF(COUNTERS); i++)
        expect_health_lost(
            fight_compile(
                test_printf("ruleset: {stats: {def: 3, power: 5}, attack: {dice: power},\n"
                            "  layers: {armor: {reduce: def}, hp: {pool: 50}}}\n"
                            "abilities: {lunge: {do: {attack: {def: 0}}}}\n"
                            "feats: {riposte: {triggers: {riposte: {on: struck, do: %s}}}}\n"
                            "mode: duel\ninitiative: defender\nmax_rounds: 1\n"
                            "attacker: {feats: [riposte], rotation: [hold]}\ndefender: {priority: [lunge]}\n",
                            COUNTERS[i].steps)),
            COUNTERS[i].lost, COUNTERS[i].lost);
}
