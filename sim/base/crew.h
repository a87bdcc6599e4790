/* Threads that do jobs for one of them, the leader. The leader takes up the results in its own order, so what
 * it makes of them does not depend on how many there are. */
#pragma once

#include <stdbool.h>

typedef struct Crew Crew;

/* The first member of a struct that holds the job's inputs and results. Only `run` is the caller's to set. */
typedef struct Errand {
    void (*run)(struct Errand *errand, int seat); /* the seat is its thread's: 0 for the leader */
    struct Errand *next;
    bool is_done;
} Errand;

/* Calls `lead` on this thread, with the others at its service. It must await every errand that it sends. */
void crew_lead(int threads, void (*lead)(Crew *crew, void *context), void *context);

/* These are the leader's. A NULL crew is the leader alone. */
int crew_seats(const Crew *crew);
void crew_send(Crew *crew, Errand *errand);
bool crew_is_done(Crew *crew, const Errand *errand);
void crew_await(Crew *crew, const Errand *errand); /* and does errands meanwhile */
