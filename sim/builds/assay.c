#include "builds/assay.h"

#include <math.h>
#include <stdlib.h>
#include <xxhash.h>

enum { LEAST_TRIALS = 256, SHARE_OF_TRIALS = 250 };

const Loadout *assay_host(const Assay *assay, size_t host, size_t skipped) {
    const Ranking *ranking = assay->ranking;
    size_t place = (2 * host + 1) * ranking->count / (2 * (size_t)HOSTS);
    return ranking->standings[(place + skipped) % ranking->count].build;
}

const Measure *assay_order(Assay *assay, const Loadout *build, size_t host) {
    if (!build->is_allowed) return NULL;
    uintptr_t address = (uintptr_t)build;
    Key key = {XXH3_64bits_withSeed(&address, sizeof address, host), address};
    Measure *measure = key_map_get(&assay->measures, key);
    if (measure) return measure;
    measure = arena_alloc(&assay->arena, 1, sizeof *measure);
    key_map_add(&assay->measures, key, measure);
    uint64_t trials = meter_full_trials(assay->meter) / SHARE_OF_TRIALS;
    if (trials < LEAST_TRIALS) trials = LEAST_TRIALS;
    assay->orders =
        memory_reserve(assay->orders, &assay->order_capacity, assay->order_count + 1, sizeof(Order));
    Order *order = &assay->orders[assay->order_count++];
    *order = meter_order(assay->meter, catalogue_variant(&assay->ranking->catalogue, build, &assay->scratch),
                         LUCK_WORTH, trials, measure);
    order->first_trial = host * trials;
    return measure;
}

bool assay_take(Assay *assay, Error *error) {
    bool ok = catalogue_is_sound(&assay->ranking->catalogue, error) &&
              meter_take(assay->meter, assay->orders, assay->order_count, error);
    assay->order_count = 0;
    arena_reset(&assay->scratch);
    return ok;
}

void assay_free(Assay *assay) {
    free(assay->orders);
    key_map_free(&assay->measures);
    arena_free(&assay->arena);
    arena_free(&assay->scratch);
}

void host_mean_add(HostMean *mean, double value) {
    double deviation = value - mean->mean;
    mean->mean += deviation / ++mean->count;
    mean->squares += deviation * (value - mean->mean);
}

double host_mean_error(HostMean mean) {
    return mean.count > 1 ? sqrt(mean.squares / (mean.count - 1) / mean.count) : INFINITY;
}

Figure95 host_mean_figure(HostMean mean) {
    double half = mean_half_width(host_mean_error(mean) * sqrt(mean.count), mean.count);
    return (Figure95){mean.mean, {mean.mean - half, mean.mean + half}};
}
