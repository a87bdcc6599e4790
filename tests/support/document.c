#include "support/document.h"

#include "base/files.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    char **at, **end;
} Lines;

static const char ELLIPSIS[] = "...", FENCE[] = "```", PROMPT[] = "$ ";

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static Lines split_lines(const char *text) {
    char **lines = arena_alloc(test_arena(), strlen(text) + 1, sizeof *lines), **end = lines;
    for (size_t length = 0; *text; text += length + (text[length] == '\n')) {
        length = strcspn(text, "\n");
        *end++ = arena_text(test_arena(), text, length);
    }
    return (Lines){lines, end};
}

static const char *join_lines(Lines lines) {
    const char *text = "";
    for (; lines.at < lines.end; lines.at++) text = test_printf("%s%s\n", text, *lines.at);
    return text;
}

static bool line_matches(const char *quoted, const char *line) {
    for (; !starts_with(quoted, ELLIPSIS); quoted++, line++) {
        if (!*quoted) return !line[strspn(line, " ")];
        if (*quoted != *line) return false;
    }
    for (; !line_matches(quoted + strlen(ELLIPSIS), line); line++)
        if (!*line) return false;
    return true;
}

static bool lines_match(Lines quoted, Lines printed) {
    for (; quoted.at < quoted.end && strcmp(*quoted.at, ELLIPSIS) != 0; quoted.at++, printed.at++)
        if (printed.at == printed.end || !line_matches(*quoted.at, *printed.at)) return false;
    if (quoted.at == quoted.end) return printed.at == printed.end;
    for (quoted.at++; !lines_match(quoted, printed); printed.at++)
        if (printed.at == printed.end) return false;
    return true;
}

static const char *command_fault(const char *command, int status, Lines quoted) {
    Ran ran =
        RUN("bash", "-e", "-o", "pipefail", "-c", test_printf("PATH=\"$0:$PATH\"\n%s", command), BUILD_DIR);
    if (ran.status != status)
        return test_printf("`%s` exits %d, not %d:\n%s%s", command, ran.status, status, ran.out, ran.err);
    const char *printed = status >= EXIT_BAD_INPUT ? ran.err : ran.out;
    if (quoted.at == quoted.end || lines_match(quoted, split_lines(printed))) return NULL;
    return test_printf("`%s` prints:\n%s", command, printed);
}

static const char *session_fault(Lines block, int last_status, size_t *commands) {
    const char *fault = NULL;
    while (!fault && block.at < block.end) {
        if (!starts_with(*block.at, PROMPT)) return "a console block must begin with `$ `";
        const char *command = *block.at++ + strlen(PROMPT);
        while (*command && command[strlen(command) - 1] == '\\' && block.at < block.end)
            command = test_printf("%s\n%s", command, *block.at++);
        Lines quoted = {block.at};
        while (block.at < block.end && !starts_with(*block.at, PROMPT)) block.at++;
        quoted.end = block.at;
        ++*commands;
        fault = command_fault(command, block.at == block.end ? last_status : 0, quoted);
    }
    return fault;
}

static const char *block_fault(const char *opening, Lines block, size_t *commands) {
    const char *space = strchr(opening, ' '), *mark = space ? space + 1 : "", *value = strchr(mark, '=');
    if (strcmp(mark, "unchecked") == 0) return NULL;
    if (value && (starts_with(mark, "file=") || starts_with(mark, "append="))) {
        const char *so_far = starts_with(mark, "append=") ? read_file(value + 1) : "";
        write_file(value + 1, test_printf("%s%s", so_far, join_lines(block)));
        return NULL;
    }
    if (strcmp(opening, "console") == 0) return session_fault(block, 0, commands);
    if (value && starts_with(opening, "console exit="))
        return session_fault(block, (int)strtol(value + 1, NULL, 10), commands);
    if (strcmp(opening, "sh") != 0) return "this block is of no kind that tests/support/document.h lists";
    ++*commands;
    return command_fault(join_lines(block), 0, (Lines){0});
}

const char *document_fault(const char *markdown, size_t *commands) {
    enter_scratch();
    if (!file_exists("configs")) assert_ok(RUN("cp", "-R", repository_path("configs"), "configs"));
    Lines page = split_lines(markdown);
    for (char **line = page.at; line < page.end; line++) {
        const char *fence = *line + strspn(*line, " ");
        if (!starts_with(fence, FENCE)) continue;
        size_t indent = (size_t)(fence - *line);
        Lines block = {line + 1, line + 1};
        for (; block.end < page.end && !starts_with(*block.end + strspn(*block.end, " "), FENCE); block.end++)
            *block.end += strnlen(*block.end, indent);
        const char *fault = block.end == page.end ? "this block never closes"
                                                  : block_fault(fence + strlen(FENCE), block, commands);
        if (fault) return test_printf("%td: %s", line - page.at + 1, fault);
        line = block.end;
    }
    return NULL;
}

size_t follow_document(const char *path_in_repository) {
    size_t commands = 0;
    const char *fault = document_fault(read_file(repository_path(path_in_repository)), &commands);
    cr_assert_null(fault, "%s:%.4000s", path_in_repository, fault);
    return commands;
}
