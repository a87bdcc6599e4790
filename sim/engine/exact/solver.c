/* Follows the program's shared steps once, and pushes all probability through each phase that they reach. */
#include "engine/exact.h"

#include "engine/exact/chain.h"

#include <stdlib.h>
#include <string.h>

/* A few seconds' worth. It is counted, not timed, so that the verdict is the same on every machine. */
static const uint64_t MOST_WORK = 1500000000;

/* A sampled shot costs about a third of a push, and a sampled cell at least this many. */
enum { SHOTS_PER_WORK = 3, LEAST_SAMPLING_WORK = 10000 };

/* Links that no later round may use again are let go once they take this much. */
enum { MOST_BYTES_OF_PASSING_LINKS = 64 << 20 };

/* Once the fights still going are this small a share of those that ended, they are left out. */
static const double NEGLIGIBLE_SHARE = 1e-12;

/* The shots of so few survivals cannot be seen among those of the fights that end. */
static const double NEGLIGIBLE_SURVIVAL = 1e-10;

struct ExactSolver {
    const TallyLayout *layout;
    Chain chain;
    Arena arena;
    const Cell *cell;
    uint64_t rival_trials;
    Accounts accounts;
    Machine outer;        /* runs what lies between phases */
    double *stance;       /* for the moment, and then of the fights that have ended */
    double rounds_fought; /* by a trial, on average */
    double left_going_on; /* at max_rounds */
};

ExactSolver *exact_create(const TallyLayout *layout) {
    ExactSolver *solver = memory_zeroed(1, sizeof *solver);
    solver->layout = layout;
    return solver;
}

void exact_free(ExactSolver *solver) {
    if (!solver) return;
    chain_free(&solver->chain);
    arena_free(&solver->arena);
    free(solver);
}

void exact_set_halt(ExactSolver *solver, Halt halt) { solver->chain.halt = halt; }

/* What sampling would have cost up to here, and a few rounds more, as the work that the solver may spend. */
static uint64_t work_allowed(const ExactSolver *solver, double going_on) {
    double shots = (solver->rounds_fought + 4 * going_on) * (double)solver->cell->program->shots_per_round;
    double work = LEAST_SAMPLING_WORK + (double)solver->rival_trials * shots / SHOTS_PER_WORK;
    if (solver->chain.carries_shots) return UINT64_MAX;
    return solver->rival_trials == 0 || work > (double)MOST_WORK ? MOST_WORK : (uint64_t)work;
}

/* One way that the coin of initiative can fall, as far as it has been followed. */
typedef struct {
    double going_on, ended;
    size_t links_before; /* as the round began */
} Progress;

static void enter_ending(ExactSolver *solver, const Machine *machine, double chance, int32_t round) {
    solver->accounts.weight = chance;
    accounts_add_endings(&solver->accounts, machine_ending(machine), round);
    accounts_add_members(&solver->accounts, machine);
    if (solver->layout->stance_size > 0)
        stance_add(solver->layout, machine, chance, solver->stance + solver->layout->stance_size);
}

static void close_ended_fights(ExactSolver *solver, Progress *progress, int32_t round) {
    Chain *chain = &solver->chain;
    const Keys states = chain->states;
    double *chances = chain->chances, going_on = 0;
    uint32_t *kept = chain->live;
    for (const uint32_t *live = kept, *end = live + chain->live_count; live < end; live++) {
        uint32_t state = *live;
        if (!states_has_ended(&states.words[state * states.width])) {
            going_on += chances[state];
            *kept++ = state;
            continue;
        }
        if (chain->carries_shots)
            accounts_add_shots(&solver->accounts, chances[state], chain->shots[state]);
        else
            enter_ending(solver, chain_machine_at(chain, state), chances[state], round);
        progress->ended += chances[state];
        chances[state] = 0;
        chain->work += 20 + 4 * chain->layout.state_fields;
    }
    chain->live_count = (size_t)(kept - chain->live);
    progress->going_on = going_on;
}

static void record_stance(ExactSolver *solver, int32_t round, int32_t next) {
    Chain *chain = &solver->chain;
    size_t size = solver->layout->stance_size;
    memcpy(solver->stance, solver->stance + size, size * sizeof *solver->stance);
    for (size_t i = 0; i < chain->live_count; i++)
        stance_add(solver->layout, chain_machine_at(chain, chain->live[i]), chain->chances[chain->live[i]],
                   solver->stance);
    chain->work += chain->live_count * (10 + chain->layout.state_fields);
    accounts_record_stance(&solver->accounts, round, next, solver->stance);
}

static void close_survivals(ExactSolver *solver, double going_on) {
    Chain *chain = &solver->chain;
    solver->left_going_on += going_on;
    for (size_t i = 0; i < chain->live_count; i++) {
        solver->accounts.weight = chain->chances[chain->live[i]];
        accounts_add_members(&solver->accounts, chain_machine_at(chain, chain->live[i]));
    }
}

