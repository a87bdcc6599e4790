/* The scalar executor's control, and the answers to its pauses. */
#include "machine.h"

#include "../scalar.h"

size_t kt_machine_bytes(const Program *program) {
    return (size_t)(program->constant_count + program->register_count) * sizeof(kt_amount) +
           (size_t)program->depth * sizeof(Frame);
}

void kt_machine_init(Machine *machine, const Program *program, void *memory) {
    kt_amount *values = (kt_amount *)memory + program->constant_count;
    *machine = (Machine){.program = program, .values = values};
    machine->frames = (Frame *)(values + program->register_count);
    for (int32_t i = 0; i < program->constant_count; i++) values[-1 - i] = program->constants[i];
    kt_machine_start(machine);
}

void kt_machine_start(Machine *machine) {
    const Program *program = machine->program;
    for (int32_t i = 0; i < program->register_count; i++) machine->values[i] = program->registers[i].first;
    machine->at = program->start;
    machine->depth = 0;
    machine->path = 0;
    machine->has_ended = false;
    machine->rounds_to_next = 1;
}

bool kt_machine_side_stands(const Machine *machine, int side) {
    int32_t end = program_side_start(machine->program, side + 1);
    for (int32_t member = program_side_start(machine->program, side); member < end; member++)
        if (machine_stands(machine, member)) return true;
    return false;
}

int32_t kt_machine_condition(const Machine *machine, int32_t member) {
    const Fighter *fighter = &machine->program->fighters[member];
    return condition_at(fighter->combatant,
                        machine->values[fighter->left[fighter->combatant->condition_layer]]);
}

static kt_amount pick(const Instruction *instruction, const kt_amount *values) {
    const Operand *operands = instruction->operands;
    TargetChoice choice = {.member = -1, .countdown = values[operands[PICK_RANK]]};
    for (int32_t at = PICK_CANDIDATES; at < instruction->operand_count; at += 2)
        choice = step_consider_target(choice, (kt_targeting)instruction->jump, (at - PICK_CANDIDATES) / 2,
                                      values[operands[at]], values[operands[at + 1]]);
    return choice.member;
}

static void enter(Machine *machine, const Instruction *instruction) {
    machine->frames[machine->depth++] = (Frame){.from = machine->at - 1, .path = machine->path};
    machine->path = path_into(machine->path, instruction->site, instruction->opcode == DO_CALL);
}

/* Gives the instruction that opened the frame. */
static int32_t leave(Machine *machine) {
    const Frame *frame = &machine->frames[--machine->depth];
    machine->path = frame->path;
    return frame->from;
}

static void repeat(Machine *machine, const Instruction *instruction) {
    const Instruction *loop = &machine->program->instructions[instruction->jump];
    Frame *frame = &machine->frames[machine->depth - 1];
    if (++frame->repeats >= machine->values[loop->operands[0]]) {
        leave(machine);
        return;
    }
    machine->path = path_into(frame->path, loop->site, frame->repeats);
    machine->at = instruction->jump + 1;
}

static void note(Machine *machine, const Instruction *instruction) {
    const kt_event *noted = instruction->detail;
    machine->fired += noted->kind == KT_EVENT_SHOT && noted->member < machine->program->attacker_count;
    if (!machine->listener) return;
    kt_event event = *noted;
    event.amount = machine->values[instruction->operands[0]];
    machine->listener(machine->context, &event);
}

static Pause end_round(Machine *machine, kt_amount span) {
    bool is_last = machine->values[machine->program->round] + span > machine->program->max_rounds;
    machine->rounds_to_next = is_last ? 0 : (int32_t)span;
    return PAUSE_ROUND_END;
}

static Pause stay(Machine *machine, Pause pause) {
    machine->at--;
    return pause;
}

