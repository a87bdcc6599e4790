/* One measurement of one fight. It depends on the fight, the pass and the trials alone. For tune/ alone. */
#pragma once

#include "tune/fights.h"

typedef struct Job {
    Fight *fight;
    Pass pass;
    uint64_t trials;

    Error *failure;  /* to be freed; NULL if the figures were filled */
    bool is_refused; /* the failure is the exact engine's, and not the setting's */
    double shots;    /* in a trial, or as many as would take as long */
    uint64_t fight_count;
    unsigned axes_read; /* by a worth's fights, which were not compiled before */
} Job;

/* Any thread may call it, with a compiler and an arena of its own. */
void job_carry_out(const Fights *fights, Job *job, CellCompiler *compiler, Arena *arena);
