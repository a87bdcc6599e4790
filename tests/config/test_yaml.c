#include "config/support_reading.h"

TestSuite(yaml, .timeout = 300);

Test(yaml, reads_what_people_and_programs_write) {
    assert_trees(
        read_as_yaml,
        READINGS(
            {"", "~"}, {"# nothing\n", "~"}, {"a:\nb: ~\nc: null\nd: 'null'", "{a: ~, b: ~, c: ~, d: null}"},
            {"%YAML 1.1\n---\na: 1\n...\n---\n", "{a: 1}"}, {"a: 20,000\nb: 75 %", "{a: 20,000, b: 75 %}"},
            {"a:\n  b:\t1\t# c\n\t\n\t# d\n  e: 2", "{a: {b: 1, e: 2}}"},
            {"a:\n\u00a0\u00a0b:\u00a01", "{a: {b: 1}}"}, {"```yaml\na: 1\n```\n", "{a: 1}"},
            {"a: !!str 2", "{a: 2}"}, {"a: >-\n  one\n  two\n", "{a: one two}"},
            {"a: min(3, 4)", "{a: min(3, 4)}"}, {"{a: , b: 1d6!}", "{a: ~, b: 1d6!}"},
            {"a: C:\\rules\\b.yaml", "{a: C:\\rules\\b.yaml}"},
            {"a: \u201cHeavy\u201d isn\u2019t", "{a: \u201cHeavy\u201d isn\u2019t}"},
            {"{\n\t\"a\":[1,2.5e3,true],\n\t\"b\": {\"c\":null}\n}", "{a: [1, 2.5e3, true], b: {c: ~}}"},
            {"{\"a\": \"\\ud83d\\ude00\\u00e9\\/\", \"b\": \"\\\\ud83d\"}",
             "{a: \U0001F600\u00e9/, b: \\ud83d}"}));
}

Test(yaml, anchors_and_merges) {
    assert_trees(read_as_yaml, READINGS({"a: &x 5\nb: *x\nc: &x [6]\nd: *x", "{a: 5, b: 5, c: [6], d: [6]}"},
                                        {"a: &x {p: 1, q: 2}\nb: {Q: 3, <<: *x, r: 4}",
                                         "{a: {p: 1, q: 2}, b: {Q: 3, p: 1, r: 4}}"},
                                        {"a: &x {p: 1}\nb: &y {p: 2, q: 2}\nc: {<<: [*x, *y]}",
                                         "{a: {p: 1}, b: {p: 2, q: 2}, c: {p: 1, q: 2}}"},
                                        {"'<<': 1", "{<<: 1}"}));
    assert_refusals(read_as_yaml,
                    READINGS({"a: *x", "1:4: *x repeats the value marked &x, but none"},
                             {"a: &x [*x]", "1:8: *x repeats"}, {"<<: 5", "1:1: << takes a map"},
                             {"<<: {}\n<<: {}", "2:1: duplicate key '<<'; merge several"}));
    Node *map = yaml_tree("a: &x {p: 1}\nb: *x");
    node_remove(map->items[1], "p");
    cr_assert_str_eq(show_tree(map), "{a: {p: 1}, b: {}}");
}

Test(yaml, lists_without_spaces_are_lists) {
    assert_trees(read_as_yaml,
                 READINGS({"[1,2,3]", "[1, 2, 3]"}, {"[100,200]", "[100, 200]"}, {"[0,5]", "[0, 5]"},
                          {"[0,50,100,150]", "[0, 50, 100, 150]"}, {"[1,10,100,1000]", "[1, 10, 100, 1000]"},
                          {"[1,2,3, 4,5]", "[1, 2, 3, 4, 5]"}, {"[0.5,1, 1.5]", "[0.5, 1, 1.5]"},
                          {"[50%,75%, 100%]", "[50%, 75%, 100%]"}, {"[01,02]", "[01, 02]"},
                          {"[1d6,2d6, 3d6]", "[1d6, 2d6, 3d6]"}, {"['1,000', \"2,500\"]", "[1,000, 2,500]"},
                          {"[1, 2, ]", "[1, 2]"}, {"[floor(7 / 2), 4]", "[floor(7 / 2), 4]"}));
}

