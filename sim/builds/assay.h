/* What weighing feats and weighing pairs share. For builds/ alone.
 *
 * Some builds from all through the ranking serve as hosts, and are given other ranks whatever their points.
 * All that is made of one host is fought on the same luck. Each host has luck of its own, so the spread among
 * hosts gives an interval that covers both chance and the choice of hosts. */
#pragma once

#include "builds/builds.h"

enum { HOSTS = 24 };

typedef struct {
    Meter *meter;
    Ranking *ranking;
    Arena arena, scratch;
    KeyMap measures; /* by build and host, since many comparisons need the same */
    Order *orders;
    size_t order_count, order_capacity;
} Assay;

/* The build at that host's place in the ranking, or `skipped` places after it. */
const Loadout *assay_host(const Assay *assay, size_t host, size_t skipped);

/* The measure is filled in by the next assay_take. NULL if the build is not allowed. */
const Measure *assay_order(Assay *assay, const Loadout *build, size_t host);
bool assay_take(Assay *assay, Error *error);
void assay_free(Assay *assay);

/* Of a figure over hosts. Start from zero. */
typedef struct {
    double count, mean, squares;
} HostMean;

void host_mean_add(HostMean *mean, double value);
double host_mean_error(HostMean mean); /* its standard error */
Figure95 host_mean_figure(HostMean mean);

bool assay_pairs(Assay *assay, Error *error); /* once the feats are weighed */
