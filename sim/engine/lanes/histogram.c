#include "engine/lanes/histogram.h"

#include <string.h>

/* Learning costs more than counting, so a small cell never starts. */
enum { TOO_FEW_TO_LEARN_FROM = 256, SEEN_BEFORE_LEARNING = 16384 };

/* Costs for each lane, where comparing it with one known value is 1. */
enum { COST_OF_BYTES_AT_ONCE = 6, COST_OF_AN_INCREMENT = 56 };

/* A column shorter than this is not worth the sums at the end of a count. */
enum { FEWEST_COUNTED_IN_PLACE = 768, NOT_COUNTED = -1 };

static void add(const Histogram *histogram, kt_amount value, int64_t count) {
    histogram->bins[value >> histogram->shift] += (uint64_t)count;
}

/* These two give how many values are above 0, or NOT_COUNTED if that would cost more than `most_cost`. */
static int64_t count_as_bytes(const Histogram *histogram, size_t lanes, const void *values,
                              size_t most_cost) {
    const Kernels *kernels = histogram->kernels;
    if (histogram->loops->width > 2 || histogram->known->is_wide || most_cost < COST_OF_BYTES_AT_ONCE)
        return NOT_COUNTED;
    _Alignas(64) uint8_t narrowed[MOST_BUFFERED + LANE_GROUP];
    if (histogram->loops->width == 2) {
        kernels->words_as_bytes(lanes, narrowed, values);
        values = narrowed;
    }
    ByteSpan span = kernels->span_of_bytes(lanes, values);
    histogram->known->is_wide = span.most == UINT8_MAX;
    int passes = (span.most - span.least) / BYTES_AT_ONCE + 1;
    if (histogram->known->is_wide || passes * COST_OF_BYTES_AT_ONCE > (int)most_cost) return NOT_COUNTED;
    int64_t above_zero = 0;
    for (int first = span.least; first <= span.most; first += BYTES_AT_ONCE) {
        uint32_t counts[BYTES_AT_ONCE];
        kernels->count_bytes(lanes, values, first, counts);
        for (int i = 0; i < BYTES_AT_ONCE && first + i <= span.most; i++) {
            add(histogram, first + i, counts[i]);
            above_zero += counts[i];
        }
    }
    return above_zero;
}

/* The value after the known ones is 0, so all lanes are found unless one holds something new. */
static int64_t count_known(const Histogram *histogram, size_t lanes, const void *values, size_t most_cost) {
    const KnownValues *known = histogram->known;
    if (known->is_scattered || known->count == 0 || known->count >= most_cost) return NOT_COUNTED;
    int64_t counts[MOST_KNOWN_VALUES], above_zero = 0;
    for (size_t i = 0; i <= known->count; i += VALUES_AT_ONCE)
        histogram->loops->count_values(lanes, values, known->values + i, counts + i);
    for (size_t i = 0; i < known->count; i++) above_zero += counts[i];
    if (above_zero + counts[known->count] != (int64_t)lanes) return NOT_COUNTED;
    for (size_t i = 0; i < known->count; i++) add(histogram, known->values[i], counts[i]);
    return above_zero;
}

static int64_t count_in_vectors(const Histogram *histogram, size_t lanes, const void *values,
                                size_t most_cost) {
    int64_t above_zero = count_known(histogram, lanes, values, most_cost / histogram->loops->width);
    return above_zero == NOT_COUNTED ? count_as_bytes(histogram, lanes, values, most_cost) : above_zero;
}

static inline __attribute__((always_inline)) void count_one_by_one(Histogram histogram, size_t width) {
    for (size_t at = 0; at < histogram.buffered; at++)
        add(&histogram, column_get(histogram.buffer, width, at), 1);
}

static void learn(const Histogram *histogram) {
    KnownValues *known = histogram->known;
    size_t width = histogram->loops->width;
    kt_amount recent[256] = {0};
    for (size_t at = 0; at < histogram->buffered && !known->is_scattered; at++) {
        kt_amount value = column_get(histogram->buffer, width, at);
        if (recent[value % 256] == value) continue;
        recent[value % 256] = value;
        size_t i = 0;
        while (i < known->count && known->values[i] != value) i++;
        if (i < known->count) continue;
        known->is_scattered = known->count + 1 == MOST_KNOWN_VALUES / width;
        if (!known->is_scattered) known->values[known->count++] = value;
    }
}

