#include "weights/weights.h"

#include "builds/logbook.h"
#include "tune/fingerprint.h"

#include <math.h>
#include <stdatomic.h>

enum { DIALS_BETWEEN_LOOKS = 4 }; /* for each thread */

typedef struct {
    const Scenario *scenario;
    Halt halt;
    CellCompiler *compiler;
    Arena cells;
    Key today;
} Workshop;

/* Of all the variant's cells together. False if one of them does not compile. */
static bool fingerprint(Workshop *workshop, Variant variant, Key *sum, Error *error) {
    *sum = (Key){0};
    variant_put_on(workshop->compiler, variant);
    bool ok = true;
    for (uint64_t index = 0; ok && index < workshop->scenario->sweep.cell_count; index++) {
        Cell cell;
        arena_reset(&workshop->cells);
        ok = halt_is_due(workshop->halt)
                 ? meter_fail_halted(error)
                 : cell_compile(workshop->compiler, index, &workshop->cells, &cell, error);
        Key own = ok ? cell_fingerprint(&cell) : (Key){0};
        *sum = (Key){3 * sum->low + own.low, 3 * sum->high + own.high};
    }
    variant_take_off(workshop->compiler, variant);
    return ok;
}

/* 1 for dice, and 5 points of a percentage. Otherwise the greatest of 1, 2 or 5 times a power of ten that is
 * within a tenth of the value, and at least 1 for a whole number. */
static Number usual_step(const Dial *dial) {
    double size = fabs(number_to_double(dial->value));
    if (dial->is_dice) return number_from_int(1);
    if (dial->is_percent) return number_from_ratio(1, 20);
    if (number_is_whole(dial->value) && size < 20) return number_from_int(1);
    double exponent = floor(log10(size) + 1e-9), leading = size / pow(10, exponent) + 1e-9;
    Number power = number_pow(number_from_int(10), number_from_int((int64_t)exponent - 1));
    return number_multiply(power, number_from_int(leading >= 5 ? 5 : leading >= 2 ? 2 : 1));
}

static Number tenth(void) { return number_from_ratio(1, 10); }

static bool try_step(Workshop *workshop, Number step, Arena *arena, Weight *weight, Variant *variant) {
    Error ignored;
    Key key;
    if (!dial_turn(workshop->scenario, weight->dial, step, arena, variant, &ignored) ||
        !fingerprint(workshop, *variant, &key, &ignored))
        return false;
    weight->step = step;
    weight->is_inert = key.low == workshop->today.low && key.high == workshop->today.high;
    return true;
}

/* A 1 that may be a fraction is most often a multiplier, which a step of 1 would double. */
static bool choose_step(Workshop *workshop, Arena *arena, Weight *weight, Variant *variant) {
    const Dial *dial = weight->dial;
    bool may_multiply =
        !dial->is_whole && !dial->is_percent && !dial->is_dice && number_to_double(dial->value) == 1;
    if (may_multiply && try_step(workshop, tenth(), arena, weight, variant) && !weight->is_inert) return true;
    Number step = usual_step(dial);
    return try_step(workshop, step, arena, weight, variant) ||
           try_step(workshop, number_negate(step), arena, weight, variant);
}

static bool measure_steps(Meter *meter, Weights *weights, const Variant *variants, Error *error) {
    Measure *measures = arena_alloc(&weights->arena, weights->count, sizeof *measures);
    Order *orders = arena_alloc(&weights->arena, weights->count + 1, sizeof *orders);
    Order order = meter_order(meter, (Variant){0}, LUCK_SHOWN, meter_full_trials(meter), &weights->base);
    order.is_paired = true;
    meter->stage = "Fighting today's fight";
    if (!meter_take(meter, &order, 1, error)) return false;
    if (isnan(weights->base.value))
        return error_input(
            error,
            "%s, so there is no mean_rounds to move; raise max_rounds, or make the attack "
            "stronger%s",
            meter->scenario->sweep.cell_count > 1 ? "in some cell no fight ends" : "no fight ends",
            meter->scenario->sweep.cell_count > 1 ? ", or leave such cells out with --set" : "");
    meter->stage = "Weighing";
    size_t count = 0;
    for (size_t i = 0; i < weights->count; i++) {
        order.variant = variants[i];
        order.measure = &measures[i];
        if (!weights->items[i].is_inert) orders[count++] = order;
    }
    if (!meter_take(meter, orders, count, error)) return false;
    for (size_t i = 0; i < weights->count; i++) {
        if (weights->items[i].is_inert) continue;
        weights->items[i].change = measures[i].value - weights->base.value;
        weights->items[i].unended = measures[i].unended;
        weights->items[i].interval = measure_gap_interval(&measures[i], &weights->base);
    }
    return true;
}

