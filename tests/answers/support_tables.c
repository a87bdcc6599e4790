#include "answers/support_tables.h"

#include <string.h>

const char *run_scenario(const char *yaml) {
    write_file("answers.yaml", yaml);
    return assert_ok(KILLTIME("run", "answers.yaml", "-o", "answers.h5", "--no-charts"));
}

const char *table(const char *name) { return assert_ok(KILLTIME("export", "answers.h5", "--table", name)); }

double figure(const char *csv, const char *start, const char *column) {
    const char *line = strstr(csv, test_printf("\n%s,", start));
    cr_assert_not_null(line, "no row begins with %s in\n%s", start, csv);
    size_t row = 0;
    for (const char *at = csv; at < line; at++) row += *at == '\n';
    return csv_number(csv, row, column);
}
