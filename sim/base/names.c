#include "base/names.h"

#include <string.h>

enum { LONGEST_COMPARED = 120, SHORTEST_PART = 3 };

static char fold(char character) {
    if (character == ' ' || character == '-') return '_';
    return (char)(character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character);
}

bool name_equal(const char *a, const char *b) {
    while (*a && fold(*a) == fold(*b)) a++, b++;
    return !*a && !*b;
}

char *name_canonical(Arena *arena, const char *name) {
    char *canonical = arena_text(arena, name, strlen(name));
    for (char *at = canonical; *at; at++) *at = fold(*at);
    return canonical;
}

int name_find(const char *name, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (name_equal(name, names[i])) return (int)i;
    return -1;
}

static size_t least(size_t a, size_t b) { return a < b ? a : b; }

/* Insertions, deletions, replacements and swaps of neighbours. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t rows[3][LONGEST_COMPARED + 1] = {{0}};
    for (size_t j = 0; j <= b_length; j++) rows[0][j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            row[j] =
                least(least(row[j - 1], above[j]) + 1, above[j - 1] + (fold(a[i - 1]) != fold(b[j - 1])));
            if (i > 1 && j > 1 && fold(a[i - 1]) == fold(b[j - 2]) && fold(a[i - 2]) == fold(b[j - 1]))
                row[j] = least(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

void name_consider(NearName *near, const char *candidate) {
    size_t wanted_length = strlen(near->wanted), length = strlen(candidate);
    if (wanted_length > LONGEST_COMPARED || length > LONGEST_COMPARED) return;
    size_t distance = edit_distance(near->wanted, wanted_length, candidate, length);
    size_t shorter = least(wanted_length, length), gap = wanted_length + length - 2 * shorter;
    bool is_typo = distance <= (wanted_length + 2) / 3 && distance < wanted_length;
    bool is_abbreviation =
        shorter >= SHORTEST_PART && distance == gap && fold(*candidate) == fold(*near->wanted);
    if ((is_typo || is_abbreviation) && (!near->best || distance < near->distance)) {
        near->best = candidate;
        near->distance = distance;
    }
}

const char *name_nearest(const char *name, const char *const *names, size_t count) {
    NearName near = {.wanted = name};
    for (size_t i = 0; i < count; i++) name_consider(&near, names[i]);
    return near.best;
}
