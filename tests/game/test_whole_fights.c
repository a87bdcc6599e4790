/* killtime_fight.h as a game uses it, against fights that are worked by hand. */
#include "game/support_fights.h"

#include <math.h>
#include <string.h>

TestSuite(whole_fights, .timeout = 300);

static kt_program *program;
static kt_fight *fight;

static void close_fight(void) {
    kt_fight_free(fight);
    kt_program_free(program);
}

/* `more` is the rest of a scenario in which an attack does `damage` with the chance `aim`. */
static void open_fight(const char *more) {
    close_fight();
    Cell cell = game_cell_of_text(
        test_printf("ruleset:\n  stats: {hp: 10, aim: 1, reach: 1, damage: {default: 1, kind: dice}}\n"
                    "  attack: {chance: aim, dice: damage, targets: reach}\n  layers: {hp: {pool: hp}}\n%s",
                    more));
    program = load_cell(&cell);
    fight = kt_fight_create(program);
}

static kt_amount health(int32_t member) {
    return kt_fight_left(fight, member, kt_layer_find(kt_program_member(program, member).combatant, "hp"));
}

/* Shows the faces in turn, and notes each die's sides. */
typedef struct {
    int32_t faces[8], sides[8];
    size_t count;
} Cup;

static int32_t roll_from_cup(void *context, int32_t sides) {
    Cup *cup = context;
    cup->sides[cup->count] = sides;
    return cup->faces[cup->count++];
}

Test(whole_fights, luck_settles_the_outcome_and_the_dice) {
    open_fight("attacker: {aim: 50%, damage: 1d4}\nmax_rounds: 3\n");
    cr_assert_eq(kt_fight_round(fight), 0);
    cr_assert_not_null(kt_fight_give_luck(fight, 0));
    /* The lower half misses, and each eighth above it is a face. */
    const uint32_t lucks[] = {0x7fffffff, 0x80000000, 0xc0000000};
    const kt_amount left[] = {10, 9, 6};
    for (int32_t i = 0; i < 3; i++) {
        cr_assert_eq(kt_fight_result(fight), KT_UNDECIDED);
        for (int again = 0; again < 2; again++) cr_assert_eq(kt_fight_step(fight), KT_WANTS_ROLL);
        cr_assert_eq(kt_fight_question(fight).member, 0);
        cr_assert_not_null(kt_fight_choose(fight, -1, -1));
        cr_assert_null(kt_fight_give_luck(fight, lucks[i]));
        cr_assert_eq(kt_fight_step(fight), KT_ROUND_ENDED);
        cr_assert_eq(kt_fight_round(fight), i + 1);
        cr_assert_eq(health(1), left[i]);
    }
    cr_assert_eq(kt_fight_step(fight), KT_FIGHT_OVER);
    cr_assert_eq(kt_fight_result(fight), KT_OUT_OF_ROUNDS);
    kt_fight_start(fight);
    cr_assert_eq(health(1), 10);
    close_fight();
}

Test(whole_fights, a_game_rolls_its_own_dice) {
    open_fight("mode: duel\ntargeting: random\nattacker: {count: 3, hp: 9}\ndefender: {damage: 2d6 + 1}\n");
    Cup cup = {{2, 3, 7, 1, 5, 3}};
    for (int roll = 0; roll < 2; roll++) { /* the defender goes first, and picks the third */
        cr_assert_eq(kt_fight_step(fight), KT_WANTS_ROLL);
        cr_assert_eq(kt_fight_question(fight).member, roll ? 3 : -1);
        cr_assert_null(kt_fight_roll(fight, roll_from_cup, &cup));
    }
    cr_assert_eq(kt_fight_step(fight), KT_WANTS_ROLL);
    assert_contains(kt_fight_roll(fight, roll_from_cup, &cup), "face");
    cr_assert_not_null(kt_fight_roll(fight, NULL, NULL));
    cr_assert_null(kt_fight_roll(fight, roll_from_cup, &cup));
    cr_assert_eq(kt_fight_step(fight), KT_ROUND_ENDED);
    cr_assert_arr_eq(cup.sides, ((int32_t[8]){2, 3, 6, 6, 6, 6}), sizeof cup.sides);
    cr_assert(health(0) == 9 && health(1) == 9 && health(2) == 0 && health(3) == 8);
    cr_assert(kt_fight_stands(fight, 1) && !kt_fight_stands(fight, 2));
    close_fight();
}

