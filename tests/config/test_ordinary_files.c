/* A scenario, its ruleset and its table, saved in each ordinary way, give the results of the clean files. */
#include "base/files.h"
#include "config/support_reading.h"
#include "model/scenario.h"

#include <ctype.h>
#include <iconv.h>
#include <stdio.h>
#include <string.h>

TestSuite(ordinary_files, .timeout = 300);

enum { SCENARIO, RULESET, TABLE, FILE_COUNT };

static const char *const PATHS[] = {"fight.yaml", "game.yaml", "weapons.csv"};

static const char *const CLEAN[] = {
    "title: \u00c9p\u00e9e \u2013 5 \u20ac\n"
    "ruleset: game.yaml\n"
    "trials: 20000\n"
    "max_rounds: 30\n"
    "tables: {weapon: weapons.csv}\n"
    "attacker:\n"
    "  level: 2\n"
    "  rank: 2\n"
    "  hit_chance: 0.75\n"
    "defender:\n"
    "  level: 2\n"
    "  con: 1000000\n"
    "  armor: power_suit\n"
    "sweep:\n"
    "  attacker.weapon: [biotic_explosion, rail_gun, \u00e9p\u00e9e]\n",

    "# R\u00e8gles de la maison\n"
    "extends: sox\n"
    "rules:\n"
    "  damage_per_rank: 20000\n"
    "  chance_per_penalty: 0.75\n"
    "  shields_per_tech: 2\n"
    "  absorb_first: flat\n"
    "tables:\n"
    "  armor:\n"
    "    light_suit: {dr: 1, evade_penalty: 3}\n"
    "    power_suit: {dr: 2, evade_penalty: 3}\n"
    "  weapon:\n"
    "    fields:\n"
    "      scale: {default: 1, kind: number}\n"
    "attack:\n"
    "  flat: floor(weapon.scale * damage_per_rank * weapon.ranks)\n",

    "name,dice,source,skips_armor,scale\n"
    "rail_gun,20000,firearm,true,2\n"
    "\u00e9p\u00e9e,2d6+1,cqc,false,0.75\n",
};

typedef struct {
    const char *hash, *summary;
} Outcome;

static void save(int file, const char *text, const char *encoding) {
    size_t left = strlen(text), size = 4 * left, room = size;
    char *bytes = arena_alloc(test_arena(), size, 1), *to = bytes, *from = test_printf("%s", text);
    iconv_t converter = iconv_open(encoding, "UTF-8");
    cr_assert(iconv(converter, &from, &left, &to, &room) == 0, "cannot save as %s", encoding);
    iconv_close(converter);
    Error error = {0};
    cr_assert(file_write(PATHS[file], bytes, size - room, &error), "%s", error.message);
}

static Outcome run_saved_files(void) {
    Error error = {0};
    Scenario *scenario = scenario_load(PATHS[SCENARIO], NULL, &error);
    cr_assert(scenario, "%s", error.message);
    const char *hash = test_printf("%s", scenario->input_hash);
    scenario_free(scenario);
    remove("out.h5");
    assert_ok(KILLTIME("run", PATHS[SCENARIO], "-o", "out.h5", "--no-charts", "--quiet", "--threads", "1"));
    return (Outcome){hash, assert_ok(KILLTIME("export", "out.h5"))};
}

static void save_clean_files(void) {
    enter_scratch();
    for (int file = 0; file < FILE_COUNT; file++) save(file, CLEAN[file], "UTF-8");
}

/* Saves the three texts, any of which may be NULL for the clean one. */
static void assert_same(const char *const texts[FILE_COUNT], const char *encoding) {
    static Outcome clean;
    save_clean_files();
    if (!clean.hash) clean = run_saved_files();
    for (int file = 0; file < FILE_COUNT; file++)
        if (texts[file]) save(file, texts[file], encoding);
    Outcome outcome = run_saved_files();
    cr_assert_str_eq(outcome.summary, clean.summary);
    cr_assert_str_eq(outcome.hash, clean.hash);
}

