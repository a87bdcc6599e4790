/* The unit of work of a meter: some of an order's trials in one cell. For builds/ alone. */
#pragma once

#include "builds/measure.h"

typedef struct {
    bool is_exact;
    Sums blocks[BLOCKS]; /* all in the first, unless the order is paired */
} Yield;

typedef struct {
    const Order *order;
    uint64_t number; /* among the order's, which go cell by cell */
    Yield yield;
} Stint;

/* It depends on neither threads nor ranks, so a command can go on with others of those. */
uint64_t stints_in_a_cell(const Meter *meter, const Order *order);

/* Plays them on every thread of every rank. Gives how many of the first were played; if that is not all, the
 * error says why. `*seconds` is how long the first rank took. */
size_t stints_play(const Meter *meter, Stint *stints, size_t count, double *seconds, Error *error);
