/* A set of whole numbers, kept as sorted spans that do not touch. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t first, count;
} Span;

static inline uint64_t span_end(Span span) { return span.first + span.count; }

/* Start from zero. */
typedef struct {
    Span *items;
    size_t count, capacity;
    uint64_t total; /* numbers in the set */
} Spans;

void spans_add(Spans *spans, Span span);      /* none of which is in the set yet */
Span spans_take(Spans *spans, uint64_t most); /* removes the lowest numbers of a set that has some */
void spans_free(Spans *spans);
