/* A game's fight: starting it, stepping it, choosing for its members, and reading it. */
#include "library.h"

#include <stdlib.h>
#include <string.h>

/* More than a round of 32 a side, all with 1,000 shots that strike every foe. */
static const uint64_t MOST_STEPS = UINT64_C(1) << 32;

static bool guard(void *context) {
    const kt_fight *fight = context;
    return fight->machine.steps < fight->most_steps && kt_machine_may_go_on(&fight->machine);
}

static void pass_on(void *context, const kt_event *event) {
    const kt_fight *fight = context;
    if (fight->listener) fight->listener(fight->context, event);
}

kt_fight *kt_fight_create(const kt_program *program) {
    size_t machine_bytes = kt_machine_bytes(program);
    size_t state_bytes = machine_bytes + (size_t)program->fighter_count * sizeof(bool);
    size_t state_words = state_bytes / sizeof(kt_amount) + 1;
    kt_fight *fight = calloc(1, sizeof *fight + state_words * sizeof(kt_amount) + machine_bytes);
    if (!fight) return NULL;
    kt_machine_init(&fight->machine, program, fight->memory);
    fight->machine.guard = guard;
    fight->machine.context = fight;
    fight->is_controlled = (bool *)((char *)fight->memory + machine_bytes);
    fight->spare_memory = fight->memory + state_words;
    fight->tables = loaded_program(program)->tables;
    fight->most_steps = MOST_STEPS;
    return fight;
}

void kt_fight_free(kt_fight *fight) { free(fight); }

void kt_fight_start(kt_fight *fight) {
    kt_machine_start(&fight->machine);
    fight->course = (Course){0};
}

const char *kt_fight_start_seeded(kt_fight *fight, uint64_t seed, uint64_t trial) {
    if (trial >= TRIAL_COUNT) return "a trial's number must be below 2^48";
    kt_machine_start(&fight->machine);
    fight->course = (Course){.is_seeded = true, .seed = seed, .trial = trial};
    return NULL;
}

void kt_fight_listen(kt_fight *fight, kt_listener *listener, void *context) {
    fight->listener = listener;
    fight->context = context;
    fight->machine.listener = listener ? pass_on : NULL;
}

static const Fighter *fighter_of(const kt_fight *fight, int32_t member) {
    const Program *program = fight->machine.program;
    return is_index(member, program->fighter_count) ? &program->fighters[member] : NULL;
}

const char *kt_fight_control(kt_fight *fight, int32_t member, bool is_controlled) {
    if (!fighter_of(fight, member)) return "there is no such member";
    fight->is_controlled[member] = is_controlled;
    return NULL;
}

/* A fixed script comes to every member's turn, even when it or all its foes are out. */
static bool settle_choice(kt_fight *fight) {
    Machine *machine = &fight->machine;
    int32_t member = ((const Question *)machine_instruction(machine)->detail)->member;
    if (fight->is_controlled[member] && machine_stands(machine, member) &&
        kt_machine_side_stands(machine, !fighter_of(fight, member)->side))
        return false;
    kt_machine_choose(machine, -1, -1);
    return true;
}

static bool waits_for_choice(const kt_fight *fight) {
    return fight->course.is_waiting && machine_instruction(&fight->machine)->opcode == DO_ASK;
}

kt_pause kt_fight_step(kt_fight *fight) {
    Course *course = &fight->course;
    fight->machine.steps = 0;
    while (!course->is_broken && !course->is_waiting) {
        Pause pause = kt_machine_run(&fight->machine);
        if (pause == PAUSE_ROUND_END) return KT_ROUND_ENDED;
        if (pause == PAUSE_OVER && kt_fight_result(fight) != KT_UNDECIDED) return KT_FIGHT_OVER;
        if (pause == PAUSE_OVER)
            course->is_broken = true;
        else
            course->is_waiting = !(pause == PAUSE_ASK ? settle_choice(fight) : kt_rolls_settle(fight));
    }
    if (course->is_broken) return KT_FIGHT_BROKEN;
    return waits_for_choice(fight) ? KT_WANTS_CHOICE : KT_WANTS_ROLL;
}

static int32_t roller_at(const Program *program, const RollAddress *address) {
    int32_t member = program_side_start(program, address->side) + address->member;
    return member < program_side_start(program, address->side + 1) ? member : -1;
}

kt_question kt_fight_question(const kt_fight *fight) {
    if (!fight->course.is_waiting) return (kt_question){.member = -1};
    const Program *program = fight->machine.program;
    const Instruction *instruction = machine_instruction(&fight->machine);
    const Question *question = instruction->detail;
    switch (opcode_info(instruction->opcode).detail) {
    case DETAIL_QUESTION:
        return (kt_question){
            .member = question->member, .action_count = question->action_count, .actions = question->actions};
    case DETAIL_ROLL:
        return (kt_question){.member = roller_at(program, &((const Roll *)instruction->detail)->address)};
    case DETAIL_ADDRESS: return (kt_question){.member = roller_at(program, instruction->detail)};
    default: return (kt_question){.member = -1};
    }
}

