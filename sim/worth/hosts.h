/* The builds over which a feat's worth is averaged: all the legal ones of a cell, or a fair sample of them.
 */
#pragma once

#include "builds/catalogue.h"

/* Start from zero, but for the first four fields. */
typedef struct {
    const BuildQuestion *question;
    CellCompiler *compiler;
    uint64_t cell;
    Error *error;

    Candidate *candidates; /* [host][choice] */
    size_t count, capacity;
    bool is_every_build;
    uint64_t appraisals; /* so far */
    unsigned axes_read;  /* by those, as cell_axes_read gives them */
    Override *overrides;
} Hosts;

void hosts_free(Hosts *hosts);

/* Takes every legal build, if there are at most `most_listed`. Otherwise it draws up to `drawn`, each legal
 * build being as likely as any other. These two fail only where a formula cannot be worked out. */
bool hosts_gather(Hosts *hosts, size_t most_listed, size_t drawn, uint64_t seed);

typedef struct {
    size_t host, choice, candidate; /* that host, with this candidate in place of its own */
} Graft;

bool hosts_appraise(Hosts *hosts, Graft graft, Appraisal *appraisal);
bool hosts_blame(const Hosts *hosts, Graft graft); /* names the build in the error, and gives false */
Variant hosts_variant(Hosts *hosts, Graft graft);  /* until the next call of any of these */
