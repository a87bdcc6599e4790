/* Threads that do jobs for one of them, the leader. The leader takes up the results in its own order, so what
 * it makes of them does not depend on how many there are. */
#pragma once

#include <stdbool.h>

typedef struct Gang Gang;

/* The first member of a struct that holds the job's inputs and results. Only `run` is the caller's to set. */
typedef struct Errand {
    void (*run)(struct Errand *errand, int seat); /* the seat is its thread's: 0 for the leader */
    struct Errand *next;
    bool is_done;
} Errand;

/* Calls `lead` on this thread, with the others at its service. It must await every errand that it sends. */
void gang_lead(int threads, void (*lead)(Gang *gang, void *context), void *context);

/* These are the leader's. A NULL gang is the leader alone. */
int gang_seats(const Gang *gang);
void gang_send(Gang *gang, Errand *errand);
bool gang_is_done(Gang *gang, const Errand *errand);
void gang_await(Gang *gang, const Errand *errand); /* and does errands meanwhile */
