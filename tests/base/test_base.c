#include "base/files.h"
#include "base/names.h"
#include "base/sweep.h"
#include "support/program.h"

TestSuite(base, .timeout = 300);

Test(base, names_match_whatever_their_case_and_separators) {
    cr_assert(name_equal("Biotic Explosion", "biotic_explosion"));
    cr_assert(name_equal("hit-chance", "HIT_CHANCE"));
    cr_assert_not(name_equal("rank", "ranks"));
    cr_assert_str_eq(name_canonical(test_arena(), "Tech-Armor X"), "tech_armor_x");
}

Test(base, the_near_name_is_a_typo_or_an_abbreviation) {
    const char *const names[] = {"rank", "race", "electronics", "trials"};
    cr_assert_str_eq(name_nearest("rnak", names, 4), "rank");
    cr_assert_str_eq(name_nearest("trails", names, 4), "trials");
    cr_assert_str_eq(name_nearest("elec", names, 4), "electronics");
    cr_assert_null(name_nearest("zzz", names, 4));
}

Test(base, numbers_print_short_and_read_back) {
    cr_assert_str_eq(number_exact(0.1).text, "0.1");
    cr_assert_str_eq(number_exact(0.1 + 0.2).text, "0.30000000000000004");
    cr_assert_str_eq(number_exact(1e15).text, "1000000000000000");
    cr_assert_str_eq(number_grouped(1234567).text, "1,234,567");
    cr_assert_str_eq(number_grouped(999).text, "999");
}

Test(base, the_last_axis_varies_fastest) {
    Sweep sweep = {
        2, {{"a", 2, .texts = (const char *[]){"x", "y"}}, {"b", 3, (double[]){0.1, 0.2, 0.3}}}, 6};
    sweep.axes[1].is_percent = true;
    Text text = {0};
    sweep_describe_cell(&sweep, 5, &text);
    cr_assert_str_eq(text.data, "a y, b 30%");
    cr_assert_eq(sweep_cell(&sweep, (size_t[MAX_AXES]){1, 0}), 3);
    cr_assert_eq(sweep_stride(&sweep, 0), 3);
    text_free(&text);
}

Test(base, a_file_is_written_with_its_folders_or_the_cause_is_named) {
    write_file("a/b/c.txt", "hello");
    cr_assert_str_eq(read_file("a/b/c.txt"), "hello");
    Error error = {0};
    cr_assert_not(file_write("a/b/c.txt/d", "x", 1, &error));
    assert_contains(error.message, "a/b/c.txt: Not a directory");
}

Test(base, writing_to_a_link_changes_the_file_that_it_leads_to) {
    write_file("real.txt", "old");
    assert_ok(RUN("ln", "-s", "real.txt", "link.txt"));
    Error error;
    cr_assert(file_write("link.txt", "new", 3, &error));
    cr_assert_str_eq(read_file("real.txt"), "new");
}
