/* Reading a formula in a scene, and what its live names mean there. */
#include "model/script/scene.h"

#include "model/bounds.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

uint32_t site_number(uint32_t site, uint64_t number) {
    return (uint32_t)path_into(number, site | 1, (int32_t)(site & 1) + 1) | 1;
}

uint32_t site_name(uint32_t site, const char *name) {
    return site_number(site, XXH3_64bits(name, strlen(name)));
}

Scene scene_of(int32_t owner, int32_t turn_of, int depth) {
    return (Scene){.owner = owner,
                   .other = NOBODY,
                   .turn_of = turn_of,
                   .depth = depth,
                   .site = 1,
                   .deed = DEED_ATTACK,
                   .status = -1,
                   .replacer = NOBODY};
}

bool script_goes_on(Writer *writer, bool is_sound) {
    writer->code->is_stopped |= !is_sound;
    return !writer->code->is_stopped;
}

bool script_check(Writer *writer, const Formula *formula, bool is_sound) {
    Evaluator *evaluator = writer->script->evaluator;
    if (writer->code->is_stopped) return false;
    if (is_sound && writer->code->has_overflowed) {
        error_set(evaluator->error, EXIT_BAD_INPUT,
                  "%s could overflow: its live values may make it, or a step on the way to it, "
                  "too large to work out exactly. Bound them with clamp(), round a part with round(), or use "
                  "smaller numbers",
                  formula->path);
        is_sound = false;
    }
    if (!is_sound && !evaluator->error->has_place) evaluator_blame(evaluator, formula);
    return script_goes_on(writer, is_sound);
}