/* Gives whether another round follows. */
static bool end_round(ExactSolver *solver, Progress *progress) {
    Chain *chain = &solver->chain;
    int32_t round = (int32_t)solver->outer.values[chain->program->round];
    int32_t span = solver->outer.rounds_to_next;
    close_ended_fights(solver, progress, round);
    bool is_settled = progress->going_on <= NEGLIGIBLE_SHARE * progress->ended;
    int32_t next = is_settled || span == 0 ? 0 : round + span;
    bool is_first_pass = !chain->carries_shots;
    if (is_first_pass && tally_watches(solver->layout, round, next)) record_stance(solver, round, next);
    if (is_first_pass && next == 0 && !is_settled) close_survivals(solver, progress->going_on);
    if (chain->link_keys.count > progress->links_before && chain_bytes(chain) > MOST_BYTES_OF_PASSING_LINKS) {
        if (is_first_pass) chain_settle(chain, &solver->accounts);
        chain_forget_links(chain);
    }
    progress->links_before = chain->link_keys.count;
    solver->rounds_fought += progress->going_on;
    chain->most_work = work_allowed(solver, progress->going_on);
    return next > 0;
}

static void fight(ExactSolver *solver, int first_side, double chance) {
    Chain *chain = &solver->chain;
    Machine *outer = &solver->outer;
    Progress progress = {.going_on = chance};
    memset(solver->stance, 0, 2 * solver->layout->stance_size * sizeof *solver->stance);
    solver->rounds_fought += chance;
    chain->most_work = work_allowed(solver, 1);
    chain_start_fight(chain, chance);
    kt_machine_start(outer);
    for (bool goes_on = true; goes_on && !chain->refusal;) {
        Pause pause = kt_machine_run(outer);
        if (pause == PAUSE_DRAW) {
            kt_machine_give(outer, first_side);
        } else if (pause == PAUSE_PHASE) {
            chain_push(chain, outer);
            outer->at = chain->program->instructions[outer->at - 1].jump + 1;
        } else {
            goes_on = end_round(solver, &progress);
        }
    }
}

static void fight_both_ways(ExactSolver *solver) {
    int tosses = program_tosses_coin(solver->cell->program) ? 2 : 1;
    for (int side = 0; side < tosses && !solver->chain.refusal; side++) fight(solver, side, 1.0 / tosses);
}

/* Shots are wanted only of fights that end. Where some do not, a second pass carries them along. */
static void count_shots(ExactSolver *solver, double ended) {
    if (solver->left_going_on <= NEGLIGIBLE_SURVIVAL * ended) {
        accounts_add_shots(&solver->accounts, ended, solver->accounts.shots);
    } else if (ended > 0 && !solver->chain.has_lost_count) {
        solver->chain.carries_shots = true;
        fight_both_ways(solver);
    }
}

static void finish_tally(ExactSolver *solver) {
    /* Rounding, and the fights that were left out as negligible, must not make a certain end look uncertain.
     */
    double *ended = solver->accounts.tally->expected + solver->layout->ended;
    double all = ended[ENDED_WIN] + ended[ENDED_LOSS] + ended[ENDED_DRAW];
    for (int kind = 0; kind < ENDED_KINDS && (solver->left_going_on == 0 || all > 1); kind++)
        ended[kind] /= all;
    chain_settle(&solver->chain, &solver->accounts);
    count_shots(solver, all);
    solver->accounts.weight = 1;
    accounts_count_trials(&solver->accounts, 1);
    tally_note_cell(solver->accounts.tally, solver->cell);
}

const char *exact_solve(ExactSolver *solver, const Cell *cell, uint64_t rival_trials, Tally *tally) {
    const Program *program = cell->program;
    Chain *chain = &solver->chain;
    arena_reset(&solver->arena);
    tally_make_exact(tally, solver->layout);
    solver->cell = cell;
    solver->rival_trials = rival_trials;
    solver->accounts = accounts_open(solver->layout, program, tally);
    solver->stance = arena_alloc(&solver->arena, 2 * solver->layout->stance_size + 1, sizeof *solver->stance);
    solver->rounds_fought = solver->left_going_on = 0;
    kt_machine_init(&solver->outer, program, arena_alloc(&solver->arena, kt_machine_bytes(program), 1));
    solver->outer.pauses_at_phases = true;
    chain_begin(chain, program, &solver->arena);
    fight_both_ways(solver);
    if (!chain->refusal) finish_tally(solver);
    if (chain->refusal) tally_clear(tally, solver->layout);
    chain_end(chain);
    if (chain->refusal == EXACT_HALTED) return EXACT_HALTED;
    bool was_outrun = chain->work > chain->most_work && chain->most_work < MOST_WORK;
    return chain->refusal && was_outrun ? "sampling it is cheaper" : chain->refusal;
}
