/* MPI ranks that all follow the same steps, and meet to swap what each has worked out. `builds` and `weights`
 * work so, since what they fight next depends on all that they have fought. A NULL crew is one process. */
#pragma once

#include "base/text.h"

typedef struct {
    int rank, rank_count;
    int first_seat, seat_count; /* a seat is a thread of any rank, and this rank's begin at `first_seat` */
    bool has_parted;
} Crew;

/* Of all the ranks, once each has joined their cluster. The caller frees it. */
Crew *crew_form(int threads);

/* Gives `all` the bytes of every rank, in the order of the ranks. If one of them has parted instead, it fails
 * with that rank's reason. */
bool crew_meet(Crew *crew, const Text *own, Text *all, Error *error);

/* Each rank's last call, wherever it has got to, so that no other waits for it. `reason` may be NULL. */
void crew_part(Crew *crew, const Error *reason);