Pause kt_machine_run(Machine *machine) {
    const Instruction *instructions = machine->program->instructions;
    kt_amount *values = machine->values;
    while (!machine->has_ended && machine->rounds_to_next > 0) {
        if (machine->guard && !machine->guard(machine->context)) break;
        const Instruction *instruction = &instructions[machine->at++];
        const Operand *operands = instruction->operands;
        machine->steps++;
        switch (instruction->opcode) {
        case DO_SET: values[operands[0]] = values[operands[1]]; break;
        case DO_FORGET: values[operands[0]] = machine->program->registers[operands[0]].first; break;
        case DO_IF:
            if (!values[operands[0]]) machine->at = instruction->jump + 1;
            break;
        case DO_IF_EQUAL:
            if (values[operands[0]] != values[operands[1]]) machine->at = instruction->jump + 1;
            break;
        case DO_END: break;
        case DO_LOOP:
            if (values[operands[0]] > 0)
                enter(machine, instruction);
            else
                machine->at = instruction->jump + 1;
            break;
        case DO_WHILE:
            if (values[operands[0]]) break;
            leave(machine);
            machine->at = instruction->jump + 1;
            break;
        case DO_REPEAT: repeat(machine, instruction); break;
        case DO_CALL:
            enter(machine, instruction);
            machine->at = instruction->jump;
            break;
        case DO_RETURN:
            if (machine->depth == 0) return stay(machine, PAUSE_OVER);
            machine->at = leave(machine) + 1;
            break;
        case DO_PHASE:
            if (machine->pauses_at_phases) return PAUSE_PHASE;
            break;
        case DO_PHASE_END:
            if (machine->pauses_at_phases) return PAUSE_PHASE_END;
            break;
        case DO_ROLL:
        case DO_DICE: return stay(machine, PAUSE_ROLL);
        case DO_TOSS:
        case DO_SHARE:
        case DO_DRAW: return stay(machine, PAUSE_DRAW);
        case DO_ASK: return stay(machine, PAUSE_ASK);
        case DO_PICK: values[operands[PICK_CHOICE]] = pick(instruction, values); break;
        case DO_CONDITION: values[operands[0]] = kt_machine_condition(machine, instruction->jump); break;
        case DO_HIT:
        case DO_LAYERS:
        case DO_HIT_END:
        case DO_REGENERATE:
        case DO_RECHARGE: kt_machine_change_pools(machine, instruction); break;
        case DO_NOTE: note(machine, instruction); break;
        case DO_JUDGE:
            machine->has_ended = !kt_machine_side_stands(machine, KT_DEFENDER) ||
                                 !kt_machine_side_stands(machine, KT_ATTACKER);
            break;
        case DO_ROUND_END: return end_round(machine, values[operands[0]]);
        default: kt_machine_calculate(instruction, values); break;
        }
    }
    return PAUSE_OVER;
}

static inline RollRequest request_of(const Machine *machine) {
    const Instruction *instruction = machine_instruction(machine);
    const Roll *roll = instruction->detail;
    bool is_dice = instruction->opcode == DO_DICE;
    return (RollRequest){.roll = roll,
                         .odds = &roll->cases[machine_operand(machine, ROLL_CASE)],
                         .branch = is_dice ? (int32_t)machine_operand(machine, ROLL_VALUE) : -1,
                         .wants_dice = is_dice || !roll->is_split};
}

RollRequest kt_machine_request(const Machine *machine) { return request_of(machine); }

static void tell_roll(const Machine *machine, const Branch *branch, kt_amount value) {
    RollRequest request = request_of(machine);
    kt_event event = {.member = -1, .target = -1, .deed = -1, .subject = -1, .chance = branch->chance};
    if (request.branch < 0 && branch->outcome) {
        event.kind = KT_EVENT_OUTCOME;
        event.name = branch->outcome;
        if (branch->outcome_chance > 0) event.chance = branch->outcome_chance;
        machine_tell(machine, event);
    }
    if (!request.wants_dice || !(branch->dice || request.roll->formula)) return;
    event.kind = KT_EVENT_DICE;
    event.name = request.roll->formula;
    event.dice = branch->dice;
    event.amount = branch->dice ? value - branch->value : value;
    machine_tell(machine, event);
}

void kt_machine_roll(Machine *machine, int32_t branch, kt_amount dice_total) {
    RollRequest request = request_of(machine);
    const Operand *operands = machine_instruction(machine)->operands;
    const Branch *taken = &request.odds->branches[branch];
    machine->values[operands[ROLL_TAG]] = taken->tag;
    machine->values[operands[ROLL_FLAT]] = taken->flat;
    machine->values[operands[ROLL_VALUE]] = request.wants_dice ? taken->value + dice_total : branch;
    if (machine->listener) tell_roll(machine, taken, taken->value + dice_total);
    machine->at++;
}

void kt_machine_give(Machine *machine, kt_amount value) {
    machine->values[machine_instruction(machine)->operands[0]] = value;
    machine->at++;
}

void kt_machine_choose(Machine *machine, int32_t action, int32_t target) {
    machine->values[machine_instruction(machine)->operands[1]] = target;
    kt_machine_give(machine, action);
}

kt_amount kt_machine_drawn(const Machine *machine, uint32_t word) {
    int32_t operand_count = machine_instruction(machine)->operand_count;
    kt_amount drawn = (kt_amount)((WideAmount)machine_operand(machine, DRAW_AMONG) * word >> 32), reached = 0;
    for (int cut = DRAW_CUTS; cut < operand_count; cut++) reached += machine_operand(machine, cut) <= drawn;
    return operand_count > DRAW_CUTS ? reached : drawn;
}