static const char *replaced(const char *text, const char *old, const char *new) {
    const char *found = strstr(text, old), *result = "";
    cr_assert(found, "no %s in:\n%s", old, text);
    for (; found; text = found + strlen(old), found = strstr(text, old))
        result = test_printf("%s%.*s%s", result, (int)(found - text), text, new);
    return test_printf("%s%s", result, text);
}

#define TEXTS(...) ((const char *const[FILE_COUNT]){__VA_ARGS__})

/* The rail gun's hit is 20,000 + 2 x 20,000 x 2 = 100,000, past armor. The flat part skips Durability, which
 * takes only 2 of the rest, so it takes 11 hits to pass 1,000,000 Health: 11 / 0.75 rounds. */
Test(ordinary_files, the_clean_files_mean_what_they_say) {
    save_clean_files();
    Outcome clean = run_saved_files();
    cr_assert_eq(csv_number(clean.summary, 1, "trials"), 20000);
    cr_assert_eq(csv_number(clean.summary, 1, "mean_hit_damage"), 100000);
    cr_assert_float_eq(csv_number(clean.summary, 1, "mean_rounds"), 11 / 0.75, 0.08);
    save(TABLE, replaced(CLEAN[TABLE], "0.75", "0.76"), "UTF-8");
    Outcome changed = run_saved_files();
    cr_assert(strcmp(changed.hash, clean.hash) != 0 && strcmp(changed.summary, clean.summary) != 0);
}

Test(ordinary_files, line_ends_and_encodings) {
    static const struct {
        const char *mark, *line_end, *encoding;
    } FORMS[] = {{"", "\r\n", "UTF-8"},          {"", "\r", "UTF-8"},          {"\ufeff", "\n", "UTF-8"},
                 {"\ufeff", "\r\n", "UTF-16LE"}, {"\ufeff", "\n", "UTF-16BE"}, {"", "\r\n", "UTF-16LE"},
                 {"", "\r\n", "WINDOWS-1252"}};
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        const char *texts[FILE_COUNT];
        for (int file = 0; file < FILE_COUNT; file++)
            texts[file] = test_printf("%s%s", FORMS[i].mark, replaced(CLEAN[file], "\n", FORMS[i].line_end));
        assert_same(texts, FORMS[i].encoding);
    }
}

static const char *upper_case(const char *text) {
    char *upper = test_printf("%s", text);
    for (char *at = upper; *at; at++) *at = (char)toupper((unsigned char)*at);
    return upper;
}

Test(ordinary_files, any_letter_case) {
    const char *scenario = replaced(upper_case(CLEAN[SCENARIO]), "\u00c9P\u00e9E", "\u00c9p\u00e9e");
    scenario = replaced(replaced(scenario, "GAME.YAML", "game.yaml"), "WEAPONS.CSV", "weapons.csv");
    assert_same(TEXTS(scenario, upper_case(CLEAN[RULESET]), upper_case(CLEAN[TABLE])), "UTF-8");
    assert_same(TEXTS([TABLE] = replaced(CLEAN[TABLE], "\u00e9p\u00e9e", "\u00c9P\u00c9E")), "UTF-8");
}

Test(ordinary_files, names_as_words) {
    const char *scenario = replaced(CLEAN[SCENARIO], "biotic_explosion", "Biotic Explosion");
    assert_same(
        TEXTS(replaced(scenario, "_", "-"),
              replaced(replaced(CLEAN[RULESET], "_suit", " Suit"), "damage_per_rank:", "Damage per rank:"),
              replaced(CLEAN[TABLE], "_", " ")),
        "UTF-8");
}