Test(whole_fights, an_area_attacks_targets_share_one_roll) {
    static const char *const DICE[] = {"1d100", "3d1000000"}; /* the second is too large for a table */
    for (size_t i = 0; i < COUNT_OF(DICE); i++) {
        open_fight(
            test_printf("attacker: {reach: 3, damage: %s}\ndefender: {count: 3, hp: 9000000}\n", DICE[i]));
        cr_assert_eq(kt_fight_step(fight), KT_WANTS_ROLL);
        cr_assert_null(kt_fight_roll(fight, roll_from_cup, &(Cup){{16385, 1}}));
        cr_assert_eq(kt_fight_step(fight), KT_ROUND_ENDED);
        cr_assert(health(1) < 9000000 && health(1) == health(2) && health(2) == health(3));
        if (i == 0) cr_assert_eq(health(1), 9000000 - 26); /* a quarter of the way up */
    }
    close_fight();
}

static void assert_round_after_choosing(int32_t action, int32_t target, kt_amount first, kt_amount second) {
    cr_assert_eq(kt_fight_step(fight), KT_WANTS_CHOICE);
    cr_assert_null(kt_fight_choose(fight, action, target));
    cr_assert_eq(kt_fight_step(fight), KT_ROUND_ENDED);
    cr_assert(health(1) == first && health(2) == second, "%d and %d", (int)health(1), (int)health(2));
}

Test(whole_fights, a_game_chooses_the_action_and_the_target) {
    open_fight("attacker: {rotation: [{damage: 1, repeat: 9}, {damage: 5}]}\ndefender: {count: 2}\n");
    cr_assert_not_null(kt_fight_control(fight, 3, true));
    cr_assert_null(kt_fight_control(fight, 0, true));
    cr_assert_eq(kt_fight_step(fight), KT_WANTS_CHOICE);
    cr_assert(kt_fight_question(fight).member == 0 && kt_fight_question(fight).action_count == 2);
    const int32_t wrong[][2] = {{2, -1}, {-2, -1}, {0, 3}, {0, -2}};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        cr_assert_not_null(kt_fight_choose(fight, wrong[i][0], wrong[i][1]));
    cr_assert_not_null(kt_fight_give_luck(fight, 0));
    assert_round_after_choosing(-1, -1, 9, 10);
    assert_round_after_choosing(1, 2, 9, 5);
    assert_round_after_choosing(-1, 2, 9, 4);
    assert_round_after_choosing(1, 2, 9, 0);
    assert_round_after_choosing(1, 2, 4, 0); /* the second is out, so the rules pick */
    kt_fight_control(fight, 0, false);
    for (int round = 6; round < 9; round++) cr_assert_eq(kt_fight_step(fight), KT_ROUND_ENDED);
    cr_assert_eq(kt_fight_step(fight), KT_FIGHT_OVER);
    cr_assert(kt_fight_result(fight) == KT_WON && kt_fight_round(fight) == 9);
    close_fight();
}

Test(whole_fights, the_fallen_are_not_asked_and_every_ending_is_told_apart) {
    static const struct {
        const char *initiative;
        kt_result result;
        int choices;
    } DUELS[] = {{"attacker", KT_WON, 1}, {"defender", KT_LOST, 0}, {"simultaneous", KT_DRAWN, 1}};
    for (size_t i = 0; i < COUNT_OF(DUELS); i++) {
        open_fight(test_printf("mode: duel\ninitiative: %s\nattacker: {hp: 1}\ndefender: {hp: 1}\n",
                               DUELS[i].initiative));
        kt_fight_control(fight, 0, true);
        int choices = 0;
        while (step_and_answer(fight, &(uint64_t){0}) == KT_WANTS_CHOICE) choices++;
        cr_assert_eq(choices, DUELS[i].choices);
        cr_assert_eq(kt_fight_result(fight), DUELS[i].result);
        cr_assert(!kt_fight_ends_in_knockout(fight));
    }
    close_fight();
}

