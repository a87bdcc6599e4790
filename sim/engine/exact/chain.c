#include "engine/exact/chain.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_STATES = 500000, MOST_BYTES = 192 << 20, WORK_BETWEEN_LOOKS = 1000000 };

const char EXACT_HALTED[] = "it was stopped";

static void reserve_chances(Chain *chain) {
    size_t old = chain->chance_capacity, capacity = old;
    if (chain->states.count <= old) return;
    chain->chances = memory_reserve(chain->chances, &capacity, chain->states.count, sizeof(double));
    chain->next_chances = memory_resize(chain->next_chances, capacity, sizeof(double));
    chain->live = memory_resize(chain->live, capacity, sizeof *chain->live);
    memset(chain->chances + old, 0, (capacity - old) * sizeof(double));
    memset(chain->next_chances + old, 0, (capacity - old) * sizeof(double));
    chain->chance_capacity = capacity;
}

void chain_forget_links(Chain *chain) {
    for (size_t i = 0; i < chain->link_keys.count; i++) {
        free(chain->links[i].exits);
        free(chain->links[i].halfway);
    }
    keys_clear(&chain->link_keys, KEYS_OF_ANY_WIDTH);
    keys_clear(&chain->halfway_keys, KEYS_OF_ANY_WIDTH);
    chain->edge_count = 1;
    chain->exit_count = 0;
}

void chain_begin(Chain *chain, const Program *program, Arena *arena) {
    chain->program = program;
    chain->arena = arena;
    chain->layout = states_lay_out(program, arena);
    ways_begin(&chain->tables, program, arena);
    kt_machine_init(&chain->machine, program, arena_alloc(arena, kt_machine_bytes(program), 1));
    chain->machine.pauses_at_phases = true;
    chain->saved = arena_alloc(arena, (size_t)program->register_count, sizeof *chain->saved);
    chain->saved_frames = arena_alloc(arena, (size_t)program->depth, sizeof(Frame));
    chain->phases = arena_alloc(arena, (size_t)program->instruction_count, sizeof *chain->phases);
    chain->work = chain->work_watched = 0;
    chain->refusal = NULL;
    chain->carries_shots = chain->has_lost_count = false;
    chain_forget_links(chain);
    keys_clear(&chain->states, chain->layout.state_words);
    states_pack(&chain->layout, &chain->machine, keys_draft(&chain->states, chain->layout.state_words));
    keys_number(&chain->states, chain->layout.state_words);
    reserve_chances(chain);
}

static void clear_chances(Chain *chain) {
    size_t used = chain->states.count < chain->chance_capacity ? chain->states.count : chain->chance_capacity;
    memset(chain->chances, 0, used * sizeof(double));
    memset(chain->next_chances, 0, used * sizeof(double));
}

static void reserve_shots(Chain *chain, size_t known) {
    size_t capacity = chain->shot_capacity;
    chain->shots =
        memory_reserve(chain->shots, &chain->shot_capacity, chain->states.count, sizeof(ShotCounts));
    chain->next_shots = memory_reserve(chain->next_shots, &capacity, chain->states.count, sizeof(ShotCounts));
    for (size_t state = known; state < chain->states.count; state++)
        chain->shots[state] = chain->next_shots[state] = (ShotCounts){0};
}

void chain_start_fight(Chain *chain, double chance) {
    if (chain->carries_shots) reserve_shots(chain, 0);
    clear_chances(chain);
    chain->chances[0] = chance;
    chain->live[0] = 0;
    chain->live_count = 1;
}

void chain_end(Chain *chain) {
    chain_forget_links(chain);
    clear_chances(chain);
}

void chain_free(Chain *chain) {
    keys_free(&chain->states);
    keys_free(&chain->halfway_keys);
    keys_free(&chain->link_keys);
    void *blocks[] = {chain->tables.passing, chain->links,        chain->halfway, chain->edges,
                      chain->shots,          chain->next_shots,   chain->pending, chain->stack,
                      chain->chances,        chain->next_chances, chain->live};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) free(blocks[i]);
}

