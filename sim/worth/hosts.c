#include "worth/hosts.h"

#include <math.h>
#include <stdlib.h>
#include <xxhash.h>

/* Where next to no build is legal, a listing and a drawing both give up. */
enum { LOOKS_A_HOST = 100, LEAST_LOOKS = 20000, STEPS_A_LOOK = 100, BISECTIONS = 40 };

static const double STEEPEST_TILT = 20;

static Candidate *host_at(const Hosts *hosts, size_t host) {
    return hosts->candidates + host * hosts->question->choice_count;
}

void hosts_free(Hosts *hosts) {
    free(hosts->candidates);
    free(hosts->overrides);
}

static size_t candidate_of(const Hosts *hosts, Graft graft, size_t choice) {
    return choice == graft.choice ? graft.candidate : host_at(hosts, graft.host)[choice];
}

bool hosts_blame(const Hosts *hosts, Graft graft) {
    Text build = {0};
    for (size_t i = 0; i < hosts->question->choice_count; i++) {
        const Choice *choice = &hosts->question->choices[i];
        size_t candidate = candidate_of(hosts, graft, i);
        if (choice->feat && choice->axis.numbers[candidate] == 0) continue;
        text_printf(&build, "%s%s ", build.length ? ", " : "", choice->axis.path);
        if (choice->axis.numbers)
            text_printf(&build, "%.10g", choice->axis.numbers[candidate]);
        else
            text_add(&build, choice->axis.texts[candidate]);
    }
    error_append(hosts->error, "\nA target on a feat's worth needs this build: %s.",
                 build.length ? build.data : "no feats");
    text_free(&build);
    return false;
}

Variant hosts_variant(Hosts *hosts, Graft graft) {
    size_t count = 0;
    for (size_t i = 0; i < hosts->question->choice_count; i++) {
        const Choice *choice = &hosts->question->choices[i];
        size_t candidate = candidate_of(hosts, graft, i);
        for (size_t column = 0; column < choice->width; column++)
            hosts->overrides[count++] = choice->overrides[candidate * choice->width + column];
    }
    return (Variant){hosts->overrides, count};
}

bool hosts_appraise(Hosts *hosts, Graft graft, Appraisal *appraisal) {
    bool ok = variant_appraise_in(hosts->compiler, hosts_variant(hosts, graft), hosts->cell, appraisal,
                                  hosts->error);
    hosts->appraisals++;
    hosts->axes_read |= cell_axes_read(hosts->compiler);
    return ok || hosts_blame(hosts, graft);
}

static bool add_if_legal(Hosts *hosts, const Candidate *build) {
    size_t choices = hosts->question->choice_count;
    hosts->candidates =
        memory_reserve(hosts->candidates, &hosts->capacity, (hosts->count + 1) * choices, sizeof *build);
    for (size_t i = 0; i < choices; i++) host_at(hosts, hosts->count)[i] = build[i];
    Appraisal appraisal;
    if (!hosts_appraise(hosts, (Graft){.host = hosts->count, .choice = SIZE_MAX}, &appraisal)) return false;
    hosts->count += appraisal.is_allowed && appraisal.points <= hosts->question->points;
    return true;
}

typedef struct {
    Hosts *hosts;
    Candidate *build;
    size_t most;
    uint64_t looks, steps;
    bool is_sound;
} Listing;

/* False once it is clear that the builds are too many. */
static bool list_from(Listing *listing, size_t index, double spent) {
    Hosts *hosts = listing->hosts;
    if (index == hosts->question->choice_count) {
        listing->is_sound = add_if_legal(hosts, listing->build);
        return listing->is_sound && hosts->count <= listing->most && hosts->appraisals <= listing->looks;
    }
    const Choice *choice = &hosts->question->choices[index];
    for (size_t i = 0; i < choice->axis.count; i++) {
        if (++listing->steps > STEPS_A_LOOK * listing->looks) return false;
        if (spent + choice->least_costs[i] > hosts->question->points) continue;
        listing->build[index] = (Candidate)i;
        if (!list_from(listing, index + 1, spent + choice->least_costs[i])) return false;
    }
    return true;
}