static bool may_go_on(const void *halt, Error *error) {
    return !halt_is_due(*(const Halt *)halt) || meter_fail_halted(error);
}

static void close_workshop(Workshop *workshop) {
    cell_compiler_free(workshop->compiler);
    arena_free(&workshop->cells);
}

/* Of some weights, each of which has its dial. A variant stays empty where no step is allowed. */
static void choose_steps(const Workshop *model, Weights *weights, size_t first, size_t end,
                         Variant *variants) {
    atomic_int next_arena = 0;
#pragma omp parallel num_threads(weights->thread_count)
    {
        Workshop own = {model->scenario, model->halt, cell_compiler_create(model->scenario),
                        .today = model->today};
        Arena *arena = &weights->thread_arenas[atomic_fetch_add(&next_arena, 1)];
#pragma omp for schedule(dynamic) nowait
        for (size_t i = first; i < end; i++)
            if (!choose_step(&own, arena, &weights->items[i], &variants[i])) variants[i] = (Variant){0};
        close_workshop(&own);
    }
}

/* Choosing a step compiles every cell, so the logbook keeps the choice as it would a measure: `value` is the
 * step, or 0 for none, and `is_exact` says that it is inert. */
static void log_step(Meter *meter, const Weight *weight, Variant variant) {
    logbook_add(meter->logbook, &(Measure){.value = variant.count ? number_to_double(weight->step) : 0,
                                           .is_exact = weight->is_inert});
}

static bool recall_step(Meter *meter, Arena *arena, Weight *weight, Variant *variant) {
    Measure logged;
    if (!logbook_recall(meter->logbook, &logged)) return false;
    if (logged.value == 0) return true;
    Number usual = usual_step(weight->dial);
    if (logged.value < 0) usual = number_negate(usual);
    weight->step = logged.value == number_to_double(usual) ? usual : tenth();
    weight->is_inert = logged.is_exact;
    dial_turn(meter->scenario, weight->dial, weight->step, arena, variant, &(Error){0});
    return true;
}

static bool find_steps(Meter *meter, const Workshop *model, Weights *weights, Variant *variants,
                       Error *error) {
    size_t first = 0, batch = DIALS_BETWEEN_LOOKS * (size_t)meter->threads;
    while (first < weights->count &&
           recall_step(meter, &weights->arena, &weights->items[first], &variants[first]))
        first++;
    for (; first < weights->count; first += batch) {
        size_t end = first + batch < weights->count ? first + batch : weights->count;
        meter->share_done = (double)first / (double)weights->count;
        if (meter->watcher) meter->watcher(meter->context, "Choosing steps", 0);
        choose_steps(model, weights, first, end, variants);
        if (halt_is_due(meter->halt)) return meter_fail_halted(error); /* which would look like a refusal */
        for (size_t i = first; i < end; i++) log_step(meter, &weights->items[i], variants[i]);
    }
    return true;
}

static void set_aside_the_stuck(Weights *weights, Variant *variants) {
    size_t kept = 0;
    weights->stuck = arena_alloc(&weights->arena, weights->count, sizeof *weights->stuck);
    for (size_t i = 0; i < weights->count; i++) {
        if (variants[i].count == 0) {
            weights->stuck[weights->stuck_count++] = weights->items[i].dial;
            continue;
        }
        variants[kept] = variants[i];
        weights->items[kept++] = weights->items[i];
    }
    weights->count = kept;
}

bool weights_measure(Meter *meter, Shard shard, Weights *weights, Error *error) {
    Arena *arena = &weights->arena;
    Workshop workshop = {
        .scenario = meter->scenario, .halt = meter->halt, .compiler = cell_compiler_create(meter->scenario)};
    bool ok =
        fingerprint(&workshop, (Variant){0}, &workshop.today, error) &&
        scenario_list_dials(meter->scenario, (Leash){may_go_on, &meter->halt}, arena, &weights->dials, error);
    close_workshop(&workshop);
    if (!ok) return false;
    Variant *variants = arena_alloc(arena, weights->dials.count, sizeof *variants);
    weights->items = arena_alloc(arena, weights->dials.count, sizeof *weights->items);
    for (size_t i = (size_t)shard.number - 1; i < weights->dials.count; i += (size_t)shard.count)
        weights->items[weights->count++].dial = &weights->dials.items[i];
    weights->thread_count = meter->threads;
    weights->thread_arenas = arena_alloc(arena, (size_t)meter->threads, sizeof *weights->thread_arenas);
    if (!find_steps(meter, &workshop, weights, variants, error)) return false;
    set_aside_the_stuck(weights, variants);
    return measure_steps(meter, weights, variants, error);
}

void weights_free(Weights *weights) {
    for (int i = 0; i < weights->thread_count; i++) arena_free(&weights->thread_arenas[i]);
    arena_free(&weights->arena);
}
