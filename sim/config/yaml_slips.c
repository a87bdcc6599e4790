#include "config/yaml_slips.h"

#include "config/characters.h"

#include <ctype.h>
#include <string.h>

static size_t count_digits(const char *at) { return strspn(at, "0123456789"); }

static const char *text_at(Place place) { return place.source->text + place.begin; }

static int length_between(const Node *first, const Node *last) {
    return (int)(last->place.end - first->place.begin);
}

static bool is_plain(const Node *node) { return node->kind == NODE_SCALAR && !node->is_quoted; }

/* The length of `name` where `text` starts with `name:value`, or else 0. */
static size_t key_without_space(const char *text) {
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || (text[length] && strchr("_.- ", text[length]))) length++;
    bool is_glued = text[length] == ':' && !strchr(" \t\n/\\", text[length + 1]);
    return is_glued && isalpha((unsigned char)*text) ? length : 0;
}

static bool report_missing_space(Place place, size_t key_length, Error *error) {
    return place_error(error, place_advance(place, place.begin + key_length),
                       "a space is missing after this colon; write '%.*s: ' and then the value",
                       (int)key_length, text_at(place));
}

static bool starts_line(Place place) {
    const char *at = text_at(place);
    while (at > place.source->text && (at[-1] == ' ' || at[-1] == '-')) at--;
    return at == place.source->text || at[-1] == '\n';
}

bool slips_check_plain(const Node *scalar, bool is_key, Error *error) {
    if (is_in_curly_quotes(scalar->text))
        return place_error(error, scalar->place, "%s", CURLY_QUOTES_PROBLEM);
    if (is_key || !starts_line(scalar->place)) return true;
    size_t key_length = key_without_space(text_at(scalar->place));
    if (key_length && key_length < strlen(scalar->text))
        return report_missing_space(scalar->place, key_length, error);
    if (scalar->text[0] == '-' &&
        memchr(text_at(scalar->place), '\n', (size_t)length_between(scalar, scalar)) &&
        strstr(scalar->text, " -"))
        return place_error(error, scalar->place,
                           "a space is missing after this dash; write each item as '- item'");
    return true;
}

static bool has_open_parenthesis(const Node *node) {
    int depth = 0;
    for (const char *at = node->text; *at; at++) depth += (*at == '(') - (*at == ')');
    return is_plain(node) && depth > 0;
}

static bool report_split_formula(const Node *start, Error *error) {
    return place_error(error, start->place,
                       "this ( is not closed, or a comma cuts the formula in two; inside { } and [ ], put a "
                       "formula with commas in quotes, as in \"min(3, level)\"");
}

/* Whether only a comma stands between a digit of one and a digit of the other. */
static bool is_glued(const Node *left, const Node *right) {
    return is_plain(left) && is_plain(right) && right->place.begin == left->place.end + 1 &&
           isdigit((unsigned char)text_at(right->place)[-2]) && count_digits(right->text);
}

bool slips_explain_lone_key(const Node *key, const Node *previous, Error *error) {
    if (previous && has_open_parenthesis(previous)) return report_split_formula(previous, error);
    if (previous && is_glued(previous, key))
        return place_error(
            error, previous->place,
            "inside { } a comma ends the value, so '%.*s' is cut in two; write thousands as 1000 "
            "or 1_000, a decimal with a point (0.5), and a list in brackets",
            length_between(previous, key), text_at(previous->place));
    const char *colon = is_plain(key) ? strchr(key->text, ':') : NULL;
    if (colon) return report_missing_space(key->place, (size_t)(colon - key->text), error);
    return place_error(error, key->place,
                       "'%s' has no value; inside { } write 'name: value', put a list in [ ], and put text "
                       "with a comma in quotes",
                       key->text);
}

/* The digits of a whole number with perhaps a sign, or else 0. */
static size_t whole_digits(const Node *item) {
    const char *digits = item->text + (*item->text == '-' || *item->text == '+');
    return digits[count_digits(digits)] ? 0 : count_digits(digits);
}

