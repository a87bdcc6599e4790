#include "config/support_reading.h"

#include <string.h>

TestSuite(source, .timeout = 300);

static const char *decoded(const char *bytes, size_t length) {
    Error error = {0};
    const Source *source = source_decode(test_arena(), "f", bytes, length, &error);
    return source ? source->text : test_printf("%s", error.message);
}

#define DECODED(literal) decoded(literal, sizeof(literal) - 1)

Test(source, every_encoding_gives_the_same_text) {
    const char *expected = "\u00e9\u20ac\n";
    cr_assert_str_eq(DECODED("\xC3\xA9\xE2\x82\xAC\n"), expected);
    cr_assert_str_eq(DECODED("\xEF\xBB\xBF\xC3\xA9\xE2\x82\xAC\r\n"), expected);
    cr_assert_str_eq(DECODED("\xE9\x80\r\n"), expected);
    cr_assert_str_eq(DECODED("\xC3\xA9\x80\n"), expected);
    cr_assert_str_eq(DECODED("\xFF\xFE\xE9\0\xAC\x20\r\0\n\0"), expected);
    cr_assert_str_eq(DECODED("\xFE\xFF\0\xE9\x20\xAC\0\n"), expected);
    cr_assert_str_eq(DECODED("\xE9\0\xAC\x20\n\0"), expected);
    cr_assert_str_eq(DECODED("\0\xE9\x20\xAC\0\n"), expected);
    cr_assert_str_eq(DECODED("\xFF\xFE\0\0\xE9\0\0\0\xAC\x20\0\0\n\0\0\0"), expected);
    cr_assert_str_eq(DECODED("\xFF\xFE\x3D\xD8\x00\xDE"), "\U0001F600");
}

Test(source, windows_text_that_is_partly_valid_utf8_stays_windows_text) {
    cr_assert_str_eq(DECODED("\x84gr\xF6\xDF\x93"), "\u201egr\u00f6\u00df\u201c");
}

Test(source, line_ends_and_invisible_marks_are_tidied) {
    cr_assert_str_eq(DECODED("a\rb\r\rc\r\r\nd\r"), "a\nb\n\nc\nd\n");
    cr_assert_str_eq(DECODED("a:\u00a0\u200bb\ufeff\u2028\x1A"), "a: b\n");
    cr_assert_str_eq(DECODED(""), "");
}

Test(source, what_is_not_text_is_refused_at_its_place) {
    assert_contains(DECODED("a: 1\nb: \0 2"), "f:2:4: there is an invisible control character here (U+0000)");
    assert_contains(DECODED("\xEF\xBB\xBFz\xE9"), "f:1:2: the bytes here do not fit");
    assert_contains(DECODED("\xFF\xFEz\0\x3D\xD8z\0"), "f:1:2: the bytes here do not fit");
    assert_contains(DECODED("\xFF\xFEz\0z"), "f:1:2: the bytes here do not fit");
    assert_contains(DECODED("PK\3\4\x14\0"), "save it as CSV");
    assert_contains(DECODED("{\\rtf1\\ansi"), "rich text");
    assert_contains(DECODED("\x89HDF\r\n"), "results file");
}

Test(source, the_size_limit_is_exact) {
    Error error = {0};
    write_file("large.yaml", repeated("#23\n", 1 << 20));
    cr_assert(source_read(test_arena(), "large.yaml", NULL, &error));
    write_file("large.yaml", test_printf("%s\n", read_file("large.yaml")));
    cr_assert(!source_read(test_arena(), "large.yaml", NULL, &error));
    cr_assert_str_eq(error.message, "large.yaml:1:1: the file is larger than the limit of 4 MiB");
}

Test(source, a_file_that_cannot_be_read_is_blamed_where_it_was_named) {
    enter_scratch();
    Error error = {0};
    const Node *path = node_get(yaml_tree("\nruleset: gone.yaml"), "ruleset");
    cr_assert(!source_read(test_arena(), path->text, &path->place, &error));
    cr_assert_str_eq(error.message, "f:2:10: cannot read 'gone.yaml': No such file or directory\n"
                                    "  ruleset: gone.yaml\n"
                                    "           ^");
    cr_assert(!source_read(test_arena(), ".", NULL, &error));
    cr_assert(error.status == EXIT_BAD_INPUT && !error.has_place);
    cr_assert_str_eq(error.message, "cannot read '.': Is a directory");
}
