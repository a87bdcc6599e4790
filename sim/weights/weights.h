/* Moves each number that a fight reads by one step, and measures what that does on paired trials. */
#pragma once

#include "builds/measure.h"
#include "model/dials.h"
#include "run/plan.h"

typedef struct {
    const Dial *dial;
    Number step; /* negative where the number cannot rise */
    double change;
    Interval interval; /* 95% */
    double unended;    /* the share of fights that outlast max_rounds after the step */
    bool is_inert;     /* the step leaves the fight exactly as it was */
} Weight;

/* Start from zero. */
typedef struct {
    Arena arena;
    Arena *thread_arenas;
    int thread_count;
    Measure base;
    Dials dials;
    Weight *items; /* in the order of their dials */
    size_t count;
    const Dial **stuck; /* those that can move neither way */
    size_t stuck_count;
} Weights;

/* A shard takes every Nth of the numbers. */
bool weights_measure(Meter *meter, Shard shard, Weights *weights, Error *error);
void weights_free(Weights *weights);