/* Whether items that are glued together also read as one number: 0,5 or 1,500,250. */
static bool reads_as_one_number(Node *const *run, size_t count) {
    if (count == 2) return whole_digits(run[0]) && !strpbrk(run[1]->text, "dD");
    for (size_t i = 1; i < count; i++)
        if (count_digits(run[i]->text) != 3) return false;
    return whole_digits(run[0]) && whole_digits(run[0]) <= 3;
}

/* Signs that no list of numbers would show: 1,000 and 0,5; and 500,1,500. */
static bool cannot_be_separate(Node *const *run, size_t count) {
    for (size_t i = 1; i < count; i++) {
        const char *text = run[i]->text;
        size_t digits = count_digits(text);
        bool is_padded_too = run[0]->text[0] == '0' && count_digits(run[0]->text) > 1;
        if ((*text == '0' && digits > 1 && !is_padded_too) || text[digits] == ';') return true;
        if (i >= 2 && digits == 3 && whole_digits(run[i - 2]) == 3 && whole_digits(run[i - 1]) &&
            whole_digits(run[i - 1]) < 3)
            return true;
    }
    return false;
}

static bool report_glued(Node *const *run, size_t count, Error *error) {
    return place_error(
        error, run[0]->place,
        "'%.*s' could be one number or several; put a space after each comma between items, and "
        "write thousands as 1000 or 1_000 and a decimal with a point (0.5)",
        length_between(run[0], run[count - 1]), text_at(run[0]->place));
}

/* [1,2,3] and [100,200] are plain lists. Doubt begins where a list has commas both with and without a space,
 * and all of those without could lie inside a number. */
bool slips_check_bracketed_list(const Node *list, Error *error) {
    Node *const *doubtful = NULL;
    size_t doubtful_count = 0;
    bool has_spaced_comma = false, has_tight_separator = false;
    for (size_t first = 0, next; first < list->count; first = next) {
        Node *const *run = list->items + first;
        for (next = first + 1; next < list->count && is_glued(list->items[next - 1], list->items[next]);)
            next++;
        size_t count = next - first;
        if (next < list->count) {
            bool is_tight = list->items[next]->place.begin == run[count - 1]->place.end + 1;
            has_tight_separator |= is_tight;
            has_spaced_comma |= !is_tight;
        }
        for (size_t i = 0; i < count; i++)
            if (has_open_parenthesis(run[i])) return report_split_formula(run[i], error);
        if (count == 1) continue;
        if (cannot_be_separate(run, count)) return report_glued(run, count, error);
        has_tight_separator |= !reads_as_one_number(run, count);
        if (!doubtful) doubtful = run, doubtful_count = count;
    }
    return !doubtful || !has_spaced_comma || has_tight_separator ||
           report_glued(doubtful, doubtful_count, error);
}

/* The first character of the place's line that is not a space. */
static Place line_start(Place place) {
    const char *text = place.source->text;
    while (place.begin && text[place.begin - 1] != '\n') place.begin--;
    place.column = 1;
    return place_advance(place, place.begin + strspn(text + place.begin, " "));
}

/* The same for the nearest line above with more than a comment on it, or for this line if there is none. */
static Place line_above(Place place) {
    for (Place above = line_start(place); above.line > 1;) {
        above.begin -= (size_t)above.column;
        above.line--;
        above = line_start(above);
        if (!strchr("#\n", *text_at(above))) return above;
    }
    return line_start(place);
}

