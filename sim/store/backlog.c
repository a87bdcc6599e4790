#include "store/backlog.h"

#include <errno.h>
#include <stdlib.h>

/* Of blocks that wait: enough to keep a thread busy, and the same however large the sweep. */
enum { BYTES_PER_SEAT = 2 << 20, PARCELS_PER_SEAT = 64 };

typedef struct Parcel {
    Errand errand;
    Backlog *backlog;
    ChunkWriter *chunks;
    Block block;
    double *values;
    size_t size; /* of `values`; 0 for a block of pending cells */
    Text packed;
    struct Parcel *next;
} Parcel;

struct Backlog {
    Gang *gang;
    ChunkPacker **packers; /* by seat, once it needs one */
    Parcel *first, *last, *spares;
    size_t count, bytes, most_count, most_bytes;
};

Backlog *backlog_create(Gang *gang) {
    size_t seats = (size_t)gang_seats(gang);
    Backlog *backlog = memory_zeroed(1, sizeof *backlog);
    *backlog = (Backlog){.gang = gang,
                         .packers = memory_zeroed(seats, sizeof(ChunkPacker *)),
                         .most_count = seats * PARCELS_PER_SEAT,
                         .most_bytes = seats * BYTES_PER_SEAT};
    return backlog;
}

static ChunkPacker *packer_at(Backlog *backlog, int seat) {
    if (!backlog->packers[seat]) backlog->packers[seat] = chunk_packer_create();
    return backlog->packers[seat];
}

static void pack(Errand *errand, int seat) {
    Parcel *parcel = (Parcel *)errand;
    if (!parcel->values) return;
    chunks_pack(parcel->chunks, packer_at(parcel->backlog, seat), &parcel->block, parcel->values,
                &parcel->packed);
}

/* It stays sound until the next is added. */
static const Parcel *take_first(Backlog *backlog) {
    Parcel *parcel = backlog->first;
    gang_await(backlog->gang, &parcel->errand);
    backlog->first = parcel->next;
    backlog->count--;
    backlog->bytes -= parcel->size;
    parcel->next = backlog->spares;
    return backlog->spares = parcel;
}

static bool write_first(Backlog *backlog) {
    const Parcel *parcel = take_first(backlog);
    errno = 0;
    return parcel->values ? chunks_write(parcel->chunks, &parcel->block, parcel->values, &parcel->packed)
                          : chunks_write_pending(parcel->chunks, packer_at(backlog, 0), &parcel->block);
}

/* Buffers are used again, since fresh pages cost more than filling them. */
static Parcel *spare_of_size(Backlog *backlog, size_t size) {
    for (Parcel **link = &backlog->spares; *link; link = &(*link)->next) {
        Parcel *parcel = *link;
        if (parcel->size != size) continue;
        *link = parcel->next;
        return parcel;
    }
    Parcel *parcel = memory_zeroed(1, sizeof *parcel);
    *parcel = (Parcel){.errand.run = pack, .backlog = backlog, .size = size};
    if (size) parcel->values = memory_zeroed(size, 1);
    return parcel;
}

static bool send_off(Backlog *backlog, Parcel *parcel, ChunkWriter *chunks, const Block *block) {
    parcel->chunks = chunks;
    parcel->block = *block;
    parcel->next = NULL;
    *(backlog->first ? &backlog->last->next : &backlog->first) = parcel;
    backlog->last = parcel;
    backlog->count++;
    backlog->bytes += parcel->size;
    gang_send(backlog->gang, &parcel->errand);
    while (backlog->first) {
        bool is_full = backlog->bytes > backlog->most_bytes || backlog->count > backlog->most_count;
        if (!is_full && !gang_is_done(backlog->gang, &backlog->first->errand)) break;
        if (!write_first(backlog)) return false;
    }
    return true;
}

bool backlog_add(Backlog *backlog, ChunkWriter *chunks, const Block *block, double **values, size_t size) {
    Parcel *parcel = spare_of_size(backlog, size);
    double *empty = parcel->values;
    parcel->values = *values;
    *values = empty;
    return send_off(backlog, parcel, chunks, block);
}

bool backlog_add_pending(Backlog *backlog, ChunkWriter *chunks, const Block *block) {
    return send_off(backlog, spare_of_size(backlog, 0), chunks, block);
}

bool backlog_flush(Backlog *backlog) {
    while (backlog->first)
        if (!write_first(backlog)) return false;
    return true;
}

void backlog_free(Backlog *backlog) {
    if (!backlog) return;
    while (backlog->first) take_first(backlog);
    for (Parcel *parcel = backlog->spares, *next; parcel; parcel = next) {
        next = parcel->next;
        free(parcel->values);
        text_free(&parcel->packed);
        free(parcel);
    }
    for (int seat = 0; seat < gang_seats(backlog->gang); seat++) chunk_packer_free(backlog->packers[seat]);
    free(backlog->packers);
    free(backlog);
}
