/* Runs a phase from one state, once for every way that its next roll can go. */
#include "engine/exact/chain.h"

#include <stdlib.h>
#include <string.h>

/* Finding an edge and retracing it costs about this many pushes, and so many more for each of these. */
enum { WORK_PER_WAY = 30, WORK_PER_STEP = 4, WORK_PER_FIELD = 2 };

static bool only_addresses(const Instruction *instruction, int32_t position) {
    if (instruction->opcode == DO_DRAW) return position == DRAW_INDEX;
    return (instruction->opcode == DO_ROLL || instruction->opcode == DO_DICE) && position == ROLL_INDEX;
}

/* `is_seen` has a flag for each register, and then for each instruction. */
static void survey_routine(Chain *chain, Phase *phase, int32_t at, bool *is_seen) {
    const Program *program = chain->program;
    for (;; at++) {
        const Instruction *instruction = &program->instructions[at];
        if (instruction->opcode == DO_RETURN || instruction->opcode == DO_PHASE_END) return;
        chain->work += 2;
        phase->has_events |= instruction->opcode == DO_HIT || instruction->opcode == DO_NOTE;
        for (int32_t i = 0; i < instruction->operand_count; i++) {
            Operand operand = instruction->operands[i];
            if (operand <= NOWHERE || program->registers[operand].kind != REGISTER_SHARED) continue;
            if (is_seen[operand] || only_addresses(instruction, i)) continue;
            is_seen[operand] = true;
            phase->reads.operands[phase->reads.count++] = operand;
        }
        if (instruction->opcode != DO_CALL || is_seen[program->register_count + instruction->jump]) continue;
        is_seen[program->register_count + instruction->jump] = true;
        survey_routine(chain, phase, instruction->jump, is_seen);
    }
}

const Phase *explore_phase(Chain *chain, int32_t start) {
    if (chain->phases[start]) return chain->phases[start];
    const Program *program = chain->program;
    Phase *phase = arena_alloc(chain->arena, 1, sizeof *phase);
    Operand *reads = phase->reads.operands = memory_zeroed((size_t)program->register_count, sizeof *reads);
    bool *is_seen = memory_zeroed((size_t)program->register_count + (size_t)program->instruction_count, 1);
    survey_routine(chain, phase, start, is_seen);
    phase->reads.operands = arena_copy(chain->arena, reads, phase->reads.count + 1, sizeof *reads);
    free(is_seen);
    free(reads);
    return chain->phases[start] = phase;
}

void explore_enter_link(Chain *chain, uint32_t link) {
    const OperandList *reads = &chain->links[link].phase->reads;
    const uint64_t *key = keys_at(&chain->link_keys, link) + 1;
    for (size_t i = 0; i < reads->count; i++) chain->machine.values[reads->operands[i]] = (kt_amount)key[i];
}

static void append_edge(Chain *chain, Edge edge) {
    if (chain->edge_count >= chain->edge_capacity)
        chain->edges =
            memory_reserve(chain->edges, &chain->edge_capacity, chain->edge_count + 1, sizeof edge);
    chain->edges[chain->edge_count++] = edge;
}

static Edge edge_to(Chain *chain, uint32_t to, double chance) {
    const Machine *machine = &chain->machine;
    chain->has_lost_count |= (machine->fired | machine->landed) > UINT16_MAX;
    return (Edge){to, {(uint16_t)machine->fired, (uint16_t)machine->landed}, chance};
}

static bool joins(Edge *last, Edge edge) {
    if (last->to != edge.to || last->shots.fired != edge.shots.fired ||
        last->shots.landed != edge.shots.landed)
        return false;
    last->chance += edge.chance;
    return true;
}

/* One run from a state or a halfway state: it finds edges, or with `accounts` enters their events. */
typedef struct {
    Chain *chain;
    uint32_t link, first_edge;
    Accounts *accounts;
} Walk;

static void arrive_at_state(const Walk *walk, double chance) {
    Chain *chain = walk->chain;
    states_pack(&chain->layout, &chain->machine, keys_draft(&chain->states, chain->layout.state_words));
    Edge edge = edge_to(chain, keys_number(&chain->states, chain->layout.state_words), chance);
    if (chain->edge_count == walk->first_edge || !joins(&chain->edges[chain->edge_count - 1], edge))
        append_edge(chain, edge);
}

static void arrive_halfway(const Walk *walk, double chance) {
    Chain *chain = walk->chain;
    uint64_t *key = keys_draft(&chain->halfway_keys, 1 + states_halfway_words(&chain->layout));
    key[0] = walk->link;
    size_t known = chain->halfway_keys.count;
    uint32_t to =
        keys_number(&chain->halfway_keys, 1 + states_pack_halfway(&chain->layout, &chain->machine, key + 1));
    if (to == known) {
        chain->halfway = memory_reserve(chain->halfway, &chain->halfway_capacity, known + 1, sizeof(Halfway));
        chain->halfway[to] = (Halfway){0};
    }
    Edge edge = edge_to(chain, to, chance);
    if (chain->pending_count > 0 && joins(&chain->pending[chain->pending_count - 1], edge)) return;
    if (chain->pending_count == chain->pending_capacity)
        chain->pending =
            memory_reserve(chain->pending, &chain->pending_capacity, chain->pending_count + 1, sizeof(Edge));
    chain->pending[chain->pending_count++] = edge;
}

static Pause run(Machine *machine) {
    Pause pause = kt_machine_run(machine);
    for (; pause == PAUSE_ASK; pause = kt_machine_run(machine)) kt_machine_choose(machine, -1, -1);
    return pause;
}

static bool waits_for_luck(Pause pause) { return pause == PAUSE_ROLL || pause == PAUSE_DRAW; }

