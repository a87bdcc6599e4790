#include "builds/crew.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#ifdef KILLTIME_MPI

#include <mpi.h>
#include <time.h>

enum { FIRST_NAP_NANOSECONDS = 20000, LONGEST_NAP_NANOSECONDS = 1000000 };

/* Open MPI spins while it waits, which would take a core from the ranks that are still at work. */
static void nap_until_done(MPI_Request request) {
    long nanoseconds = 0;
    int is_done = 0;
    MPI_Request_get_status(request, &is_done, MPI_STATUS_IGNORE);
    while (!is_done) {
        if (nanoseconds < LONGEST_NAP_NANOSECONDS) nanoseconds += nanoseconds / 4 + FIRST_NAP_NANOSECONDS;
        nanosleep(&(struct timespec){.tv_nsec = nanoseconds}, NULL);
        MPI_Request_get_status(request, &is_done, MPI_STATUS_IGNORE);
    }
}

static int *gather_numbers(const Crew *crew, int own) {
    int *all = memory_zeroed((size_t)crew->rank_count, sizeof *all);
    MPI_Request request;
    MPI_Iallgather(&own, 1, MPI_INT, all, 1, MPI_INT, MPI_COMM_WORLD, &request);
    nap_until_done(request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    return all;
}

Crew *crew_form(int threads) {
    Crew *crew = memory_zeroed(1, sizeof *crew);
    MPI_Comm_rank(MPI_COMM_WORLD, &crew->rank);
    MPI_Comm_size(MPI_COMM_WORLD, &crew->rank_count);
    int *seats = gather_numbers(crew, threads);
    for (int rank = 0; rank < crew->rank_count; rank++) {
        if (rank == crew->rank) crew->first_seat = crew->seat_count;
        crew->seat_count += seats[rank];
    }
    free(seats);
    return crew;
}

/* A rank that parts says so in place of its length, and the first such gives its reason to all. */
static bool meet_or_part(Crew *crew, const Text *own, Text *all, Error *reason) {
    enum { PARTS = -1 };
    int *lengths = gather_numbers(crew, own ? (int)own->length : PARTS);
    int *starts = memory_zeroed((size_t)crew->rank_count + 1, sizeof *starts);
    for (int rank = 0; rank < crew->rank_count && !crew->has_parted; rank++) {
        starts[rank + 1] = starts[rank] + lengths[rank];
        crew->has_parted = lengths[rank] == PARTS;
        if (crew->has_parted) MPI_Bcast(reason, sizeof *reason, MPI_BYTE, rank, MPI_COMM_WORLD);
    }
    if (own && !crew->has_parted) {
        all->length = (size_t)starts[crew->rank_count];
        all->data = memory_reserve(all->data, &all->capacity, all->length + 1, 1);
        MPI_Allgatherv(text_string(own), (int)own->length, MPI_BYTE, all->data, lengths, starts, MPI_BYTE,
                       MPI_COMM_WORLD);
        all->data[all->length] = '\0';
    }
    free(lengths);
    free(starts);
    return !crew->has_parted;
}

#else

Crew *crew_form(int threads) {
    (void)threads;
    return NULL;
}

static bool meet_or_part(Crew *crew, const Text *own, Text *all, Error *reason) {
    (void)crew, (void)own, (void)all;
    return error_failed(reason, "this program was built without MPI");
}

#endif

bool crew_meet(Crew *crew, const Text *own, Text *all, Error *error) {
    if (crew) return meet_or_part(crew, own, all, error);
    text_clear(all);
    text_add_bytes(all, text_string(own), own->length);
    return true;
}

void crew_part(Crew *crew, const Error *reason) {
    if (!crew || crew->has_parted) return;
    Error told = {0};
    if (reason)
        told = *reason;
    else
        error_set(&told, EXIT_FAILED, "rank %d finished before the others; do all run the same Killtime?",
                  crew->rank);
    meet_or_part(crew, NULL, NULL, &told);
}
