/* Statuses as registers: applying one, counting it down, and losing it. */
#include "model/bounds.h"
#include "model/script/scene.h"

static int status_count(const Writer *writer) { return (int)writer->script->rules->status_names.count; }

static bool may_bear(const Writer *writer, int32_t member, int status) {
    return writer->script->players[member].stacks[status] != NOWHERE;
}

/* A status's own formulas belong to its bearer. */
static Scene scene_of_bearer(const Scene *scene, int32_t bearer, int status) {
    Scene own = scene_of(bearer, scene->turn_of, scene->depth);
    own.site = site_number(site_name(scene->site, "status"), (uint64_t)applied_by(status, bearer));
    scene_keep_replaced(&own, scene);
    own.fits_everything = true;
    return own;
}

int32_t sole_applier(Writer *writer, int32_t bearer, int status) {
    int32_t sole = NOBODY;
    for (int32_t member = 0; member < writer->program->fighter_count; member++) {
        if (!fact(writer, FACT_APPLIED_BY, bearer, applied_by(status, member))) continue;
        if (sole != NOBODY) return NOBODY;
        sole = member;
    }
    return sole;
}

static bool has_triggers(const Writer *writer, int status) {
    const FightRules *rules = writer->script->rules;
    for (size_t i = 0; i < rules->trigger_count; i++)
        if (rules->triggers[i].status == status) return true;
    return false;
}

static void note_applier(Writer *writer, int32_t applier, int32_t bearer, int status) {
    if (!has_triggers(writer, status)) return;
    bool is_known = fact(writer, FACT_APPLIED_BY, bearer, applied_by(status, applier));
    fact_needs(writer, FACT_APPLIED_BY, bearer, applied_by(status, applier), 1);
    if (is_known && sole_applier(writer, bearer, status) == NOBODY)
        keep_value(writer, KEPT_APPLIER, bearer, status, code_constant(writer->code, applier));
}

/* One that lasts the whole wave holds one turn more than any other can, and is never counted down. */
static void set_turns(Writer *writer, const Scene *scene, int32_t bearer, int status, Operand turns) {
    Assembler *code = writer->code;
    Operand left = kept(writer, KEPT_TURNS, bearer, status);
    if (turns == NOWHERE) {
        fact_needs(writer, FACT_ENDLESS, bearer, status, 1);
        code_set(code, left, code_constant(code, code_span(code, left).most));
        return;
    }
    fact_needs(writer, KEPT_TURNS, bearer, status, code_span(code, turns).most);
    code_set(code, left, code_calculate(code, DO_MAX, left, turns));
    if (scene->turn_of == bearer || scene->turn_of == ANYONE)
        keep_value(writer, KEPT_FRESH, bearer, status, OPERAND_ONE);
}

void write_apply(Writer *writer, const Scene *scene, const Step *step, int32_t bearer) {
    Assembler *code = writer->code;
    const Status *status = &writer->script->rules->statuses[step->status];
    Scene own = scene_of_bearer(scene, bearer, step->status);
    int32_t most = 0;
    require_settled(writer, bearer, status->max_stacks);
    if (!script_goes_on(writer, code->is_stopped || read_index(writer->script->compiler,
                                                               &writer->script->players[bearer].build->actor,
                                                               status->max_stacks, &most)))
        return;
    Span turn_limits = {0, KT_MAX_ROUNDS};
    Operand added = read_count(writer, scene, step->stacks, (Span){0, most});
    Operand turns = has_value(writer, step->turns)     ? read_count(writer, scene, step->turns, turn_limits)
                    : has_value(writer, status->turns) ? read_count(writer, &own, status->turns, turn_limits)
                                                       : NOWHERE;
    if (!code_if(code, code_any(code, added)) || (turns != NOWHERE && !code_if(code, code_any(code, turns))))
        return;
    Live strength = read_live(writer, scene, scene->owner, step->strength);
    if (fact(writer, FACT_READS_STRENGTH, NOBODY, step->status))
        keep_value(writer, KEPT_STRENGTH, bearer, step->status,
                   code_calculate(code, DO_MAX, kept(writer, KEPT_STRENGTH, bearer, step->status),
                                  lower_amount(writer, scene, strength)));
    set_turns(writer, scene, bearer, step->status, turns);
    fact_needs(writer, KEPT_STACKS, bearer, step->status, most);
    Operand stacks = kept(writer, KEPT_STACKS, bearer, step->status);
    Operand room = code_calculate(code, DO_SUBTRACT, code_constant(code, most), stacks);
    code_set(code, stacks,
             most == 1 ? OPERAND_ONE
                       : code_calculate(code, DO_ADD, stacks, code_calculate(code, DO_MIN, added, room)));
    note_applier(writer, scene->owner, bearer, step->status);
    kt_event event = event_of(KT_EVENT_APPLY, scene->owner, bearer, step->status);
    event.deed = scene->deed;
    narrate(writer, event, stacks);
}