static Ways ways_within_limits(Chain *chain, Pause pause) {
    chain->tables.work = chain->work;
    chain->tables.most_work = chain->most_work;
    Ways ways = ways_of(&chain->tables, &chain->machine, pause);
    chain->work = chain->tables.work;
    if (ways.count == 0) chain->refusal = "its dice have too many different rolls";
    return ways;
}

static void branch(const Walk *walk, double chance) {
    Chain *chain = walk->chain;
    Machine *machine = &chain->machine;
    if (walk->accounts) walk->accounts->weight = chance;
    machine->fired = machine->landed = 0;
    Pause pause = run(machine);
    if (!waits_for_luck(pause)) {
        if (!walk->accounts) arrive_at_state(walk, chance);
        return;
    }
    Ways ways = ways_within_limits(chain, pause);
    size_t value_bytes = (size_t)chain->program->register_count * sizeof(kt_amount);
    const int32_t at = machine->at, depth = machine->depth;
    const uint32_t fired = machine->fired, landed = machine->landed;
    kt_listener *listener = machine->listener;
    memcpy(chain->saved, machine->values, value_bytes);
    for (int32_t i = 0; i < depth; i++) chain->saved_frames[i] = machine->frames[i];
    for (size_t way = 0; way < ways.count && !chain->refusal; way++) {
        if (way > 0) {
            memcpy(machine->values, chain->saved, value_bytes);
            for (int32_t i = 0; i < depth; i++) machine->frames[i] = chain->saved_frames[i];
            machine->at = at;
            machine->depth = depth;
            machine->has_ended = false;
            machine->fired = fired;
            machine->landed = landed;
        }
        if (walk->accounts) walk->accounts->weight = chance * ways.ways[way].chance;
        machine->listener = NULL; /* a roll's own events only tell the story */
        ways_take(machine, pause, &ways.ways[way]);
        machine->listener = listener;
        bool is_halfway = waits_for_luck(run(machine));
        if (walk->accounts) continue;
        (is_halfway ? arrive_halfway : arrive_at_state)(walk, ways.ways[way].chance);
        chain->work += WORK_PER_WAY + WORK_PER_FIELD * chain->layout.field_count;
        if (way % 1024 == 1023) chain_check_limits(chain);
    }
}

static Exit find_edges(Chain *chain, uint32_t link) {
    Exit exit = {.first_edge = (uint32_t)chain->edge_count};
    chain->pending_count = 0;
    chain->machine.steps = chain->layout.work = 0;
    branch(&(Walk){chain, link, exit.first_edge, NULL}, 1);
    exit.halfway_edge = (uint32_t)chain->edge_count;
    for (size_t i = 0; i < chain->pending_count; i++) append_edge(chain, chain->pending[i]);
    exit.edge_end = (uint32_t)chain->edge_count;
    chain->work += WORK_PER_WAY + WORK_PER_STEP * chain->machine.steps + chain->layout.work;
    chain_check_limits(chain);
    return exit;
}

static void stand_at_state(Chain *chain, const Link *link, uint32_t state) {
    chain_machine_at(chain, state);
    chain->machine.at = link->start;
}

static void stand_halfway(Chain *chain, uint32_t halfway) {
    states_unpack_halfway(&chain->layout, keys_at(&chain->halfway_keys, halfway) + 1, &chain->machine);
}

enum { IS_EXPLORED = 1U << 30 };

static void stack_unexplored(Chain *chain, const Exit *exit, size_t *height) {
    chain->stack = memory_reserve(chain->stack, &chain->stack_capacity,
                                  *height + exit->edge_end - exit->halfway_edge + 1, sizeof *chain->stack);
    for (uint32_t edge = exit->halfway_edge; edge < exit->edge_end; edge++)
        if (!chain->halfway[chain->edges[edge].to].exit.edge_end)
            chain->stack[(*height)++] = chain->edges[edge].to;
}

/* Depth first, so that each halfway state is listed after all that it leads to. */
void explore_state(Chain *chain, uint32_t number, uint32_t state) {
    Link *link = &chain->links[number];
    stand_at_state(chain, link, state);
    Exit exit = link->exits[state] = find_edges(chain, number);
    size_t height = 0;
    if (exit.halfway_edge < exit.edge_end) stack_unexplored(chain, &exit, &height);
    while (height > 0 && !chain->refusal) {
        uint32_t top = chain->stack[--height];
        if (top & IS_EXPLORED) {
            link->halfway =
                memory_reserve(link->halfway, &link->halfway_capacity, link->halfway_count + 1, sizeof top);
            link->halfway[link->halfway_count++] = top - IS_EXPLORED;
        } else if (!chain->halfway[top].exit.edge_end) {
            chain->stack[height++] = top | IS_EXPLORED;
            stand_halfway(chain, top);
            exit = find_edges(chain, number);
            chain->halfway[top].exit = exit;
            stack_unexplored(chain, &exit, &height);
        }
    }
}

void explore_retrace(Chain *chain, uint32_t number, Accounts *accounts) {
    const Link *link = &chain->links[number];
    const Walk walk = {chain, number, 0, accounts};
    chain->machine.listener = accounts_listen;
    chain->machine.context = accounts;
    for (uint32_t state = 0; state < link->exit_count; state++) {
        if (link->exits[state].visits == 0) continue;
        stand_at_state(chain, link, state);
        branch(&walk, link->exits[state].visits);
    }
    for (size_t i = 0; i < link->halfway_count; i++) {
        stand_halfway(chain, link->halfway[i]);
        branch(&walk, chain->halfway[link->halfway[i]].exit.visits);
    }
    chain->machine.listener = NULL;
}
