#include "run/spans.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static void remove_at(Spans *spans, size_t at) {
    memmove(spans->items + at, spans->items + at + 1, (--spans->count - at) * sizeof(Span));
}

static void join_with_next(Spans *spans, size_t at) {
    if (at + 1 >= spans->count || span_end(spans->items[at]) != spans->items[at + 1].first) return;
    spans->items[at].count += spans->items[at + 1].count;
    remove_at(spans, at + 1);
}

void spans_add(Spans *spans, Span span) {
    if (span.count == 0) return;
    spans->items = memory_reserve(spans->items, &spans->capacity, spans->count + 1, sizeof(Span));
    size_t at = spans->count++;
    for (; at > 0 && spans->items[at - 1].first > span.first; at--) spans->items[at] = spans->items[at - 1];
    spans->items[at] = span;
    spans->total += span.count;
    join_with_next(spans, at);
    if (at > 0) join_with_next(spans, at - 1);
}

Span spans_take(Spans *spans, uint64_t most) {
    Span *lowest = spans->items, taken = {lowest->first, most < lowest->count ? most : lowest->count};
    *lowest = (Span){span_end(taken), lowest->count - taken.count};
    if (lowest->count == 0) remove_at(spans, 0);
    spans->total -= taken.count;
    return taken;
}

void spans_free(Spans *spans) {
    free(spans->items);
    *spans = (Spans){0};
}