/* libyaml often notices a slip a line late, and names a symptom. False, with the error set, if it is here. */
static bool check_line(Place start, Error *error) {
    const char *line = text_at(start);
    size_t dashes = strspn(line, "- "), length = strcspn(line, "#\n");
    if (line[dashes] == '\t')
        return place_error(error, place_advance(start, start.begin + dashes),
                           "this line is indented with a tab; indent with spaces");
    if (strncmp(line, "<<<<<<<", 7) == 0 || strncmp(line, "=======", 7) == 0 ||
        strncmp(line, ">>>>>>>", 7) == 0)
        return place_error(error, start,
                           "this marks a merge conflict; keep one version and delete the marks");
    if (strncmp(line, "//", 2) == 0 || strncmp(line, "/*", 2) == 0 || *line == ';')
        return place_error(error, start, "a comment starts with #");
    size_t key_length = key_without_space(line + dashes);
    if (key_length)
        return report_missing_space(place_advance(start, start.begin + dashes), key_length, error);
    const char *curly = find_curly_quote(line);
    if (curly && curly < line + length &&
        (curly == line || (curly - line >= 2 && strchr(":,[{", curly[-2])) || strchr("[{", curly[-1])))
        return place_error(error, place_advance(start, start.begin + (size_t)(curly - line)), "%s",
                           CURLY_QUOTES_PROBLEM);
    if (isalpha((unsigned char)*line) && memchr(line, '=', length) && !memchr(line, ':', length))
        return place_error(error, start, "write 'name: value', with a colon in place of the =");
    return true;
}

static const char NEEDS_QUOTES[] = "text cannot start with this sign unless it is in quotes";

static const struct {
    const char *problem, *context; /* parts of libyaml's words */
    bool blames_context;
    const char *message;
} EXPLANATIONS[] = {
    {"could not find expected ':'", "", true,
     "this line needs the form 'name: value', with a space after the colon"},
    {"expected ',' or ']'", "", true, "this [ is not closed, or a comma is missing between its items"},
    {"expected ',' or '}'", "", true, "this { is not closed, or a comma is missing between its items"},
    {"found unexpected", "quoted scalar", true, "this quote is never closed"},
    {"", "parsing a quoted scalar", false,
     "in double quotes a backslash starts an escape; write / in a path, or use single quotes"},
    {"found unexpected ':'", "", false, "a space is missing after this colon"},
    {"cannot start any token", "", false, NEEDS_QUOTES},
    {"", "an alias", true, NEEDS_QUOTES},
    {"", "an anchor", true, NEEDS_QUOTES},
    {"", " tag", true, NEEDS_QUOTES},
    {"tag handle", "", true, NEEDS_QUOTES},
    {"", "a block scalar", true, NEEDS_QUOTES},
    {"", "directive", true, NEEDS_QUOTES},
    {"sequence entries are not allowed", "", false,
     "a dash here would start a list; begin the list on a new line, or put the text in quotes"},
    {"expected node content", "", false,
     "a value is missing here; look for a doubled comma or a stray bracket"},
};

void slips_explain_syntax(const SyntaxError *syntax, Error *error) {
    Place place = syntax->place, start = line_start(place);
    bool is_in_quotes = strstr(syntax->context, "quoted scalar");
    if (!is_in_quotes && (!check_line(start, error) || !check_line(line_above(place), error))) return;
    for (size_t i = 0; i < COUNT_OF(EXPLANATIONS); i++) {
        if (strstr(syntax->problem, EXPLANATIONS[i].problem) &&
            strstr(syntax->context, EXPLANATIONS[i].context)) {
            place_report(error, EXPLANATIONS[i].blames_context ? syntax->context_place : place, "%s",
                         EXPLANATIONS[i].message);
            return;
        }
    }
    bool is_colon = strstr(syntax->problem, "mapping values");
    if (is_colon && memchr(text_at(start), ':', place.begin - start.begin))
        place_report(error, place,
                     "this line has a second colon; put text with a colon in quotes, or start a new line");
    else if (is_colon)
        place_report(error, start, "this line is indented too far, or the line above it lacks its colon");
    else if (!strstr(syntax->problem, "did not find expected"))
        place_report(error, place, "this is not valid YAML: %s", syntax->problem);
    else if (place.begin <= start.begin)
        place_report(error, place, "this line does not line up with those above it; check its indentation");
    else
        place_report(error, place,
                     "the value has ended before this; if it is all one text, put quotes around all of it");
}
