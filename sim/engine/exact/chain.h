/* A fight as a Markov chain that is explored as probability reaches it.
 *
 * Its states lie between the program's phases. A link is one phase, with the values of the shared registers
 * that it reads. A link's ways out of a state are found once, by running the scalar executor and trying every
 * roll, and are kept as edges; where a phase has several rolls they lead through halfway states. Pushing
 * probability along the edges also adds up how much passed through each, which is all that the other tables
 * need afterwards. */
#pragma once

#include "engine/accounts.h"
#include "engine/exact.h"
#include "engine/exact/keys.h"
#include "engine/exact/states.h"
#include "engine/exact/ways.h"

/* Edges to states come first, and then those to halfway states. */
typedef struct {
    uint32_t first_edge, halfway_edge, edge_end; /* edge_end is 0 until the edges are known */
    double visits;                               /* the probability that came through */
} Exit;

typedef struct {
    OperandList reads; /* shared registers */
    bool has_events;
} Phase;

typedef struct {
    const Phase *phase;
    int32_t start;     /* the instruction after its PHASE */
    Exit *exits;       /* by state */
    uint32_t *halfway; /* its halfway states, each after all that it leads to */
    size_t exit_count, halfway_count, halfway_capacity;
} Link;

typedef struct {
    Exit exit;
    double chance;
    ShotCounts shots; /* times that chance */
} Halfway;

/* The attackers' shots along an edge. A chain that has more on one stops counting them. */
typedef struct {
    uint16_t fired, landed;
} EdgeShots;

typedef struct {
    uint32_t to;
    EdgeShots shots;
    double chance;
} Edge;

/* Start from zero. Its memory is kept from one cell to the next. */
typedef struct {
    const Program *program;
    Arena *arena;
    StateLayout layout;
    WayTables tables;
    Machine machine; /* runs within phases */
    kt_amount *saved;
    Frame *saved_frames;
    const Phase **phases; /* by instruction */

    Keys states, halfway_keys, link_keys;
    Link *links;
    Halfway *halfway;
    Edge *edges;
    Edge *pending; /* to halfway states, from the exit that is being explored */
    uint32_t *stack;
    size_t link_capacity, halfway_capacity, edge_count, edge_capacity, exit_count;
    size_t pending_count, pending_capacity, stack_capacity;

    double *chances, *next_chances; /* of being in each state */
    uint32_t *live;                 /* the states whose chance counts, in rising order */
    size_t chance_capacity, live_count;

    /* While `carries_shots`: those fired on the way to each state, times its chance. */
    ShotCounts *shots, *next_shots;
    size_t shot_capacity;
    bool carries_shots, has_lost_count;

    uint64_t work, most_work; /* in edges pushed along, with other costs counted in kind */
    uint64_t work_watched;    /* at the last look at `halt` */
    Halt halt;
    const char *refusal;
} Chain;

void chain_begin(Chain *chain, const Program *program, Arena *arena);
void chain_end(Chain *chain);
void chain_free(Chain *chain);

/* Drops what probability there is, and puts that much in the state in which a fight starts. */
void chain_start_fight(Chain *chain, double chance);

/* Moves all probability through the phase that `outer` has just entered. Past a limit it sets `refusal`. */
void chain_push(Chain *chain, const Machine *outer);

/* Sets `machine` to a state. */
static inline const Machine *chain_machine_at(Chain *chain, uint32_t state) {
    states_unpack(&chain->layout, keys_at(&chain->states, state), &chain->machine);
    return &chain->machine;
}

/* Enters the events of every way that probability has gone, once for each link. */
void chain_settle(Chain *chain, Accounts *accounts);
void chain_forget_links(Chain *chain);

size_t chain_bytes(const Chain *chain);
void chain_check_limits(Chain *chain);

/* explore.c. `number` is a link's. */
const Phase *explore_phase(Chain *chain, int32_t start);
void explore_state(Chain *chain, uint32_t number, uint32_t state);
void explore_retrace(Chain *chain, uint32_t number, Accounts *accounts);
void explore_enter_link(Chain *chain, uint32_t link); /* before those two */

/* push.c: the steps of chain_push. The first takes the live states from `first` on, stops at one whose exit
 * is not known, and gives its place among them. Both add to the count of `edges` passed. */
size_t push_states(Chain *chain, const Link *link, size_t first, uint64_t *edges);
void push_halfway(Chain *chain, const Link *link, uint64_t *edges);
void push_finish(Chain *chain); /* what has arrived becomes the present */
