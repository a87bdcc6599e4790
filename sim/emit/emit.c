/* What stands around the definitions: where they came from, and what lets C++ read them. */
#include "emit/emit.h"

#include "emit/c_text.h"

#include <inttypes.h>

/* In C++ a constant is private to its file unless it is declared so, and g++ warns of fields left at zero. */
#define OPENING                                                                                              \
    "#include <killtime.h>\n\n"                                                                              \
    "#ifdef __cplusplus\n"                                                                                   \
    "extern \"C\" const kt_matchup %s;\n"                                                                    \
    "#else\n"                                                                                                \
    "extern const kt_matchup %s;\n"                                                                          \
    "#endif\n\n"                                                                                             \
    "#ifdef __GNUC__\n"                                                                                      \
    "#pragma GCC diagnostic push\n"                                                                          \
    "#pragma GCC diagnostic ignored \"-Wmissing-field-initializers\"\n"                                      \
    "#endif\n\n"
#define CLOSING "\n#ifdef __GNUC__\n#pragma GCC diagnostic pop\n#endif\n"

static void write_fact(const char *label, const char *value, Text *out) {
    if (!*value) return;
    text_printf(out, " * %-14s", label);
    c_text_comment(value, out);
    text_add_char(out, '\n');
}

static void write_comment(const Scenario *scenario, const kt_matchup *matchup, Text *out) {
    Text cell = {0}, types = {0}, steps = {0};
    sweep_describe_cell(&scenario->sweep, 0, &cell);
    for (size_t i = 0; i < scenario->type_count; i++)
        text_printf(&types, "%s%zu %s", i ? ", " : "", i, scenario->type_names[i]);
    text_printf(&steps, "in steps, %" PRId64 " to a point", matchup->steps_per_point);

    text_printf(out,
                "/* Written by `killtime emit` %s. To change it, change the scenario and emit again.\n *\n",
                kt_version());
    write_fact("Title:", scenario->title, out);
    write_fact("Ruleset:", scenario->ruleset_name, out);
    write_fact("Cell:", text_string(&cell), out);
    write_fact("Damage types:", text_string(&types), out);
    write_fact("Amounts:", text_string(&steps), out);
    text_add(
        out,
        " *\n * Include it in one source file, or compile it as one. A field that is left out is 0.\n */\n");
    text_free(&cell);
    text_free(&types);
    text_free(&steps);
}

void emit_source(const Scenario *scenario, const kt_matchup *matchup, const char *name, Text *out) {
    write_comment(scenario, matchup, out);
    text_printf(out, OPENING, name, name);
    emit_definitions(matchup, name, out);
    text_add(out, CLOSING);
}
