#include "engine/repeats.h"

#include "engine/stalemate.h"

/* Shorter fights cost less to play than to prove endless. */
enum { LEAST_ROUNDS_PROVED = 1000 };

static bool attack_has_luck(const kt_attack *attack) {
    const kt_outcome *only = attack->outcomes;
    return attack->outcome_count > 1 || (only->lands && kt_dice_min(&only->dice) != kt_dice_max(&only->dice));
}

/* Who goes first changes nothing between two who never fall, unless wounds change their attacks. */
static bool action_has_luck(const kt_matchup *matchup, const kt_action *action, int32_t foes) {
    if (!action->attacks) return false;
    if (foes > 1 && matchup->targeting == KT_TARGET_RANDOM) return true;
    bool tosses_coin = matchup->is_duel && matchup->initiative == KT_INITIATIVE_RANDOM;
    if (tosses_coin && (foes > 1 || action->condition_count > 1)) return true;
    for (int32_t i = 0; i < action->condition_count * foes; i++)
        if (attack_has_luck(&action->attacks[i])) return true;
    return false;
}

bool trials_are_endless_and_alike(const kt_matchup *matchup) {
    if (matchup->max_rounds < LEAST_ROUNDS_PROVED) return false;
    for (int side = 0; side < (matchup->is_duel ? 2 : 1); side++) {
        for (int32_t m = 0; m < matchup->sides[side].member_count; m++) {
            const kt_combatant *member = &matchup->sides[side].members[m];
            for (int32_t i = 0; i < member->action_count; i++)
                if (action_has_luck(matchup, &member->actions[i], matchup->sides[!side].member_count))
                    return false;
        }
    }
    Text reason = {0};
    bool is_endless = stalemate_prove(matchup, &reason);
    text_free(&reason);
    return is_endless;
}

void tally_add_repeats(Tally *tally, const TallyLayout *layout, const Tally *trial, uint64_t times) {
    tally->trials += trial->trials * times;
    for (size_t i = 0; i < layout->count_total; i++) tally->counts[i] += trial->counts[i] * times;
    for (size_t i = 0; i < layout->sum_total; i++) tally->sums[i] += trial->sums[i] * times;
}
