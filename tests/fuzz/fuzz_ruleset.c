#include "fuzz/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    const Source *source = decode_input(&arena, data, size);
    serve_file(source);
    if (source) exercise_scenario("{ruleset: own.yaml, mode: duel}", NULL);
    arena_free(&arena);
    return 0;
}
