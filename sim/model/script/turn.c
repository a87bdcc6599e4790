/* A member's turn: its priority or rotation, and the abilities that they name. */
#include "model/script/scene.h"

/* An action that is being tried. */
typedef struct {
    Writer *writer;
    Scene scene;
    Operand undecided; /* cleared by what ends the turn */
    Operand asked;     /* the target that a game has chosen */
} Trying;

/* `rolled` has, for each of the group, what a `where` with dice gave as the ability was tested, or NOWHERE.
 */
static void use_on_all(Writer *writer, const Scene *scene, const Ability *ability, Group group,
                       const Operand *rolled) {
    uint64_t harms = writer->script->harms;
    for (int32_t i = 0; i < group.count; i++) {
        Mark mark = code_mark(writer->code);
        Scene own = scene_at(scene, site_number(site_name(scene->site, "each"), (uint64_t)i));
        Target one = target_at(writer, group.first + i);
        uint64_t since = harms;
        one.is_fixed = true;
        if (goes_on_since(writer, &own, &since) &&
            code_if(writer->code,
                    rolled[i] == NOWHERE
                        ? suits(writer, &own, ability, group.first + i)
                        : code_and(writer->code, rolled[i], writer->fighters[group.first + i].standing)))
            write_steps(writer, &own, &ability->steps, &one);
        code_close(writer->code, mark);
    }
}

static Operand find_target(const Trying *trying, const Scene *scene, const Ability *ability, Target *target,
                           Operand *rolled) {
    Writer *writer = trying->writer;
    int side = writer->fighters[scene->owner].side;
    if (ability->aim < AIM_SELF) {
        *target = target_pick(writer, scene, ability, trying->asked);
        return code_calculate(writer->code, DO_LESS, OPERAND_TRUE, target->choice);
    }
    *target = target_at(writer, scene->owner);
    Group group = ability->aim == AIM_SELF
                      ? (Group){scene->owner, 1}
                      : members_of_side(writer, ability->aim == AIM_ALL_FOES ? !side : side);
    if (ability->aim != AIM_SELF) target->group = group;
    Operand any = OPERAND_ZERO;
    for (int32_t i = 0; i < group.count; i++) {
        Scene own = scene_with(scene, group.first + i);
        bool has_dice = value_is_random(read_live(writer, &own, own.owner, ability->where).value);
        Operand holds = suits(writer, scene, ability, group.first + i);
        rolled[i] = has_dice ? code_snapshot(writer->code, holds) : NOWHERE;
        any = code_or(writer->code, any, holds);
    }
    return any;
}

static const char *const NEVER_READY[] = {[KT_NO_USE_LEFT] = "its `uses` is 0",
                                          [KT_COOLING_DOWN] = "its cooldown never ends",
                                          [KT_CONDITION_FAILS] = "its `if` can never hold",
                                          [KT_CANNOT_PAY] = "it costs more than the counter's `max`",
                                          [KT_NO_TARGET] = "it can never have a target"};

/* `reason` is why that entry of the member's list is never used, or NULL. */
static void notice_entry(Writer *writer, int32_t member, size_t at, const char *reason) {
    const Rotation *list = writer->script->players[member].list;
    int ability = list->actions[list->turns[at].action].ability;
    if (ability < 0) return;
    const Node *entry = list->node->kind == NODE_LIST ? list->node->items[at] : list->node;
    notices_add(&writer->script->compiler->notices,
                (Notice){entry->place, writer->script->rules->abilities[ability].name, reason});
}

/* The actions that end a turn exclude each other, so they share their luck. Gives why it can never be ready,
 * or NULL. */
static const char *try_ability(const Trying *trying, const Ability *ability, uint32_t own_site) {
    Writer *writer = trying->writer;
    Assembler *code = writer->code;
    Scene scene = trying->scene;
    scene.deed = ability->deed;
    scene.fits_everything = true;
    scene.raises_the_fallen = ability->aim == AIM_FALLEN_ALLY;
    writer->script->reads_the_fallen[writer->fighters[scene.owner].side] |= scene.raises_the_fallen;
    Scene tested = scene_at(&scene, site_name(own_site, "ready"));
    Deed deed = {.readiness = &ability->readiness, .deed = ability->deed, .is_told = true};
    Target target;
    Operand rolled[KT_MAX_MEMBERS] = {0};
    if (!deed_is_ready(writer, &tested, &deed) ||
        !deed_holds(writer, &tested, &deed, find_target(trying, &tested, ability, &target, rolled),
                    KT_NO_TARGET, OPERAND_ZERO))
        return NEVER_READY[deed.last_tested];
    if (target.ability && target.group.count == 1) target.choice = OPERAND_ZERO;
    Operand is_quick = read_truth(writer, &tested, ability->quick);
    if (!code_is(code, is_quick, 0)) scene.site = own_site;
    code_set(code, trying->undecided, is_quick);
    deed_pay(writer, &tested, &deed);
    if (ability->aim > AIM_SELF)
        use_on_all(writer, &scene, ability, target.group, rolled);
    else
        write_steps(writer, &scene, &ability->steps, &target);
    return NULL;
}

