/* Moves probability along a link's known edges. Most of a long fight's time is spent in these loops. */
#include "engine/exact/chain.h"

/* Smaller chances are slow to multiply, and far past anything that is reported. */
static const double NEGLIGIBLE = 1e-250;

/* The chain's arrays, held apart from it so that the compiler can keep them in registers. */
typedef struct {
    const Edge *edges;
    double *chances;
    ShotCounts *shots;
    Halfway *halfway;
} Destination;

static Destination destination_in(const Chain *chain) {
    return (Destination){chain->edges, chain->next_chances, chain->next_shots, chain->halfway};
}

static inline void pass_through(Destination to, Exit *exit, double chance) {
    size_t at = exit->first_edge, halfway = exit->halfway_edge, end = exit->edge_end;
    exit->visits += chance;
    for (; at < halfway; at++) to.chances[to.edges[at].to] += chance * to.edges[at].chance;
    for (; at < end; at++) to.halfway[to.edges[at].to].chance += chance * to.edges[at].chance;
}

static inline void carry_along(Edge edge, double chance, ShotCounts before, ShotCounts *after) {
    after->fired += edge.chance * (before.fired + chance * edge.shots.fired);
    after->landed += edge.chance * (before.landed + chance * edge.shots.landed);
}

/* The visits were counted in the first pass. */
static inline void pass_with_shots(Destination to, const Exit *exit, double chance, ShotCounts before) {
    size_t at = exit->first_edge, halfway = exit->halfway_edge, end = exit->edge_end;
    for (; at < halfway; at++) {
        const Edge edge = to.edges[at];
        to.chances[edge.to] += chance * edge.chance;
        carry_along(edge, chance, before, &to.shots[edge.to]);
    }
    for (; at < end; at++) {
        const Edge edge = to.edges[at];
        to.halfway[edge.to].chance += chance * edge.chance;
        carry_along(edge, chance, before, &to.halfway[edge.to].shots);
    }
}

/* Built once for each pass, so that neither tests which it is. */
__attribute__((always_inline)) static inline size_t push_live(Chain *chain, Exit *exits, size_t first,
                                                              uint64_t *edges, bool carries_shots) {
    const Destination to = destination_in(chain);
    const uint32_t *live = chain->live + first, *end = chain->live + chain->live_count;
    const ShotCounts *shots = chain->shots;
    double *chances = chain->chances;
    uint64_t passed = 0;
    for (; live < end; live++) {
        size_t state = *live;
        Exit *exit = &exits[state];
        if (!exit->edge_end) break;
        passed += exit->edge_end - exit->first_edge;
        double chance = chances[state];
        chances[state] = 0;
        if (carries_shots)
            pass_with_shots(to, exit, chance, shots[state]);
        else
            pass_through(to, exit, chance);
    }
    *edges += passed;
    return (size_t)(live - chain->live);
}

size_t push_states(Chain *chain, const Link *link, size_t first, uint64_t *edges) {
    return chain->carries_shots ? push_live(chain, link->exits, first, edges, true)
                                : push_live(chain, link->exits, first, edges, false);
}

void push_halfway(Chain *chain, const Link *link, uint64_t *edges) {
    const Destination to = destination_in(chain);
    for (size_t i = link->halfway_count; i-- > 0;) {
        Halfway *halfway = &to.halfway[link->halfway[i]];
        if (halfway->chance > NEGLIGIBLE) {
            *edges += halfway->exit.edge_end - halfway->exit.first_edge;
            if (chain->carries_shots)
                pass_with_shots(to, &halfway->exit, halfway->chance, halfway->shots);
            else
                pass_through(to, &halfway->exit, halfway->chance);
        }
        halfway->chance = 0;
        halfway->shots = (ShotCounts){0};
    }
}

void push_finish(Chain *chain) {
    double *chances = chain->next_chances;
    ShotCounts *shots = chain->next_shots;
    chain->next_chances = chain->chances;
    chain->next_shots = chain->shots;
    chain->chances = chances;
    chain->shots = shots;
    uint32_t *live = chain->live;
    size_t count = 0, states = chain->states.count;
#pragma GCC unroll 4
    for (size_t state = 0; state < states; state++) {
        live[count] = (uint32_t)state;
        count += chances[state] > NEGLIGIBLE;
    }
    chain->live_count = count;
}