void script_fail(Writer *writer, Place place, const char *format, ...) {
    char message[sizeof((Error *)NULL)->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (!writer->code->is_stopped) place_report(writer->script->evaluator->error, place, "%s", message);
    writer->code->is_stopped = true;
}

static Actor *actor_in(Script *script, const Scene *scene, int32_t member) {
    bool is_countered = scene->countered_replaced && member == scene->countered;
    const Setting *replaced = is_countered ? scene->countered_replaced : scene->replaced;
    Actor *own = &script->players[member].actor, *acting = &script->acting[is_countered];
    if (!is_countered && (member != scene->replacer || !replaced)) return own;
    if (acting->member != member || acting->replaced != replaced) {
        Memo *memos = acting->memos;
        *acting = *own;
        acting->memos = memos;
        acting->replaced = replaced;
        evaluator_renew_actor(script->evaluator, acting);
    }
    return acting;
}

Actor *enter_scene(Writer *writer, const Scene *scene, int32_t whose) {
    Script *script = writer->script;
    if (writer->code->lines_written > MAX_INSTRUCTIONS)
        script_fail(writer, script->players[scene->owner].build->member->node->place,
                    "the fight is too large: its members, abilities and triggers come to more than %s steps; "
                    "use fewer of them",
                    number_grouped(MAX_INSTRUCTIONS).text);
    if (writer->code->is_stopped) return NULL;
    Actor *owner = actor_in(script, scene, scene->owner);
    Actor *other = scene->other == NOBODY ? NULL : actor_in(script, scene, scene->other);
    script->scene = scene;
    script->evaluator->fits_everything = scene->fits_everything;
    script->evaluator->uses = 0;
    script->evaluator->live_work = 0;
    script->evaluator->given = NULL;
    script->evaluator->error->has_place = false;
    evaluator_set_attack(script->evaluator, scene->other_strikes ? other : owner,
                         scene->other_strikes ? owner : other, (Number){0});
    return whose == scene->owner ? owner : other;
}

Live read_formula(Writer *writer, const Scene *scene, int32_t whose, const Formula *formula) {
    Evaluator *evaluator = writer->script->evaluator;
    Live live = {.value = value_whole(0), .formula = formula, .slot = NO_SLOT, .is_live = true};
    Actor *actor = enter_scene(writer, scene, whose);
    Value value;
    if (!actor || !script_goes_on(writer, evaluate_formula(evaluator, actor, formula, &value))) return live;
    live.value = value;
    live.given = evaluator->given;
    live.reads_now = evaluator->uses & USES_NOW || value_is_random(value);
    live.is_live =
        live.reads_now || evaluator->uses & USES_STATUS || scene->fits_everything || !value_is_fixed(value);
    live.reads_other = evaluator->uses & USES_ATTACK;
    writer->script->has_read_other |= live.reads_other;
    return live;
}

bool has_value(const Writer *writer, int32_t slot) {
    return slot != NO_SLOT && evaluator_formula(writer->script->evaluator, slot);
}

Live read_live(Writer *writer, const Scene *scene, int32_t whose, int32_t slot) {
    Live live = read_formula(writer, scene, whose, evaluator_formula(writer->script->evaluator, slot));
    live.slot = slot;
    return live;
}

/* One that fails without the other is read again with it, and tells then of any fault of its own. */
bool needs_other(Writer *writer, const Scene *scene, int32_t slot) {
    Evaluator *evaluator = writer->script->evaluator;
    Scene alone = scene_with(scene, NOBODY);
    Actor *actor = has_value(writer, slot) ? enter_scene(writer, &alone, scene->owner) : NULL;
    return actor && (!evaluate_slot(evaluator, actor, slot, &(Value){0}) || evaluator->uses & USES_ATTACK);
}

int32_t read_fixed(Writer *writer, const Scene *scene, int32_t whose, int32_t slot) {
    int32_t index = 0;
    Actor *actor = enter_scene(writer, scene, whose);
    if (actor) script_goes_on(writer, read_index(writer->script->compiler, actor, slot, &index));
    if (actor) writer->script->has_read_other |= writer->script->evaluator->uses & USES_ATTACK;
    return writer->code->is_stopped ? 0 : index;
}

Value reading_of(Writer *writer, Operand operand, Span span, int64_t den, const char *name, int32_t member) {
    Span held = code_span(writer->code, operand);
    if (operand != NOWHERE && held.least == held.most) span = held;
    return live_reading(writer->script->evaluator, (Reading){.operand = operand,
                                                             .member = member,
                                                             .least = span.least,
                                                             .most = span.most,
                                                             .den = den,
                                                             .name = name});
}

Operand bears(Writer *writer, int32_t member, int status) {
    return code_any(writer->code, kept(writer, KEPT_STACKS, member, status));
}

static Value named_reading(Writer *writer, const Expr *expr, int32_t member, Operand operand, int64_t den) {
    const char *name = gauge_name(writer->script->evaluator->slots, expr);
    Span span = code_span(writer->code, operand);
    if (expr->gauge == GAUGE_ROUND && span.most > 0) span.least = 1;
    return reading_of(writer, operand, span, den, name, member);
}

static Value read_pool(Writer *writer, const Expr *expr, int32_t member) {
    const kt_combatant *combatant = combatant_of(writer, member);
    for (int32_t layer = 0; layer < combatant->layer_count; layer++)
        if (combatant->layers[layer].id == expr->index && combatant->layers[layer].kind == KT_LAYER_POOL)
            return named_reading(writer, expr, member, writer->fighters[member].left[layer],
                                 writer->matchup->steps_per_point);
    return value_whole(0);
}

/* Outside a phase a formula is only looked at, and nothing may be written for it. */
static Value read_standing(Writer *writer, const Expr *expr, int32_t member) {
    int side = writer->fighters[member].side;
    Group group = members_of_side(writer, expr->gauge == GAUGE_ALLIES ? side : !side);
    if (!can_be_struck(writer, group.first)) return value_whole(group.count);
    if (!writer->code->is_in_phase)
        return reading_of(writer, NOWHERE, (Span){0, group.count}, 1, NULL, member);
    Operand count = OPERAND_ZERO;
    for (int32_t i = 0; i < group.count; i++)
        count = code_calculate(writer->code, DO_SUBTRACT, count, writer->fighters[group.first + i].standing);
    return named_reading(writer, expr, member, count, 1);
}

static Operand round_of_wave(Writer *writer) {
    if (writer->wave == 0) return writer->program->round;
    fact_needs(writer, KEPT_WAVE_ROUND, NOBODY, 0, writer->matchup->max_rounds);
    return kept(writer, KEPT_WAVE_ROUND, NOBODY, 0);
}

static bool read_known(Writer *writer, const Value *known, unsigned part, const char *name, const char *where,
                       Value *value) {
    writer->script->hit_parts_read |= part;
    if (known) *value = *known;
    return known || error_input(writer->script->evaluator->error, "'%s' is known only %s", name, where);
}

static bool read_gauge(Writer *writer, const Expr *expr, int32_t member, Value *value) {
    const Scene *scene = writer->script->scene;
    if (writer->is_simultaneous)
        return error_input(writer->script->evaluator->error,
                           "`initiative: simultaneous` cannot read `now`, since both sides act at "
                           "once; choose another initiative");
    switch (expr->gauge) {
    case GAUGE_POOL: *value = read_pool(writer, expr, member); break;
    case GAUGE_COUNTER:
        *value = named_reading(writer, expr, member, counter_of(writer, member, expr->index), 1);
        break;
    case GAUGE_STATUS:
        *value = named_reading(writer, expr, member, kept(writer, KEPT_STACKS, member, expr->index), 1);
        break;
    case GAUGE_ROUND: *value = named_reading(writer, expr, NOBODY, round_of_wave(writer), 1); break;
    case GAUGE_WAVE: *value = value_whole(writer->wave + 1); break;
    case GAUGE_ALLIES:
    case GAUGE_FOES: *value = read_standing(writer, expr, member); break;
    case GAUGE_DAMAGE:
        return read_known(writer, scene->damage, 0, "now.damage",
                          "in a layer's `skip`, `reduce` and `multiply`", value);
    case GAUGE_HARM:
        return read_known(writer, scene->harm, READS_HARM, "now.harm",
                          "after a shot has landed: in `on_hit`, and in `hit` and `struck` triggers", value);
    case GAUGE_STRENGTH:
        fact_needs(writer, FACT_READS_STRENGTH, NOBODY, expr->index, 1);
        *value = named_reading(writer, expr, member, kept(writer, KEPT_STRENGTH, member, expr->index),
                               writer->matchup->steps_per_point);
        break;
    }
    return !writer->code->is_stopped;
}

/* Outside an attack it is that of the striker's condition now. */
static bool read_penalty(Writer *writer, Value *value) {
    Script *script = writer->script;
    const Scene *scene = script->scene;
    Actor *striker = script->evaluator->striker;
    int32_t count = combatant_of(writer, striker->member)->condition_count;
    Value parts[1 + KT_MAX_CONDITIONS];
    script->has_read_wounds = true;
    script->has_read_other |= scene->other_strikes;
    if (scene->condition != NOWHERE || writer->code->is_in_phase) {
        Operand condition =
            scene->condition != NOWHERE ? scene->condition : member_acting_condition(writer, striker->member);
        parts[0] = reading_of(writer, condition, (Span){0, count - 1}, 1, NULL, striker->member);
    } else {
        parts[0] =
            reading_of(writer, NOWHERE, (Span){0, can_be_struck(writer, striker->member) ? count - 1 : 0}, 1,
                       NULL, NOBODY);
    }
    for (int32_t i = 0; i < count; i++)
        if (!evaluate_slot(script->evaluator, striker, script->ruleset->condition_words.words[i].penalty,
                           &parts[1 + i]))
            return false;
    return live_choice(script->evaluator, parts, 1 + (size_t)count, value);
}

static bool read_let(Writer *writer, const Expr *expr, Value *value) {
    const LetValue *let = writer->script->scene->lets;
    while (let && let->index != expr->index) let = let->earlier;
    return read_known(writer, let ? &let->value : NULL, 0,
                      writer->script->rules->let_names.names[expr->index],
                      "while its steps are being taken, and damage over time strikes later", value);
}

static bool read_in_scene(void *context, const Expr *expr, Actor *whose, Value *value) {
    Writer *writer = context;
    const Scene *scene = writer->script->scene;
    if (expr->kind == EXPR_FULL || !whose->is_in_fight)
        return gauge_read(writer->script->compiler, expr, whose, value);
    switch (expr->kind) {
    case EXPR_OUTCOME:
        return read_known(writer, scene->outcome, READS_OUTCOME, "outcome",
                          "once a shot has landed or missed", value);
    case EXPR_TYPE:
        return read_known(writer, scene->type, READS_TYPE, "type", "once a hit has landed", value);
    case EXPR_PENALTY: return read_penalty(writer, value);
    case EXPR_LET: return read_let(writer, expr, value);
    default: return read_gauge(writer, expr, whose->member, value);
    }
}

static Value bears_in_scene(void *context, const Actor *actor, int status) {
    Writer *writer = context;
    Operand stacks = kept(writer, KEPT_STACKS, actor->member, status);
    if (stacks == OPERAND_ZERO) return value_switch(false);
    Value reading = reading_of(writer, stacks, code_span(writer->code, stacks), 1,
                               writer->script->rules->status_names.names[status], actor->member);
    return live_node(writer->script->evaluator, OP_MORE, (Value[]){reading, value_whole(0)}, 2);
}

static Actor *first_member_in_scene(void *context, int side) {
    Writer *writer = context;
    writer->script->reads_first_members = true;
    return actor_in(writer->script, writer->script->scene, program_side_start(writer->program, side));
}

FightReader scene_reader(Writer *writer) {
    return (FightReader){writer, read_in_scene, bears_in_scene, first_member_in_scene};
}