static void use_attack(const Trying *trying, size_t index, Operand shots) {
    Writer *writer = trying->writer;
    const Player *player = &writer->script->players[trying->scene.owner];
    const Action *action = &player->list->actions[index];
    Scene scene = trying->scene;
    Attack attack = {.replaced = action->stats,
                     .name = action->name,
                     .shots = shots,
                     .picks_for_each_shot = !player->has_priority};
    Target target = target_none();
    scene.fits_everything = player->has_priority;
    if (shots != NOWHERE && !code_if(writer->code, code_any(writer->code, shots))) return;
    write_deed_event(writer, &scene, event_of(KT_EVENT_USE, scene.owner, -1, -1), OPERAND_ZERO);
    target.asked = trying->asked;
    target_make_changeable(writer, &scene, &target);
    if (player->has_priority) target_pick_again(writer, &scene, &target, true);
    write_attack(writer, &scene, &attack, &target);
}

static void attack_or_hold(const Trying *trying, size_t index, Operand shots) {
    Writer *writer = trying->writer;
    Player *player = &writer->script->players[trying->scene.owner];
    const Action *action = &player->list->actions[index];
    code_set(writer->code, trying->undecided, OPERAND_ZERO);
    if (player->has_priority && action->holds)
        narrate(writer, event_of(KT_EVENT_HOLD, trying->scene.owner, -1, -1), OPERAND_ZERO);
    if (action->holds) return;
    if (player->has_priority && player->is_paced[index]) {
        Scheduled scheduled = timing_move_on(writer, &player->timings[index]);
        narrate_no_shot(writer, trying->scene.owner, player->timings[index].pace->variants, scheduled);
        shots = scheduled.shots;
    }
    use_attack(trying, index, player->is_paced[index] ? shots : NOWHERE);
}

/* Gives what try_ability does. */
static const char *take_action(const Trying *trying, size_t index, uint32_t own_site, Operand shots) {
    const Script *script = trying->writer->script;
    int ability = script->players[trying->scene.owner].list->actions[index].ability;
    if (ability >= 0) return try_ability(trying, &script->rules->abilities[ability], own_site);
    attack_or_hold(trying, index, shots);
    return NULL;
}

static Orders ask(Writer *writer, int32_t member) {
    const Rotation *list = writer->script->players[member].list;
    const char **names = arena_alloc(&writer->code->passing, list->action_count, sizeof *names);
    for (size_t i = 0; i < list->action_count; i++) names[i] = list->actions[i].name;
    return write_question(writer, member, names, (int32_t)list->action_count);
}

/* An entry that a game has chosen is tried alone, whatever its own `if` says. */
static bool entry_is_reached(const Trying *trying, const Turn *entry, Operand ordered, uint32_t site) {
    Writer *writer = trying->writer;
    Assembler *code = writer->code;
    const Action *action = &writer->script->players[trying->scene.owner].list->actions[entry->action];
    Scene scene = scene_at(&trying->scene, site);
    Operand is_free = code_calculate(code, DO_LESS, ordered, OPERAND_ZERO);
    Operand is_ordered =
        code_calculate(code, DO_EQUAL, ordered, code_constant(code, (kt_amount)entry->action));
    if (!code_if(code, code_or(code, is_free, is_ordered))) return false;
    if (!entry->condition) return true;
    scene.fits_everything = true;
    Operand holds = lower_truth(writer, &scene, read_formula(writer, &scene, scene.owner, entry->condition));
    Deed deed = {.deed = action->ability < 0 ? DEED_ATTACK
                                             : writer->script->rules->abilities[action->ability].deed,
                 .is_told = true};
    return deed_holds(writer, &scene, &deed, code_or(code, holds, is_ordered), KT_CONDITION_FAILS,
                      OPERAND_ZERO);
}

static uint32_t site_of_entry(const Scene *scene, const Rotation *list, size_t at) {
    uint64_t earlier = 0;
    for (size_t i = 0; i < at; i++) earlier += list->turns[i].action == list->turns[at].action;
    return site_number(site_name(scene->site, list->actions[list->turns[at].action].name), earlier);
}