Test(whole_fights, members_are_named_and_what_is_not_there_reads_as_nothing) {
    open_fight(
        "roster: {rat: {hp: 3}, cat: {}}\nattacker: cat\ndefender: [rat, rat]\nseed: 77\nmax_rounds: 12\n");
    kt_facts facts = kt_program_facts(program);
    cr_assert(facts.seed == 77 && facts.max_rounds == 12 && facts.attacker_count == 1 && !facts.is_duel);
    cr_assert_eq(kt_program_count(program, KT_MEMBERS), 3);
    cr_assert_str_eq(kt_program_name(program, KT_MEMBERS, 0), "cat");
    cr_assert_eq(kt_program_find(program, KT_MEMBERS, kt_program_name(program, KT_MEMBERS, 1)), 1);
    cr_assert_eq(kt_program_member(program, 2).side, KT_DEFENDER);
    cr_assert_eq(kt_program_find(program, KT_STATUSES, "stunned"), -1);
    cr_assert_not_null(kt_fight_start_seeded(fight, 1, UINT64_C(1) << 48));
    for (int32_t nobody = -1; nobody <= 3; nobody += 4) {
        cr_assert(!kt_program_name(program, KT_MEMBERS, nobody) &&
                  !kt_program_member(program, nobody).combatant);
        cr_assert(!kt_fight_stands(fight, nobody) && !kt_fight_left(fight, nobody, 0) &&
                  !kt_fight_left(fight, 1, nobody));
        cr_assert(!kt_fight_condition(fight, nobody) && !kt_fight_counter(fight, 1, nobody) &&
                  !kt_fight_stacks(fight, 1, nobody));
    }
    close_fight();
}

static int32_t action_called(const char *name) {
    kt_question question = kt_fight_question(fight);
    for (int32_t i = 0; i < question.action_count; i++)
        if (question.actions[i] && strcmp(question.actions[i], name) == 0) return i;
    cr_assert_fail("no action %s", name);
    return -1;
}

Test(whole_fights, a_game_chooses_abilities_and_reads_counters_and_statuses) {
    open_fight("counters: {mana: 5}\nstatuses: {marked: {max_stacks: 9}}\n"
               "abilities: {hex: {cost: {mana: 2}, do: [{damage: 3}, {apply: marked, stacks: 2}]}}\n"
               "attacker: {priority: [attack, hex]}\ndefender: {count: 2}\n");
    int32_t mana = kt_program_find(program, KT_COUNTERS, "mana"),
            marked = kt_program_find(program, KT_STATUSES, "marked");
    cr_assert_geq(kt_program_find(program, KT_DEEDS, "hex"), 1);
    kt_fight_control(fight, 0, true);
    assert_round_after_choosing(-1, -1, 9, 10);
    cr_assert_eq(kt_fight_counter(fight, 0, mana), 5);
    cr_assert_eq(kt_fight_step(fight), KT_WANTS_CHOICE);
    int32_t hex = action_called("hex");
    assert_round_after_choosing(hex, 2, 9, 7);
    assert_round_after_choosing(hex, 2, 9, 4);
    cr_assert_eq(kt_fight_counter(fight, 0, mana), 1);
    cr_assert(kt_fight_stacks(fight, 1, marked) == 0 && kt_fight_stacks(fight, 2, marked) == 4);
    cr_assert_eq(kt_fight_step(fight), KT_WANTS_CHOICE);
    assert_contains(kt_fight_choose(fight, hex, 2), "costs more");
    assert_round_after_choosing(action_called("attack"), 2, 9, 3);
    cr_assert_eq(kt_fight_round(fight), 4);
    close_fight();
}

Test(whole_fights, an_ability_that_is_not_ready_is_refused_unless_dice_decide) {
    static const char *const CASES[][2] = {{"uses: 1", "no use left"},
                                           {"cooldown: 2", "cooling down"},
                                           {"if: now.round = 1", "condition"},
                                           {"where: target.now.hp = 10 and now.round = 1", "no target"},
                                           {"if: 1d2 = 2", NULL}};
    for (size_t i = 0; i < COUNT_OF(CASES) * 2; i++) {
        const char *const *tried = CASES[i / 2];
        open_fight(test_printf("abilities: {hex: {%s, do: {damage: 3}}}\nattacker: {%s: [hex, hold]}\n"
                               "defender: {count: 2}\n",
                               tried[0], i % 2 ? "rotation" : "priority"));
        kt_fight_control(fight, 0, true);
        cr_assert_eq(kt_fight_step(fight), KT_WANTS_CHOICE);
        if (!tried[1]) {
            cr_assert_null(kt_fight_choose(fight, 0, 1));
            cr_assert_eq(kt_fight_step(fight), KT_WANTS_ROLL);
        } else {
            assert_round_after_choosing(0, 1, 7, 10);
            cr_assert_eq(kt_fight_step(fight), KT_WANTS_CHOICE);
            assert_contains(kt_fight_choose(fight, 0, 1), tried[1]);
            assert_round_after_choosing(1, 1, 7, 10);
        }
    }
    close_fight();
}