static void count_buffer(Histogram *histogram) {
    size_t count = histogram->buffered, lanes = lanes_padded(count), width = histogram->loops->width;
    if (count == 0) return;
    memset((char *)histogram->buffer + count * width, 0, (lanes - count) * width);
    bool is_many = count >= TOO_FEW_TO_LEARN_FROM;
    if (!is_many ||
        count_in_vectors(histogram, lanes, histogram->buffer, COST_OF_AN_INCREMENT) == NOT_COUNTED) {
        switch (width) {
        case 1: count_one_by_one(*histogram, 1); break;
        case 2: count_one_by_one(*histogram, 2); break;
        default: count_one_by_one(*histogram, width); break;
        }
        histogram->known->seen += count;
        if (is_many && histogram->known->seen >= SEEN_BEFORE_LEARNING) learn(histogram);
    }
    histogram->buffered = 0;
}

static int64_t pack_into_buffer(Histogram *histogram, size_t lanes, const void *values) {
    size_t width = histogram->loops->width;
    uint64_t bits[MOST_LANES / LANE_GROUP];
    if (histogram->buffered > FULL_BUFFER) count_buffer(histogram);
    histogram->loops->nonzero_bits(lanes, bits, values);
    size_t count = histogram->kernels->pack(lanes, (char *)histogram->buffer + histogram->buffered * width,
                                            values, width, bits);
    histogram->buffered += count;
    return (int64_t)count;
}

/* Counting in place pays while what it spends on the lanes without an event is less than packing costs. */
static size_t most_cost_in_place(const Histogram *histogram, size_t lanes, size_t events) {
    if (lanes < FEWEST_COUNTED_IN_PLACE) return 0;
    size_t packing = histogram->kernels->values_a_pack;
    size_t by_vectors = packing * lanes / (lanes - events + 1),
           by_increments = packing + COST_OF_AN_INCREMENT * events / lanes;
    return by_vectors < by_increments ? by_vectors : by_increments;
}

/* Every event is first put down as a 0. */
static void count_column(Histogram *histogram, size_t lanes, const void *values, size_t events) {
    size_t most_cost = most_cost_in_place(histogram, lanes, events < lanes ? events : lanes);
    int64_t above_zero = count_in_vectors(histogram, lanes, values, most_cost);
    add(histogram, 0, -(above_zero == NOT_COUNTED ? pack_into_buffer(histogram, lanes, values) : above_zero));
}

static void count_merged(Histogram *histogram) {
    if (histogram->merged_lanes)
        count_column(histogram, histogram->merged_lanes, histogram->merged, histogram->merged_events);
    histogram->merged_lanes = 0;
}

static void merge(Histogram *histogram, size_t lanes, const void *values, size_t events) {
    if (histogram->merged_lanes != lanes || histogram->merged_events + events > lanes) {
        count_merged(histogram);
        memcpy(histogram->merged, values, lanes * histogram->loops->width);
        histogram->merged_lanes = lanes;
        histogram->merged_events = events;
        return;
    }
    bool overlaps = histogram->loops->fill_gaps(lanes, histogram->merged, histogram->overlap, values);
    histogram->merged_events += events;
    if (!overlaps) return;
    void *rest = histogram->overlap;
    count_column(histogram, lanes, histogram->merged, histogram->merged_events);
    histogram->overlap = histogram->merged;
    histogram->merged = rest;
    histogram->merged_events = events / 2;
}

void histogram_add(Histogram *histogram, size_t lanes, const void *values, int64_t events) {
    if (!histogram->bins) return;
    add(histogram, 0, events);
    if (!values) return;
    bool merges = histogram->merged && lanes >= FEWEST_COUNTED_IN_PLACE && 2 * (size_t)events < lanes;
    (merges ? merge : count_column)(histogram, lanes, values, (size_t)events);
}

void histogram_flush(Histogram *histogram) {
    count_merged(histogram);
    count_buffer(histogram);
}