static void go_down_priority(Writer *writer, const Scene *scene) {
    Assembler *code = writer->code;
    const Rotation *list = writer->script->players[scene->owner].list;
    Orders orders = ask(writer, scene->owner);
    Trying trying = {writer, *scene, code_variable(code, OPERAND_TRUE, span_of_truth()), orders.target};
    bool may_have_harmed = false, has_ended = false;
    for (size_t at = 0; at < list->turn_count; at++) {
        Mark mark = code_mark(code);
        const Action *action = &list->actions[list->turns[at].action];
        uint32_t site = site_of_entry(scene, list, at);
        uint64_t harms = writer->script->harms;
        Operand is_open = at == 0           ? OPERAND_TRUE
                          : may_have_harmed ? code_and(code, trying.undecided, can_go_on(writer, scene))
                                            : trying.undecided;
        const char *never = "the `if` of this entry can never hold";
        if (code_if(code, is_open) && entry_is_reached(&trying, &list->turns[at], orders.action, site))
            never = take_action(&trying, list->turns[at].action, site, NOWHERE);
        code_close(code, mark);
        notice_entry(writer, scene->owner, at, has_ended ? "an entry before it always ends the turn" : never);
        has_ended |= action->ability < 0 && !list->turns[at].condition;
        if (action->ability < 0 || harms == writer->script->harms) continue;
        const Formula *quick = evaluator_formula(writer->script->evaluator,
                                                 writer->script->rules->abilities[action->ability].quick);
        may_have_harmed |= quick->root || quick->constant.index;
    }
}

/* A game's own choice of another action fires that one's rate, rounded up. */
static void follow_rotation(Writer *writer, const Scene *scene, Scheduled scheduled) {
    Assembler *code = writer->code;
    const Player *player = &writer->script->players[scene->owner];
    const kt_combatant *paced = player->timings[0].pace->variants;
    Orders orders = ask(writer, scene->owner);
    Trying trying = {writer, *scene, OPERAND_ZERO, orders.target};
    scheduled = pace_as_ordered(writer, paced, scheduled, orders.action);
    narrate_no_shot(writer, scene->owner, paced, scheduled);
    for (size_t i = 0; i < player->list->action_count; i++) {
        Mark mark = code_mark(code);
        if (!code_if_equal(code, scheduled.action, code_constant(code, (kt_amount)i))) continue;
        const char *never = take_action(&trying, i, scene->site, scheduled.shots);
        code_close(code, mark);
        size_t at = 0;
        while (player->list->turns[at].action != i) at++;
        notice_entry(writer, scene->owner, at, never);
    }
}

static void list_abilities(Writer *writer, Player *player) {
    for (size_t i = 0; i < player->list->action_count; i++) {
        const Action *action = &player->list->actions[i];
        if (!action->holds)
            player->deeds[action->ability < 0 ? DEED_ATTACK
                                              : writer->script->rules->abilities[action->ability].deed] =
                true;
    }
}

static void write_action(Writer *writer, const Scene *scene, Scheduled scheduled) {
    Player *player = &writer->script->players[scene->owner];
    Mark mark = code_mark(writer->code);
    list_abilities(writer, player);
    if (code_if_equal(writer->code, has_status_that(writer, scene, scene->owner, false), OPERAND_ZERO)) {
        if (player->has_priority)
            go_down_priority(writer, scene);
        else
            follow_rotation(writer, scene, scheduled);
    }
    code_close(writer->code, mark);
}

void write_turn(Writer *writer, int32_t member) {
    Assembler *code = writer->code;
    const Player *player = &writer->script->players[member];
    Scene scene = scene_of(member, member, DEPTH_OF_ACTION);
    scene.site = site_number(site_name(scene.site, "turn"), (uint64_t)member);
    bool acts = takes_actions(writer, member);
    Scheduled scheduled = writer->scheduled[member];
    uint64_t harms = writer->script->harms;
    Mark mark = code_mark(code);
    bool goes_on = code_if(code, can_go_on(writer, &scene));
    if (goes_on) {
        write_event(writer, event_of(KT_EVENT_TURN, member, -1, -1), OPERAND_ZERO);
        write_statuses_turn_start(writer, member);
        write_cooldowns(writer, member, false);
        write_triggers(writer, &scene, ON_TURN_START, member, NOBODY);
    }
    /* A rotation moves on even for one who is out. */
    if (acts && !player->has_priority && !writer->paces[member] && !code->is_stopped) {
        code_close(code, mark);
        scheduled = timing_move_on(writer, &player->timings[0]);
        goes_on = code_if(code, can_go_on(writer, &scene));
    }
    goes_on = goes_on && goes_on_since(writer, &scene, &harms);
    if (goes_on && acts) write_action(writer, &scene, scheduled);
    if (goes_on && goes_on_since(writer, &scene, &harms)) {
        write_triggers(writer, &scene, ON_TURN_END, member, NOBODY);
        write_statuses_turn_end(writer, member);
    }
    code_close(code, mark);
}