Test(yaml, commas_that_may_lie_inside_a_value) {
    assert_refusals(
        read_as_yaml,
        READINGS({"[1,000, 2,500]", "1:2: '1,000' could be one number or several; put a space"},
                 {"[500, 1,500]", "1:7: '1,500' could be"}, {"[0,5, 0,75]", "1:2: '0,5' could be"},
                 {"[12,5%, 25%]", "1:2: '12,5%' could be"}, {"[0,5; 0,75]", "1:2: '0,5; 0,75' could be"},
                 {"[1,000]", "1:2: '1,000' could be"}, {"[1,250,000, 5]", "1:2: '1,250,000' could be"},
                 {"[1,500,2,750]", "1:2: '1,500,2,750' could be"}, {"[0..2,000]", "1:2: '0..2,000' could"},
                 {"{n: 1,000,000}", "1:5: inside { } a comma ends the value, so '1,000' is cut in two"},
                 {"{n: 0,5, m: 1}", "1:5: inside { } a comma ends the value, so '0,5'"},
                 {"{n: min(3, 4)}", "1:5: this ( is not closed, or a comma cuts the formula"},
                 {"[1, min(3,4)]", "1:5: this ( is not closed, or a comma cuts the formula"},
                 {"{title: one, two}", "1:14: 'two' has no value"}));
}

Test(yaml, a_missing_space) {
    assert_refusals(read_as_yaml,
                    READINGS({"a: {hp:10}", "1:7: a space is missing after this colon; write 'hp: '"},
                             {"a: {b: 1, hp:[1]}", "1:13: a space is missing after this colon"},
                             {"hp:10", "1:3: a space is missing"}, {"hp:10\nb: 1", "1:3: a space is missing"},
                             {"b: 1\nhp:10\n\nc: 1", "2:3: a space is missing"},
                             {"b: 1\nhp:10", "2:3: a space is missing"},
                             {"a:\n  hp:10\n  b:2\nc: 1", "2:5: a space is missing"},
                             {"- hp:10\n  b: 2", "1:5: a space is missing"},
                             {"a:\n  -rifle\n  -sniper", "2:3: a space is missing after this dash"}));
}

Test(yaml, tabs_and_curly_quotes) {
    assert_refusals(read_as_yaml,
                    READINGS({"a:\n\tb: 1", "2:1: this line is indented with a tab; indent with spaces"},
                             {"a:\n  b: 1\n\tc: 2", "3:1: this line is indented with a tab"},
                             {"a:\n  b: 'x'\n  \tc: 2", "3:3: this line is indented with a tab"},
                             {"a: \u201crifle\u201d", "1:4: these are curly quotes"},
                             {"a: \u201cit\u2019s\u201d", "1:4: these are curly quotes"},
                             {"a: \u201cOne: two\u201d", "1:4: these are curly quotes"},
                             {"{a: \u2018min(1, 2)\u2019}", "1:5: these are curly quotes"},
                             {"\u201ea\u201c: 1", "1:1: these are curly quotes"}));
}

Test(yaml, other_slips_get_plain_words) {
    assert_refusals(
        read_as_yaml,
        READINGS(
            {"a: 1\nHit chance: 2\nhit_chance: 3",
             "3:1: duplicate key 'hit_chance': line 2 already has 'Hit chance'"},
            {"a: !crit", "1:4: a leading ! makes this a YAML tag"},
            {"a: 1\n---\nb: 2", "2:1: --- starts a second"},
            {"a: One: two", "1:7: this line has a second colon"},
            {"a: 1\n  b: 2", "2:3: this line is indented too far"},
            {"a:\n    b: 1\n  c: 2", "3:3: this line does not line up"},
            {"a: 1\nb 2\nc: 3", "2:1: this line needs the form 'name: value'"},
            {"a: 1\nb = 2\n", "2:1: write 'name: value', with a colon"},
            {"a: [1, 2\nb: 3", "1:4: this [ is not closed"},
            {"a: {b: 1 c: 2}", "1:4: this { is not closed, or a comma"},
            {"a: [1,, 2]", "1:7: a value is missing"}, {"a: \"one\nb: 2", "1:4: this quote is never closed"},
            {"a: \"One\" two", "1:10: the value has ended before this"},
            {"a: \"C:\\my\"", "1:7: in double quotes a backslash"},
            {"a: \"rules\\a.yaml\"", "1:4: a backslash in these double quotes makes a control character"},
            {"a: \"x\\0y\"", "1:4: a backslash"}, {"a: @home", "1:4: text cannot start with this sign"},
            {"a: * 2", "1:4: text cannot start"}, {"a: > 5", "1:4: text cannot start"},
            {"a: - 5", "1:4: a dash here would start a list"},
            {"a: 1\n// note\nb: 2", "2:1: a comment starts with #"},
            {"a: 1\n<<<<<<< HEAD\nb: 2", "2:1: this marks a merge conflict"},
            {"[a]: 1", "1:1: a name is needed here"},
            {"%TAG ! x\n---\na: 1", "1:1: YAML tags have no meaning"}));
}

