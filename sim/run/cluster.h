/* The ranks that mpirun started. Rank 0 leads: it alone reads files, writes files and prints. The others are
 * sent each run's recipe, and their threads take seats at rank 0's board. */
#pragma once

#include "run/board.h"

typedef struct Cluster Cluster;

/* Sets `*cluster` to NULL unless mpirun started several ranks. `*threads`, if 0, becomes this process's fair
 * share of its machine. When `*stop` is set on any rank, it is passed on to the leader's. Without MPI in the
 * build, several ranks are bad usage. */
bool cluster_join(Cluster **cluster, int *threads, atomic_int *stop, Error *error);

/* These take NULL for a process on its own. */
bool cluster_is_leader(const Cluster *cluster);
int cluster_rank_count(const Cluster *cluster);
int cluster_remote_threads(const Cluster *cluster);
void cluster_leave(Cluster *cluster); /* when the leader leaves, cluster_follow returns */

/* Serves the other ranks' threads, in the seats from `first_seat`, until the board has sent them all away. */
void cluster_lead(Cluster *cluster, const RunPlan *plan, Board *board, int first_seat);

void cluster_follow(Cluster *cluster, Simd simd);