/* Few builds that are drawn blindly are within the budget. So each point makes a candidate less likely by the
 * factor e^-tilt, and a build is then kept with a chance that undoes just that. */
static double weight_of(const Choice *choice, size_t candidate, double tilt) {
    return exp(-tilt * choice->least_costs[candidate]);
}

static double total_weight(const Choice *choice, double tilt) {
    double total = 0;
    for (size_t i = 0; i < choice->axis.count; i++) total += weight_of(choice, i, tilt);
    return total;
}

static double mean_cost(const BuildQuestion *question, double tilt) {
    double cost = 0;
    for (const Choice *choice = question->choices; choice < question->choices + question->choice_count;
         choice++) {
        double total = total_weight(choice, tilt);
        for (size_t i = 0; i < choice->axis.count; i++)
            cost += choice->least_costs[i] * weight_of(choice, i, tilt) / total;
    }
    return cost;
}

/* The one at which the average build spends its whole budget, and so most are kept. */
static double tilt_for(const BuildQuestion *question) {
    if (mean_cost(question, 0) <= question->points) return 0;
    double low = 0, high = STEEPEST_TILT;
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = (low + high) / 2;
        *(mean_cost(question, middle) > question->points ? &low : &high) = middle;
    }
    return high;
}

typedef struct {
    uint64_t seed, drawn;
} Draws;

static double draw_share(Draws *draws) {
    return (double)(XXH3_64bits_withSeed(NULL, 0, draws->seed + ++draws->drawn) >> 11) / 0x1p53;
}

static size_t draw_candidate(const Choice *choice, double tilt, Draws *draws) {
    double left = draw_share(draws) * total_weight(choice, tilt);
    for (size_t i = 0; i + 1 < choice->axis.count; i++) {
        left -= weight_of(choice, i, tilt);
        if (left < 0) return i;
    }
    return choice->axis.count - 1;
}

static bool draw_hosts(Hosts *hosts, Candidate *build, size_t wanted, uint64_t seed) {
    const BuildQuestion *question = hosts->question;
    Draws draws = {.seed = XXH3_64bits_withSeed(NULL, 0, seed)};
    double tilt = tilt_for(question);
    hosts->count = 0;
    for (size_t look = 0; look < LEAST_LOOKS + LOOKS_A_HOST * wanted && hosts->count < wanted; look++) {
        double spent = 0;
        for (size_t i = 0; i < question->choice_count; i++) {
            build[i] = (Candidate)draw_candidate(&question->choices[i], tilt, &draws);
            spent += question->choices[i].least_costs[build[i]];
        }
        if (spent > question->points) continue;
        if (tilt > 0 && draw_share(&draws) >= exp(-tilt * (question->points - spent))) continue;
        if (!add_if_legal(hosts, build)) return false;
    }
    return true;
}

bool hosts_gather(Hosts *hosts, size_t most_listed, size_t drawn, uint64_t seed) {
    size_t width = 0;
    for (size_t i = 0; i < hosts->question->choice_count; i++) width += hosts->question->choices[i].width;
    hosts->overrides = memory_zeroed(width + 1, sizeof *hosts->overrides);
    Listing listing = {.hosts = hosts,
                       .build = memory_zeroed(hosts->question->choice_count, sizeof(Candidate)),
                       .most = most_listed,
                       .looks = LEAST_LOOKS + (uint64_t)LOOKS_A_HOST * most_listed,
                       .is_sound = true};
    hosts->is_every_build = list_from(&listing, 0, 0);
    bool ok = listing.is_sound && (hosts->is_every_build || draw_hosts(hosts, listing.build, drawn, seed));
    free(listing.build);
    return ok;
}