static const char *numbered_keys(int count) {
    Text text = {0};
    for (int i = 0; i < count; i++) text_printf(&text, "k%d: 1\n", i);
    const char *kept = test_printf("%s", text.data);
    text_free(&text);
    return kept;
}

Test(yaml, limits_hold_from_both_sides) {
    yaml_tree(test_printf("%s1%s", repeated("[", MAX_NESTING), repeated("]", MAX_NESTING)));
    assert_contains(read_as_yaml(repeated("[", 1000000)),
                    "f:1:66: lists and maps are nested deeper than the limit of 64");
    cr_assert_eq(yaml_tree(numbered_keys(MAX_KEYS))->count, MAX_KEYS);
    assert_contains(read_as_yaml(numbered_keys(MAX_KEYS + 1)),
                    "f:10001:1: this map has more than the limit of 10,000");
    yaml_tree(test_printf("%s: 1", repeated("k", MAX_KEY_BYTES)));
    assert_contains(read_as_yaml(test_printf("k%s: 1", repeated("k", MAX_KEY_BYTES))), "limit of 500 bytes");
}

Test(yaml, aliases_count_towards_the_limits) {
    const char *bomb = "a0: &a0 [x, x]\n", *deep = "a0: &a0 [x]\n";
    for (int i = 1; i < 100; i++) {
        bomb = test_printf("%sa%d: &a%d [*a%d, *a%d]\n", bomb, i, i, i - 1, i - 1);
        deep = test_printf("%sa%d: &a%d [*a%d]\n", deep, i, i, i - 1);
    }
    assert_contains(read_as_yaml(bomb), "passes the limit of 500,000 values");
    assert_contains(read_as_yaml(deep), "nested deeper than the limit");
    assert_contains(read_as_yaml(test_printf("[&a %s%s]", repeated("x", 100000), repeated(", *a", 200))),
                    "or 16 MiB");
}

static const char *rewritten(const char *text) {
    Text out = {0};
    yaml_write(yaml_tree(text), &out);
    const char *kept = test_printf("%s", out.data);
    text_free(&out);
    return kept;
}

Test(yaml, is_written_as_a_person_would) {
    cr_assert_str_eq(
        rewritten("{a: {b: [1,2], c: {}}, d: [{e: [3], f: ~}, [[4]]], g: 1 + x, h: '5'}"),
        "a:\n  b: [1, 2]\n  c: {}\nd:\n  - e: [3]\n    f: null\n  - - [4]\ng: 1 + x\nh: \"5\"\n");
}

Test(yaml, any_text_survives_writing) {
    static const char *const PARTS[] = {
        "a", "1", "000", " ", ",", ":", "#", "-",    "'",  "\"",  "\\",  "\n",     "\r",     "\t",        "(",
        "[", "}", "*",   "&", "!", "%", "~", "null", "<<", "---", "...", "\u201c", "\u00e9", "\U0001F600"};
    uint32_t state = 1;
    for (int trial = 0; trial < 3000; trial++) {
        const char *text = "";
        for (int i = 0; i <= trial % 4; i++) {
            state = state * 1664525 + 1013904223;
            text = test_printf("%s%s", text, PARTS[(state >> 16) % COUNT_OF(PARTS)]);
        }
        Node *tree = yaml_tree("{x: [x, {x: x}, [x, x]]}"),
             *scalar = node_scalar(test_arena(), text, tree->place);
        Node **list = tree->items[0]->items;
        tree->keys[0] = list[0] = list[1]->keys[0] = list[1]->items[0] = list[2]->items[0] =
            list[2]->items[1] = scalar;
        Text out = {0};
        yaml_write(tree, &out);
        cr_assert_str_eq(read_as_yaml(out.data), show_tree(tree));
        text_free(&out);
    }
}
