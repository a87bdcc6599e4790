/* A tally as bytes, for journals and for messages between ranks. Journals outlive releases, so a change here
 * needs a new journal format.
 *
 * Every number is a base-128 varint. After the trials and the cell's facts come the entries that are not 0,
 * each as its distance from the one before and its value, and then a distance of 0. A sampled value is
 * zigzagged, and an exact one is its double's bits. */
#include "engine/tally.h"

#include <string.h>

__extension__ typedef unsigned __int128 WideBits;

enum { LONGEST_VARINT = 19 };

/* Numbers gather here on their way to the Text, which is slow to take a few bytes at a time. */
typedef struct {
    Text *out;
    size_t length, passed; /* the latter counts entries */
    uint8_t bytes[512];
} Writer;

static void flush(Writer *writer) {
    text_add_bytes(writer->out, writer->bytes, writer->length);
    writer->length = 0;
}

static void put_any(Writer *writer, WideBits value) {
    if (writer->length + LONGEST_VARINT > sizeof writer->bytes) flush(writer);
    for (; value >= 0x80; value >>= 7) writer->bytes[writer->length++] = (uint8_t)(value | 0x80);
    writer->bytes[writer->length++] = (uint8_t)value;
}

/* Most numbers take one byte. */
static inline void put(Writer *writer, WideBits value) {
    if (value < 0x80 && writer->length < sizeof writer->bytes)
        writer->bytes[writer->length++] = (uint8_t)value;
    else
        put_any(writer, value);
}

static uint64_t bits_of(double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static double double_of(uint64_t bits) {
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static WideBits zigzag(WideSum value) { return value < 0 ? ~((WideBits)value << 1) : (WideBits)value << 1; }

static inline void put_entry(Writer *writer, size_t index, WideBits bits) {
    if (bits == 0) return;
    put(writer, index + 1 - writer->passed);
    put(writer, bits);
    writer->passed = index + 1;
}

static void put_entries(Writer *writer, const Tally *tally, const TallyLayout *layout) {
    size_t counts = layout->count_total;
    if (tally->is_exact) {
        for (size_t i = 0; i < counts + layout->sum_total; i++)
            put_entry(writer, i, bits_of(tally->expected[i]));
        return;
    }
    for (size_t i = tally_next_count(tally, layout, 0); i < counts;
         i = tally_next_count(tally, layout, i + 1))
        put_entry(writer, i, zigzag((int64_t)tally->counts[i]));
    for (size_t i = 0; i < layout->sum_total; i++) put_entry(writer, counts + i, zigzag(tally->sums[i]));
}

void tally_encode(const Tally *tally, const TallyLayout *layout, Text *out) {
    Writer writer = {.out = out};
    put(&writer, tally->is_exact);
    put(&writer, tally->trials);
    put(&writer, bits_of(tally->facts.round_seconds));
    put(&writer, (uint32_t)tally->facts.max_rounds);
    for (int side = 0; side < 2; side++) {
        put(&writer, (uint32_t)tally->facts.members[side]);
        for (int32_t m = 0; m < tally->facts.members[side]; m++) put(&writer, tally->facts.builds[side][m]);
    }
    put_entries(&writer, tally, layout);
    put(&writer, 0);
    flush(&writer);
}

typedef struct {
    const uint8_t *at, *end;
    bool failed;
} Reader;

/* Gives 0, and marks the reader, if the number is cut off or above `most`. */
static WideBits take_any(Reader *reader, WideBits most) {
    WideBits value = 0;
    for (int shift = 0; shift < 128 && reader->at < reader->end; shift += 7) {
        uint8_t byte = *reader->at++;
        value |= (WideBits)(byte & 0x7f) << shift;
        if (byte & 0x80) continue;
        if (value <= most) return value;
        break;
    }
    reader->failed = true;
    return 0;
}

static inline WideBits take(Reader *reader, WideBits most) {
    bool is_one_byte = reader->at < reader->end && *reader->at < 0x80 && *reader->at <= most;
    return is_one_byte ? *reader->at++ : take_any(reader, most);
}

static CellFacts take_facts(Reader *reader, const TallyLayout *layout) {
    CellFacts facts = {.round_seconds = double_of((uint64_t)take(reader, UINT64_MAX))};
    facts.max_rounds = (int32_t)take(reader, layout->max_rounds);
    for (int side = 0; side < 2; side++) {
        size_t most = layout->members[side] < MAX_MEMBERS_IN_ALL_WAVES ? layout->members[side]
                                                                       : MAX_MEMBERS_IN_ALL_WAVES;
        facts.members[side] = (int32_t)take(reader, most);
        for (int32_t m = 0; m < facts.members[side]; m++)
            facts.builds[side][m] = (uint16_t)take(reader, UINT16_MAX);
    }
    return facts;
}

static void add_entry(Tally *tally, const TallyLayout *layout, size_t index, WideBits bits) {
    WideBits value = bits & 1 ? ~(bits >> 1) : bits >> 1;
    if (tally->is_exact) {
        tally->expected[index] = double_of((uint64_t)bits);
    } else if (index < layout->count_total) {
        tally->counts[index] += (uint64_t)value;
    } else {
        WideSum *sum = &tally->sums[index - layout->count_total];
        *sum = (WideSum)((WideBits)*sum + value);
    }
}

bool tally_decode_add(Tally *tally, const TallyLayout *layout, const uint8_t **at, const uint8_t *end) {
    Reader reader = {*at, end, false};
    bool is_exact = take(&reader, 1);
    uint64_t trials = (uint64_t)take(&reader, is_exact ? 0 : UINT64_MAX - tally->trials);
    CellFacts facts = take_facts(&reader, layout);
    bool is_empty = !is_exact && trials == 0;
    if (reader.failed || (!is_empty && (tally->is_exact || (is_exact && tally->trials > 0)))) return false;
    if (is_exact) tally_make_exact(tally, layout);
    if (!is_empty) tally->facts = facts;
    tally->trials += trials;

    size_t total = is_empty ? 0 : layout->count_total + layout->sum_total, passed = 0;
    for (size_t distance; (distance = (size_t)take(&reader, total - passed)) != 0;) {
        passed += distance;
        add_entry(tally, layout, passed - 1, take(&reader, ~(WideBits)0));
    }
    *at = reader.at;
    return !reader.failed;
}