Test(ordinary_files, numbers) {
    static const struct {
        const char *large, *chance, *small;
    } FORMS[] = {{"20,000", "75 %", "+2"}, {"20_000", "75%", "2.0"}, {"2e4", ".75", "\"2\""}};
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        const char *texts[FILE_COUNT];
        for (int file = 0; file < FILE_COUNT; file++) {
            const char *large = test_printf(file == TABLE ? "\"%s\"" : "%s", FORMS[i].large);
            texts[file] = replaced(CLEAN[file], "2\n", test_printf("%s\n", FORMS[i].small));
            texts[file] = replaced(replaced(texts[file], "20000", large), "0.75", FORMS[i].chance);
        }
        texts[SCENARIO] = replaced(texts[SCENARIO], "1000000", i ? "1_000_000" : "1,000,000");
        assert_same(texts, "UTF-8");
    }
}

Test(ordinary_files, anchors_and_merges) {
    const char *scenario = replaced(CLEAN[SCENARIO], "attacker:\n  level: 2\n  rank: 2",
                                    "attacker:\n  <<: &both {level: &two 2}\n  rank: *two");
    const char *ruleset = replaced(CLEAN[RULESET], "{dr: 1,", "&suit {dr: 1,");
    assert_same(TEXTS(replaced(scenario, "  level: 2\n", "  <<: *both\n"),
                      replaced(ruleset, "{dr: 2, evade_penalty: 3}", "{<<: *suit, dr: 2}")),
                "UTF-8");
}

Test(ordinary_files, spreadsheets) {
    const char *semicolons = replaced(replaced(CLEAN[TABLE], ",", ";"), "0.75", "0,75");
    const char *const tables[] = {
        semicolons, replaced(semicolons, "20000", "20.000"), replaced(CLEAN[TABLE], ",", "\t"),
        test_printf("Weapons, second draft;;;;\n;;;;\n%s", semicolons),
        test_printf(",%s", replaced(replaced(CLEAN[TABLE], ",", ",,"), "\n", ",,\n\n,,,\n,"))};
    for (size_t i = 0; i < COUNT_OF(tables); i++) assert_same(TEXTS([TABLE] = tables[i]), "UTF-8");
}

Test(ordinary_files, what_is_ambiguous_exits_2_with_the_place_and_the_cause) {
    static const struct {
        int file;
        const char *old, *new, *message;
    } SLIPS[] = {
        {SCENARIO, "sweep:\n", "sweep:\n  defender.age: [1,000, 2,500]\n",
         "fight.yaml:15:18: '1,000' could be one number"},
        {SCENARIO, "sweep:\n", "sweep:\n  defender.age: 100,200\n",
         "fight.yaml:15:17: put a list in brackets"},
        {SCENARIO, "{weapon: ", "{weapon:", "fight.yaml:5:16: a space is missing"},
        {SCENARIO, "  rank", "\trank", "fight.yaml:8:1: this line is indented with a tab"},
        {SCENARIO, "power_suit", "\u201cpower suit\u201d", "fight.yaml:13:10: these are curly quotes"},
        {SCENARIO, "0.75", "0,75", "fight.yaml:9:15: '0,75' has a decimal comma"},
        {SCENARIO, "1000000", "2026-01-02", "fight.yaml:12:8: '2026-01-02' looks like a date"},
        {RULESET, "dr: 2", "dr:2", "game.yaml:11:20: a space is missing"},
        {RULESET, "dr: 2", "dr: 2,000", "game.yaml:11:22: inside { } a comma ends the value"},
        {RULESET, "0.75", "0,75", "game.yaml:5:23: '0,75' has a decimal comma"},
        {RULESET, "0.75", "3/4/2026", "game.yaml:5:23: '3/4/2026' looks like a date"},
        {TABLE, "0.75", "03-Apr", "weapons.csv:3:22: '03-Apr' looks like a date"},
    };
    for (size_t i = 0; i < COUNT_OF(SLIPS); i++) {
        save_clean_files();
        save(SLIPS[i].file, replaced(CLEAN[SLIPS[i].file], SLIPS[i].old, SLIPS[i].new), "UTF-8");
        Ran ran = KILLTIME("run", PATHS[SCENARIO], "-o", "out.h5");
        assert_status(ran, 2);
        assert_contains(ran.err, SLIPS[i].message);
        cr_assert(!file_exists("out.h5"));
    }
}
