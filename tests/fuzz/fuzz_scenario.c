#include "fuzz/harness.h"

#include <string.h>

static void check_written_form(Arena *arena, const Node *tree) {
    Text first = {0}, second = {0};
    Error error = {0};
    yaml_write(tree, &first);
    const Source *source = source_decode(arena, "written", first.data, first.length, &error);
    const Node *again = source ? yaml_read(arena, source, &error) : NULL;
    require(again || strstr(error.message, "limit"), "written YAML can be read", error.message);
    yaml_write(again ? again : tree, &second);
    require(strcmp(first.data, second.data) == 0, "written YAML reads back the same", first.data);
    text_free(&first);
    text_free(&second);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Error error = {0};
    const Source *source = decode_input(&arena, data, size);
    const Node *tree = source ? yaml_read(&arena, source, &error) : NULL;
    if (source && !tree) check_refusal(&error);
    if (tree) {
        check_written_form(&arena, tree);
        exercise_scenario(source->text, NULL);
    }
    arena_free(&arena);
    return 0;
}
