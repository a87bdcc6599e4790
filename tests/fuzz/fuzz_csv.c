#include "fuzz/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const COLUMNS[] = {"dice", "source", "skips_armor", "weight"};
    Arena arena = {0};
    Error error = {0};
    const Source *source = decode_input(&arena, data, size);
    serve_file(source);
    if (source && csv_read(&arena, source, COLUMNS, COUNT_OF(COLUMNS), &error))
        exercise_scenario("{ruleset: small.yaml, tables: {weapon: own.csv}, sweep: {attacker.weapon: all}}",
                          SMALL_RULESET);
    else if (source)
        check_refusal(&error);
    arena_free(&arena);
    return 0;
}