Test(whole_fights, waves_follow_each_other) {
    open_fight("mode: duel\ninitiative: attacker\nroster: {rat: {hp: 2}, ogre: {hp: 3, damage: 2}}\nwaves: "
               "[rat, ogre]\n");
    cr_assert(kt_program_facts(program).wave_count == 2 && kt_program_member(program, 2).wave == 1);
    kt_fight_control(fight, 2, true);
    for (int round = 1; round <= 2; round++) cr_assert_eq(kt_fight_step(fight), KT_ROUND_ENDED);
    cr_assert(!kt_fight_stands(fight, 1) && kt_fight_result(fight) == KT_UNDECIDED);
    cr_assert_eq(kt_fight_step(fight), KT_WANTS_CHOICE);
    while (!is_last_pause(step_and_answer(fight, &(uint64_t){0}))) continue;
    /* The rat bites once, and the ogre strikes twice. */
    cr_assert(kt_fight_result(fight) == KT_WON && kt_fight_round(fight) == 5 && health(0) == 5);
    close_fight();
}

static int32_t roll_fairly(void *random, int32_t sides) {
    return 1 + (int32_t)((uint64_t)next_word(random) * (uint32_t)sides >> 32);
}

/* Adds what is left in all pools after four rounds, and its square. */
static void add_trial(uint64_t *random, bool rolls_dice, double sums[2]) {
    kt_pause pause = KT_ROUND_ENDED;
    while (!is_last_pause(pause) && (pause != KT_ROUND_ENDED || kt_fight_round(fight) < 4)) {
        pause = kt_fight_step(fight);
        if (pause != KT_WANTS_ROLL) continue;
        if (rolls_dice ? kt_fight_roll(fight, roll_fairly, random)
                       : kt_fight_give_luck(fight, next_word(random)))
            cr_assert_fail();
    }
    double left = 0;
    for (int32_t member = 0; member < kt_program_count(program, KT_MEMBERS); member++)
        for (int32_t layer = 0; layer < KT_MAX_LAYERS; layer++)
            left += (double)kt_fight_left(fight, member, layer);
    sums[0] += left;
    sums[1] += left * left;
}

static void assert_all_luck_has_the_same_odds(const Cell *cell, const char *what) {
    enum { BY_SEED, BY_LUCK, BY_DICE, WAYS, TRIALS = 1500 };
    program = load_cell(cell);
    fight = kt_fight_create(program);
    double means[WAYS], variance = 0;
    for (int way = 0; way < WAYS; way++) {
        uint64_t random = 5;
        double sums[2] = {0};
        for (uint64_t trial = 0; trial < TRIALS; trial++) {
            kt_fight_start(fight);
            if (way == BY_SEED) kt_fight_start_seeded(fight, 9, trial);
            add_trial(&random, way == BY_DICE, sums);
        }
        means[way] = sums[0] / TRIALS;
        variance = fmax(variance, sums[1] / TRIALS - means[way] * means[way]);
    }
    for (int way = BY_LUCK; way < WAYS; way++)
        cr_assert_leq(fabs(means[way] - means[BY_SEED]), 4.5 * sqrt(2 * variance / TRIALS), "%s, way %d",
                      what, way);
    close_fight();
}

Test(whole_fights, a_games_luck_and_dice_have_the_odds_of_a_seed) {
    for (uint64_t seed = 1; seed <= 24; seed++) {
        Cell cell = random_game_cell(seed);
        assert_all_luck_has_the_same_odds(&cell, test_printf("seed %d", (int)seed));
    }
    for_each_case(assert_all_luck_has_the_same_odds);
}
