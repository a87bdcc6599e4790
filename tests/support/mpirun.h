/* The words that start some MPI ranks. Only for a build with KILLTIME_MPI. */
#pragma once

#include <mpi.h>

/* These options keep Open MPI on this machine. Version 5 has no `isolated`, and refuses to use only `lo`. */
#if OMPI_MAJOR_VERSION < 5
#define ONLY_HERE "--mca", "oob_tcp_if_include", "lo", "--mca", "plm", "isolated"
#else
#define ONLY_HERE "--host", "localhost"
#endif

/* Open MPI never frees much of what it allocates. */
#define MPIRUN(ranks)                                                                                        \
    "env", "ASAN_OPTIONS=abort_on_error=1:detect_leaks=0", "mpirun", "--mca", "pml", "ob1", "--mca", "btl",  \
        "self,vader", ONLY_HERE, "--oversubscribe", "--allow-run-as-root", "-n", ranks