/* A choice, tried on a copy of the machine until its ability proves ready or not. */
typedef struct {
    Machine machine;
    uint64_t most_steps;
    bool is_settled;
    const char *hindrance;
} Rehearsal;

static bool guard_rehearsal(void *context) {
    const Rehearsal *rehearsal = context;
    return !rehearsal->is_settled && rehearsal->machine.steps < rehearsal->most_steps &&
           kt_machine_may_go_on(&rehearsal->machine);
}

static void watch_rehearsal(void *context, const kt_event *event) {
    static const char *const HINDRANCES[] = {[KT_NO_USE_LEFT] = "that ability has no use left",
                                             [KT_COOLING_DOWN] = "that ability is cooling down",
                                             [KT_CONDITION_FAILS] = "that ability's condition does not hold",
                                             [KT_CANNOT_PAY] = "that ability costs more than is left",
                                             [KT_NO_TARGET] = "that ability has no target"};
    Rehearsal *rehearsal = context;
    if (rehearsal->is_settled || event->kind == KT_EVENT_READ || event->kind == KT_EVENT_RUNS_SHORT) return;
    rehearsal->is_settled = true;
    if (event->kind == KT_EVENT_NOT_READY && is_within(event->subject, KT_NO_USE_LEFT, KT_NO_TARGET))
        rehearsal->hindrance = HINDRANCES[event->subject];
}

/* NULL too where a roll comes first, since a refusal would let the game roll until it liked the dice. */
static const char *find_hindrance(const kt_fight *fight, int32_t action, int32_t target) {
    const Program *program = fight->machine.program;
    Rehearsal rehearsal = {.machine = fight->machine, .most_steps = fight->most_steps};
    Machine *machine = &rehearsal.machine;
    memcpy(fight->spare_memory, fight->memory, kt_machine_bytes(program));
    machine->values = fight->spare_memory + program->constant_count;
    machine->frames = (Frame *)(machine->values + program->register_count);
    machine->steps = 0;
    machine->guard = guard_rehearsal;
    machine->listener = watch_rehearsal;
    machine->context = &rehearsal;
    kt_machine_choose(machine, action, target);
    kt_machine_run(machine);
    return rehearsal.hindrance;
}

const char *kt_fight_choose(kt_fight *fight, int32_t action, int32_t target) {
    if (!waits_for_choice(fight)) return "the fight is not waiting for a choice";
    if (!is_within(action, -1, kt_fight_question(fight).action_count - 1))
        return "the member has no such action";
    if (target != -1 && !fighter_of(fight, target)) return "the target is not a member";
    const char *hindrance = action < 0 ? NULL : find_hindrance(fight, action, target);
    if (hindrance) return hindrance;
    kt_machine_choose(&fight->machine, action, target);
    fight->course.is_waiting = false;
    return NULL;
}

kt_result kt_fight_result(const kt_fight *fight) {
    const Machine *machine = &fight->machine;
    if (!machine->has_ended) return machine->rounds_to_next > 0 ? KT_UNDECIDED : KT_OUT_OF_ROUNDS;
    if (kt_machine_side_stands(machine, KT_ATTACKER)) return KT_WON;
    return kt_machine_side_stands(machine, KT_DEFENDER) ? KT_LOST : KT_DRAWN;
}

static kt_amount value_of(const kt_fight *fight, Operand operand) {
    return operand == NOWHERE ? 0 : fight->machine.values[operand];
}

bool kt_fight_ends_in_knockout(const kt_fight *fight) {
    return fight->machine.has_ended && value_of(fight, fight->machine.program->knockout);
}

int32_t kt_fight_round(const kt_fight *fight) {
    return (int32_t)value_of(fight, fight->machine.program->round);
}

bool kt_fight_stands(const kt_fight *fight, int32_t member) {
    return fighter_of(fight, member) && machine_stands(&fight->machine, member);
}

kt_amount kt_fight_left(const kt_fight *fight, int32_t member, int32_t layer) {
    const Fighter *fighter = fighter_of(fight, member);
    return fighter && is_index(layer, fighter->combatant->layer_count) ? value_of(fight, fighter->left[layer])
                                                                       : 0;
}

int32_t kt_fight_condition(const kt_fight *fight, int32_t member) {
    const Fighter *fighter = fighter_of(fight, member);
    return fighter && fighter->combatant->condition_count > 1 ? kt_machine_condition(&fight->machine, member)
                                                              : 0;
}

int64_t kt_fight_counter(const kt_fight *fight, int32_t member, int32_t counter) {
    const Fighter *fighter = fighter_of(fight, member);
    if (!fighter || !is_index(counter, fight->machine.program->counters.count)) return 0;
    return value_of(fight, fighter_counter(fighter, counter));
}

int64_t kt_fight_stacks(const kt_fight *fight, int32_t member, int32_t status) {
    const Fighter *fighter = fighter_of(fight, member);
    if (!fighter || !is_index(status, fight->machine.program->statuses.count)) return 0;
    return value_of(fight, fighter_stacks(fighter, status));
}