size_t chain_bytes(const Chain *chain) {
    return keys_bytes(&chain->states) + keys_bytes(&chain->halfway_keys) + chain->tables.bytes +
           chain->exit_count * sizeof(Exit) +
           chain->halfway_keys.count * (sizeof(Halfway) + sizeof(uint32_t)) +
           chain->edge_count * sizeof(Edge);
}

void chain_check_limits(Chain *chain) {
    if (chain->refusal) return;
    if (chain->states.count > MOST_STATES)
        chain->refusal = "it has more than 500,000 states";
    else if (chain_bytes(chain) > MOST_BYTES)
        chain->refusal = "its states need more than 192 MiB";
    else if (chain->work > chain->most_work)
        chain->refusal = "it has too many states for the rounds that it lasts";
    if (chain->refusal || chain->work - chain->work_watched < WORK_BETWEEN_LOOKS) return;
    chain->work_watched = chain->work;
    if (halt_is_due(chain->halt)) chain->refusal = EXACT_HALTED;
}

static uint32_t find_link(Chain *chain, const Machine *outer) {
    const Phase *phase = explore_phase(chain, outer->at);
    uint64_t *key = keys_draft(&chain->link_keys, 1 + phase->reads.count);
    key[0] = (uint64_t)outer->at;
    for (size_t i = 0; i < phase->reads.count; i++)
        key[1 + i] = (uint64_t)outer->values[phase->reads.operands[i]];
    size_t known = chain->link_keys.count;
    uint32_t link = keys_number(&chain->link_keys, 1 + phase->reads.count);
    if (link < known) return link;
    chain->links = memory_reserve(chain->links, &chain->link_capacity, known + 1, sizeof(Link));
    chain->links[link] = (Link){.phase = phase, .start = outer->at};
    return link;
}

static void reserve_exits(Chain *chain, Link *link) {
    if (link->exit_count >= chain->states.count) return;
    size_t old = link->exit_count;
    link->exit_count = chain->states.count + chain->states.count / 2;
    link->exits = memory_resize(link->exits, link->exit_count, sizeof *link->exits);
    memset(link->exits + old, 0, (link->exit_count - old) * sizeof *link->exits);
    chain->exit_count += link->exit_count - old;
    chain->work += link->exit_count - old;
}

static void explore_live_states(Chain *chain, uint32_t number, size_t first) {
    size_t known = chain->states.count;
    explore_enter_link(chain, number);
    const Exit *exits = chain->links[number].exits;
    for (const uint32_t *live = chain->live + first, *end = chain->live + chain->live_count; live < end;
         live++) {
        if (exits[*live].edge_end) continue;
        explore_state(chain, number, *live);
        if (chain->refusal) return;
    }
    reserve_chances(chain);
    if (chain->carries_shots) reserve_shots(chain, known);
}

void chain_push(Chain *chain, const Machine *outer) {
    uint32_t number = find_link(chain, outer);
    Link *link = &chain->links[number];
    reserve_exits(chain, link);
    if (chain->carries_shots) memset(chain->next_shots, 0, chain->states.count * sizeof(ShotCounts));
    /* After the first rounds all exits are known, so none is looked for until one is missed. */
    uint64_t edges = 0;
    size_t pushed = push_states(chain, link, 0, &edges);
    if (pushed < chain->live_count) {
        explore_live_states(chain, number, pushed);
        if (chain->refusal) return;
        push_states(chain, link, pushed, &edges);
    }
    push_halfway(chain, link, &edges);
    chain->work += 50 + chain->states.count + 2 * (chain->live_count + link->halfway_count) + edges;
    push_finish(chain);
    chain_check_limits(chain);
}

void chain_settle(Chain *chain, Accounts *accounts) {
    uint64_t most_work = chain->most_work;
    chain->most_work = UINT64_MAX;
    for (uint32_t link = 0; link < chain->link_keys.count; link++) {
        if (!chain->links[link].phase->has_events) continue;
        explore_enter_link(chain, link);
        explore_retrace(chain, link, accounts);
    }
    chain->most_work = most_work;
}
