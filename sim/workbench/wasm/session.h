/* The leading worker's one scenario, and its run so far. */
#pragma once

#include "analysis/targets.h"
#include "run/block.h"

typedef struct {
    Scenario *scenario;
    Targets targets;
    RunPlan plan;
    ResultsHeader header;
    size_t block_count; /* 0 until it is planned, and for a sweep that is too large */
    Block **blocks;
    Worker *worker; /* its own, or NULL */
    int players;
    Arena arena;
} Session;

extern Session session;

/* What a player gives back. The encoded tallies follow it. */
typedef struct {
    Tile tile;
    uint64_t done;
    bool failed;
    Error error;
} Played;
