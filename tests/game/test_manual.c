#include "support/program.h"

#include <string.h>

TestSuite(manual, .timeout = 300);

/* What bash offers for the last of the words. */
static const char *completions(const char *words) {
    write_file("completion", assert_ok(KILLTIME("manual", "bash")));
    return assert_ok(
        RUN("bash", "-uc",
            test_printf("source ./completion; COMP_WORDS=(killtime %s);"
                        "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); compopt() { echo -n '(files)'; };"
                        "_killtime killtime \"${COMP_WORDS[-1]}\" \"${COMP_WORDS[-2]}\";"
                        "echo -n \"${COMPREPLY[*]}\"",
                        words)));
}

Test(manual, bash_completes_commands_options_choices_and_files) {
    static const char *const CASES[][2] = {{"repl", "replay"},
                                           {"--v", "--version"},
                                           {"help emi", "emit"},
                                           {"replay a.yaml --tr", "--trial --trials"},
                                           {"export a.h5 --format ''", "csv json xlsx"},
                                           {"export --format = j", "json"},
                                           {"emit ''", "(files)"},
                                           {"emit a.yaml -o ''", "(files)"},
                                           {"emit a.yaml --name ''", ""},
                                           {"manual ''", "man bash"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const char *offered = completions(CASES[i][0]);
        cr_assert_str_eq(offered, CASES[i][1], "%s: %s", CASES[i][0], offered);
    }
}

Test(manual, a_long_list_of_choices_is_wrapped_and_whole) {
    const char *help = assert_ok(KILLTIME("export", "--help"));
    assert_contains(
        help,
        "\n  --table summary|kill_round|hit_damage|overkill|ledger|condition|members|losses|equilibrium|\n"
        "          abilities|statuses|counters|waves|health_by_round|counters_by_round|builds|feats|ranks|\n"
        "          pairs|cells|weights|findings\n");
}

Test(manual, the_page_sets_cleanly_and_holds_every_example_as_typed) {
    write_file("killtime.1", assert_ok(KILLTIME("manual", "man")));
    Ran page = RUN("groff", "-man", "-Tascii", "-ww", "-P-cbou", "-rLL=300n", "killtime.1");
    cr_assert_str_empty(page.err, "%s", page.err);
    size_t examples = 0;
    const char *line = strstr(assert_ok(KILLTIME("--help")), "Commands:\n");
    while (*(line = strchr(line, '\n') + 1) == ' ') {
        const char *command = arena_text(test_arena(), line + 2, strcspn(line + 2, " "));
        const char *at = strstr(assert_ok(KILLTIME(command, "--help")), "Examples:");
        for (; (at = strstr(at + 1, "\n  killtime ")); examples++)
            assert_contains(page.out, arena_text(test_arena(), at + 3, strcspn(at + 3, "\n")));
    }
    cr_assert_gt(examples, 10);
    assert_status(KILLTIME("manual", "fish"), 2);
}