void write_status_end(Writer *writer, int32_t bearer, int status) {
    static const FactKind PARTS[] = {KEPT_STACKS, KEPT_TURNS, KEPT_STRENGTH, KEPT_APPLIER};
    Mark mark = code_mark(writer->code);
    if (writer->options.narrates && code_if(writer->code, bears(writer, bearer, status)))
        narrate(writer, event_of(KT_EVENT_STATUS_ENDS, -1, bearer, status), OPERAND_ZERO);
    code_close(writer->code, mark);
    for (size_t i = 0; i < COUNT_OF(PARTS); i++)
        code_set(writer->code, kept(writer, PARTS[i], bearer, status), OPERAND_ZERO);
}

static void write_losses(Writer *writer, const void *context) {
    int32_t member = *(const int32_t *)context;
    for (int status = 0; status < status_count(writer); status++)
        if (may_bear(writer, member, status)) write_status_end(writer, member, status);
    for (int32_t i = 0; i < writer->effects[member].count; i++)
        code_set(writer->code, writer->effects[member].items[i].rounds_left, OPERAND_ZERO);
}

void write_loss_of_statuses(Writer *writer, int32_t member) {
    const uintptr_t key[KEY_WORDS] = {(uintptr_t)write_losses, (uintptr_t)member};
    call_routine(writer, routine_for(writer, key, write_losses, &member), 0);
}

void write_statuses_turn_start(Writer *writer, int32_t member) {
    Assembler *code = writer->code;
    for (int status = 0; status < status_count(writer); status++) {
        if (!may_bear(writer, member, status)) continue;
        Mark mark = code_mark(code);
        if (code_if(code, bears(writer, member, status)))
            write_event(writer, event_of(KT_EVENT_TURN_WITH, member, -1, status), OPERAND_ZERO);
        code_close(code, mark);
        code_set(code, kept(writer, KEPT_FRESH, member, status), OPERAND_ZERO);
    }
}

void write_statuses_turn_end(Writer *writer, int32_t member) {
    Assembler *code = writer->code;
    for (int status = 0; status < status_count(writer); status++) {
        if (!may_bear(writer, member, status)) continue;
        Operand left = kept(writer, KEPT_TURNS, member, status),
                fresh = kept(writer, KEPT_FRESH, member, status);
        Operand counts = code_calculate(code, DO_AND_NOT, code_any(code, left), code_any(code, fresh));
        if (fact(writer, FACT_ENDLESS, member, status))
            counts = code_and(
                code, counts,
                code_calculate(code, DO_LESS, left, code_constant(code, code_span(code, left).most)));
        Mark mark = code_mark(code);
        if (code_if(code, counts)) {
            code_set(code, left, code_offset(code, left, -1));
            if (code_if_equal(code, left, OPERAND_ZERO)) write_status_end(writer, member, status);
        }
        code_close(code, mark);
        code_forget(code, fresh);
    }
}

Operand has_status_that(Writer *writer, const Scene *scene, int32_t member, bool taunts) {
    Assembler *code = writer->code;
    Operand any = OPERAND_ZERO;
    for (int status = 0; status < status_count(writer); status++) {
        if (!may_bear(writer, member, status)) continue;
        const Status *rule = &writer->script->rules->statuses[status];
        Scene own = scene_of_bearer(scene, member, status);
        Operand holds = code_and(code, bears(writer, member, status),
                                 read_truth(writer, &own, taunts ? rule->taunts : rule->loses_turn));
        Mark mark = code_mark(code);
        if (!taunts && writer->options.narrates &&
            code_if(code, code_calculate(code, DO_AND_NOT, holds, any)))
            narrate(writer, event_of(KT_EVENT_LOSES_TURN, member, -1, status), OPERAND_ZERO);
        code_close(code, mark);
        any = code_or(code, any, holds);
    }
    return any;
}
