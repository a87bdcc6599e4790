#include "config/support_reading.h"

#include <string.h>

TestSuite(node, .timeout = 300);

static const char *text_at(const Node *node) {
    Place place = node->place;
    return arena_text(test_arena(), place.source->text + place.begin, place.end - place.begin);
}

Test(node, keys_match_whatever_their_case_and_keep_their_order) {
    Node *map = yaml_tree("{Hit Chance: 1, b: 2, c: 3}");
    cr_assert_str_eq(node_get(map, "hit-chance")->text, "1");
    cr_assert(!node_get(map, "hit") && !node_get(map->items[0], "b") && !node_get(NULL, "b"));
    Node *copy = node_copy(test_arena(), map);
    node_remove(copy, "B");
    for (const char *key = "Cdefgh"; *key; key++)
        node_put(test_arena(), copy, node_scalar(test_arena(), test_printf("%c", *key), map->place),
                 map->items[0]);
    cr_assert_str_eq(show_tree(copy), "{Hit Chance: 1, C: 1, d: 1, e: 1, f: 1, g: 1, h: 1}");
    cr_assert_str_eq(show_tree(map), "{Hit Chance: 1, b: 2, c: 3}");
}

Test(node, places_count_characters_and_span_bytes) {
    Node *map =
        yaml_tree("# \u20ac\n\u00e9\u00e9: &a 'x y' # z\nb: [1, {c: 2}] # z\nd:\n  - 1\n  - *a\n# z\ne: 1");
    Place place = map->items[0]->place;
    cr_assert(place.line == 2 && place.column == 8);
    cr_assert_str_eq(text_at(map->items[0]), "'x y'");
    cr_assert_str_eq(text_at(map->items[1]), "[1, {c: 2}]");
    cr_assert_str_eq(text_at(map->items[2]), "- 1\n  - *a");
    cr_assert(map->items[0]->is_shared && map->items[2]->items[1]->is_shared && !map->items[3]->is_shared);
}

Test(node, a_place_inside_a_scalar) {
    Node *list = yaml_tree("[\u00e9 + x, \"1 + x\", \"\\t + x\"]");
    cr_assert_eq(node_place_at(list->items[0], 5).column, 6);
    cr_assert_eq(node_place_at(list->items[1], 4).column, 14);
    cr_assert_eq(node_place_at(list->items[2], 4).column, 18, "an escape hides the place");
}

Test(node, unknown_keys_get_the_near_name_or_the_choices) {
    static const char *const KEYS[] = {"trials", "seed"};
    Error error = {0};
    cr_assert(node_check_keys(yaml_tree("{Seed: 1}"), "key", KEYS, 2, &error));
    cr_assert(!node_check_keys(yaml_tree("seed: 1\ntrails: 2"), "key", KEYS, 2, &error));
    cr_assert_str_eq(error.message, "f:2:1: unknown key 'trails'; did you mean 'trials'?\n  trails: 2\n  ^");
    cr_assert(!node_check_keys(yaml_tree("zzz: 2"), "key", KEYS, 2, &error));
    assert_contains(error.message, "unknown key 'zzz'; the choices are trials, seed\n");
}

Test(node, errors_send_no_control_characters_to_the_terminal) {
    Source source = {"a\033[2J", "x:\t\033]0;\a\xC2\x9B\xFF y"};
    Error error = {0};
    place_report(&error, place_advance(place_start(&source), 3), "bad '%s'", "\r\033[31m");
    cr_assert_str_eq(error.message, "a?[2J:1:4: bad '??[31m'\n  x: ?]0;??? y\n     ^");
}

Test(node, a_long_line_and_a_long_message_keep_the_caret_and_the_fix) {
    const char *filler = repeated("\u20ac, ", 3000);
    Node *list = yaml_tree(test_printf("[%sHERE, %s]", filler, filler));
    Error error = {0};
    place_report(&error, list->items[3000]->place, "'%s' is wrong; mend it", filler);
    assert_contains(error.message, test_printf("is wrong; mend it\n  ... %sHERE", repeated("\u20ac, ", 13)));
    cr_assert_str_eq(strrchr(error.message, '\n'), test_printf("\n  %43s^", ""));
}
