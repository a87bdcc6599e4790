/* What a combatant does in its turn: which action, at whom, and with which outcome. */
#include "scalar.h"

static int32_t shots_due(const kt_action *action, int64_t clock) {
    if (action->shots.num == 0 || !action->attacks) return 0;
    if (!action->first_shot_ready) return (int32_t)kt_rate_pay(action->shots, clock);
    return (int32_t)(scale_amount(clock, action->shots, KT_ROUND_UP) -
                     scale_amount(clock - 1, action->shots, KT_ROUND_UP));
}

const kt_action *kt_schedule_next(kt_schedule *schedule, const kt_combatant *combatant, int32_t *shots) {
    *shots = 0;
    if (combatant->turn_count == 0) return NULL;
    if (schedule->reloading > 0) {
        schedule->reloading--;
        return NULL;
    }
    const kt_turn *turn = &combatant->rotation[schedule->turn];
    const kt_action *action = &combatant->actions[turn->action];
    if (++schedule->repeats_done >= turn->repeat) {
        schedule->repeats_done = 0;
        schedule->turn = schedule->turn + 1 == combatant->turn_count ? 0 : schedule->turn + 1;
    }
    *shots = shots_due(action, ++schedule->clock);
    if (action->magazine == 0 || *shots == 0) return action;

    /* Actions share one count of shots fired, so a smaller magazine may already be past its size. */
    int32_t loaded = action->magazine > schedule->fired ? action->magazine - schedule->fired : 1;
    if (*shots < loaded) {
        schedule->fired += *shots;
        return action;
    }
    *shots = loaded;
    schedule->fired = 0;
    schedule->reloading = action->reload_rounds;
    if (action->reload_rounds > 0) schedule->clock = 0;
    return action;
}

int32_t kt_target_pick(kt_targeting targeting, const kt_fighter *side, int32_t member_count,
                       uint32_t passed_over, uint32_t luck) {
    kt_amount eligible[KT_MAX_MEMBERS];
    uint64_t eligible_count = 0;
    for (int32_t i = 0; i < member_count; i++) {
        eligible[i] = kt_fighter_out(&side[i]) == KT_STANDING && !(passed_over >> i & 1) ? -1 : 0;
        eligible_count += eligible[i] != 0;
    }
    TargetChoice choice = {.member = -1, .countdown = (kt_amount)(luck * eligible_count >> 32)};
    for (int32_t i = 0; i < member_count; i++)
        choice = step_consider_target(choice, targeting, i, eligible[i],
                                      kt_fighter_left(&side[i], side[i].combatant->vital_layer));
    return (int32_t)choice.member;
}

const kt_attack *kt_attack_find(const kt_action *action, const kt_fighter *attacker, int32_t target,
                                int32_t target_count) {
    if (!action->attacks) return NULL;
    int32_t condition = action->condition_count > 1 ? kt_fighter_condition(attacker) : 0;
    return &action->attacks[condition * target_count + target];
}

const kt_outcome *kt_attack_pick(const kt_attack *attack, uint32_t luck) {
    const kt_outcome *picked = NULL;
    double reached = 0;
    for (int32_t i = 0; i < attack->outcome_count && (!picked || luck * 0x1p-32 >= reached); i++) {
        if (attack->outcomes[i].chance > 0) picked = &attack->outcomes[i];
        reached += attack->outcomes[i].chance;
    }
    return picked;
}
