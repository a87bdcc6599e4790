/* How `run` uses MPI. Only this file and builds/crew.c know MPI.
 *
 * For each run the leader sends every follower a JOB. Each follower's thread then sends a REPORT, with the
 * result of its last tile if it had one, and gets a tile in answer, until it gets an empty message. An empty
 * JOB ends it all. Open MPI spins while it waits, which would take a core from the work, so waits here poll
 * and nap instead. An MPI error ends every rank, and the journal has the work.
 */
#include "run/cluster.h"

#include "run/launcher.h"

#include <stdlib.h>

struct Cluster {
    int rank, rank_count, threads;
    int *first_seats; /* by rank, among the remote seats; one more entry holds their count */
    atomic_int *stop;
};

bool cluster_is_leader(const Cluster *cluster) { return !cluster || cluster->rank == 0; }

int cluster_rank_count(const Cluster *cluster) { return cluster ? cluster->rank_count : 1; }

int cluster_remote_threads(const Cluster *cluster) {
    return cluster ? cluster->first_seats[cluster->rank_count] : 0;
}

#ifndef KILLTIME_MPI

bool cluster_join(Cluster **cluster, int *threads, atomic_int *stop, Error *error) {
    (void)stop;
    *cluster = NULL;
    if (*threads == 0) *threads = survey_default_threads();
    return !launcher_started_ranks() ||
           error_input(error, "this program was built without MPI. Install Open MPI "
                              "(libopenmpi-dev) and build it again, or use --shard.");
}

void cluster_leave(Cluster *cluster) { (void)cluster; }

void cluster_lead(Cluster *cluster, const RunPlan *plan, Board *board, int first_seat) {
    (void)cluster, (void)plan, (void)board, (void)first_seat;
}

void cluster_follow(Cluster *cluster, Simd simd) { (void)cluster, (void)simd; }

#else

#include "run/processors.h"

#include <math.h>
#include <mpi.h>
#include <string.h>
#include <time.h>

enum { LEADER = 0 };
enum { TAG_JOB, TAG_REPORT, TAG_TILE /* + the thread */ };
enum { REPORT_NOTHING, REPORT_TALLIES, REPORT_FAILURE };
enum { FIRST_NAP_NANOSECONDS = 20000, LONGEST_NAP_NANOSECONDS = 1000000 };

static void nap(long *nanoseconds) {
    if (*nanoseconds < LONGEST_NAP_NANOSECONDS) *nanoseconds += *nanoseconds / 4 + FIRST_NAP_NANOSECONDS;
    nanosleep(&(struct timespec){.tv_nsec = *nanoseconds}, NULL);
}

static void send_bytes(int rank, int tag, const void *bytes, size_t length) {
    MPI_Request request;
#pragma omp critical(mpi)
    MPI_Isend(bytes, (int)length, MPI_BYTE, rank, tag, MPI_COMM_WORLD, &request);
    int is_sent = 0;
    for (long pause = 0;; nap(&pause)) {
#pragma omp critical(mpi)
        MPI_Request_get_status(request, &is_sent, MPI_STATUS_IGNORE);
        if (is_sent) break;
    }
#pragma omp critical(mpi)
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

/* Gives the sender's rank, or -1 if no message has come. */
static int try_receive(int rank, int tag, Text *message) {
    int has_come = 0, length = 0;
    MPI_Status status;
#pragma omp critical(mpi)
    {
        /* Twice, since Open MPI takes in new messages only after it has looked. */
        for (int look = 0; look < 2 && !has_come; look++)
            MPI_Iprobe(rank, tag, MPI_COMM_WORLD, &has_come, &status);
        if (has_come) {
            MPI_Get_count(&status, MPI_BYTE, &length);
            message->data = memory_reserve(message->data, &message->capacity, (size_t)length + 1, 1);
            MPI_Recv(message->data, length, MPI_BYTE, status.MPI_SOURCE, tag, MPI_COMM_WORLD, &status);
            message->data[message->length = (size_t)length] = '\0';
        }
    }
    return has_come ? status.MPI_SOURCE : -1;
}

/* False for an empty message. */
static bool receive_from_leader(int tag, Text *message) {
    for (long pause = 0; try_receive(LEADER, tag, message) < 0;) nap(&pause);
    return message->length > 0;
}

/* Each processor that this rank may use counts as a share, split among the ranks that may use it too. */
static int fair_share_of_machine(void) {
    int is_allowed[MAX_PROCESSORS], users[MAX_PROCESSORS];
    processors_allowed(is_allowed);
    MPI_Comm machine;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Allreduce(is_allowed, users, MAX_PROCESSORS, MPI_INT, MPI_SUM, machine);
    MPI_Comm_free(&machine);
    double share = 0;
    for (size_t cpu = 0; cpu < MAX_PROCESSORS; cpu++) share += is_allowed[cpu] ? 1.0 / users[cpu] : 0;
    return (int)fmax(round(share), 1);
}

static void count_seats(Cluster *cluster) {
    int *seats = cluster->first_seats = memory_zeroed((size_t)cluster->rank_count + 1, sizeof(int));
    int own = cluster->rank == LEADER ? 0 : cluster->threads;
    MPI_Allgather(&own, 1, MPI_INT, seats + 1, 1, MPI_INT, MPI_COMM_WORLD);
    for (int rank = 1; rank <= cluster->rank_count; rank++) seats[rank] += seats[rank - 1];
}

bool cluster_join(Cluster **joined, int *threads, atomic_int *stop, Error *error) {
    *joined = NULL;
    bool has_thread_count = *threads != 0 || getenv("OMP_NUM_THREADS");
    if (*threads == 0) *threads = survey_default_threads();
    if (!launcher_started_ranks()) return true;
    int support = 0;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &support);
    if (support < MPI_THREAD_SERIALIZED) {
        MPI_Finalize();
        return error_failed(error, "this MPI library cannot be used with threads");
    }
    int share = fair_share_of_machine();
    if (!has_thread_count) *threads = share;
    Cluster *cluster = *joined = memory_zeroed(1, sizeof *cluster);
    *cluster = (Cluster){.threads = *threads, .stop = stop};
    MPI_Comm_rank(MPI_COMM_WORLD, &cluster->rank);
    MPI_Comm_size(MPI_COMM_WORLD, &cluster->rank_count);
    count_seats(cluster);
    return true;
}

static void send_job(const Cluster *cluster, const Text *job) {
    for (int rank = 1; rank < cluster->rank_count; rank++) send_bytes(rank, TAG_JOB, job->data, job->length);
}

void cluster_leave(Cluster *cluster) {
    if (!cluster) return;
    if (cluster->rank == LEADER) send_job(cluster, &(Text){0});
    MPI_Finalize();
    free(cluster->first_seats);
    free(cluster);
}

/* The leader ----------------------------------------------------------------------------------------------
 */

typedef struct {
    int rank, thread;
} Guest;

typedef struct {
    Cluster *cluster;
    Board *board;
    int first_seat, seated;
    Guest *waiting; /* those told by the board to ask again */
    int waiting_count;
} Service;

static void serve(Service *service, Guest guest, const TileResult *result) {
    Tile tile;
    int seat = service->first_seat + service->cluster->first_seats[guest.rank] + guest.thread;
    Deal deal = board_swap(service->board, seat, result, &tile);
    if (deal == DEAL_LATER)
        service->waiting[service->waiting_count++] = guest;
    else
        send_bytes(guest.rank, TAG_TILE + guest.thread, &tile, deal == DEAL_TILE ? sizeof tile : 0);
    service->seated -= deal == DEAL_OVER;
}

static void serve_report(Service *service, int rank, const Text *report, TileResult *result) {
    const int *first_seats = service->cluster->first_seats;
    Unpacker in = unpacker_over(report);
    Guest guest = {rank, (int)unpack_number(&in, (uint64_t)(first_seats[rank + 1] - first_seats[rank] - 1))};
    int stop = (int)unpack_number(&in, INT32_MAX), kind = (int)unpack_number(&in, REPORT_FAILURE);
    if (stop) *service->cluster->stop = stop;
    result->failed = kind == REPORT_FAILURE;
    if (kind == REPORT_FAILURE) {
        int status = (int)unpack_number(&in, EXIT_FAILED);
        bool has_place = unpack_number(&in, 1);
        error_set(&result->error, status, "%s", (const char *)in.at);
        result->error.has_place = has_place;
    } else if (kind == REPORT_TALLIES) {
        result->done = unpack_number(&in, UINT64_MAX);
        text_clear(&result->tallies);
        text_add_bytes(&result->tallies, in.at, (size_t)(in.end - in.at));
    }
    serve(service, guest, kind == REPORT_NOTHING ? NULL : result);
}

void cluster_lead(Cluster *cluster, const RunPlan *plan, Board *board, int first_seat) {
    int seats = cluster_remote_threads(cluster);
    Service service = {cluster, board, first_seat, seats, memory_zeroed((size_t)seats, sizeof(Guest))};
    TileResult result = {0};
    Text message = {0};
    recipe_pack(plan, &message);
    send_job(cluster, &message);
    for (long pause = 0; service.seated > 0;) {
        int rank = try_receive(MPI_ANY_SOURCE, TAG_REPORT, &message);
        if (rank >= 0) {
            serve_report(&service, rank, &message, &result);
            pause = 0;
            continue;
        }
        int count = service.waiting_count;
        service.waiting_count = 0;
        for (int i = 0; i < count; i++) serve(&service, service.waiting[i], NULL);
        nap(&pause);
    }
    text_free(&message);
    text_free(&result.tallies);
    free(service.waiting);
}

/* The followers -------------------------------------------------------------------------------------------
 */

static void send_report(const Cluster *cluster, int thread, const TileResult *result, Text *report) {
    text_clear(report);
    pack_number(report, (uint64_t)thread);
    pack_number(report, (uint64_t)*cluster->stop);
    pack_number(report, !result ? REPORT_NOTHING : result->failed ? REPORT_FAILURE : REPORT_TALLIES);
    if (result && result->failed) {
        pack_number(report, (uint64_t)result->error.status);
        pack_number(report, result->error.has_place);
        text_add(report, result->error.message);
    } else if (result) {
        pack_number(report, result->done);
        text_add_bytes(report, result->tallies.data, result->tallies.length);
    }
    send_bytes(LEADER, TAG_REPORT, report->data, report->length);
}

/* Without a plan it reports `failure`, and the board then deals no tile. */
static void follow_as_thread(const Cluster *cluster, int thread, const RunPlan *plan, Simd simd,
                             const Error *failure) {
    Worker *worker = plan ? worker_create(plan, simd) : NULL;
    if (worker) worker_set_halt_flag(worker, cluster->stop);
    TileResult result = {.failed = true, .error = *failure};
    Text message = {0};
    send_report(cluster, thread, plan ? NULL : &result, &message);
    while (receive_from_leader(TAG_TILE + thread, &message)) {
        Tile tile;
        memcpy(&tile, message.data, sizeof tile);
        worker_do(worker, &tile, cluster->stop, &result);
        send_report(cluster, thread, &result, &message);
    }
    worker_free(worker);
    text_free(&message);
    text_free(&result.tallies);
}

static Scenario *read_job(const Cluster *cluster, const Text *job, Simd simd, RunPlan *plan, Error *error) {
    Arena arena = {0};
    Unpacker in = unpacker_over(job);
    Recipe recipe;
    Scenario *scenario = NULL;
    if (!recipe_unpack(&in, &arena, &recipe) || recipe.sampler_version != SAMPLER_VERSION)
        error_failed(error, "rank %d runs another version of Killtime than rank 0", cluster->rank);
    else if (!simd_is_supported(simd))
        error_failed(error, "the processor of rank %d lacks %s", cluster->rank, simd_name(simd));
    else if (!(scenario = plan_from_recipe(&recipe, "the leader's job", plan, error)))
        error->status = EXIT_FAILED; /* the leader read it, so the input is not at fault */
    arena_free(&arena);
    return scenario;
}

void cluster_follow(Cluster *cluster, Simd simd) {
    Text job = {0};
    while (receive_from_leader(TAG_JOB, &job)) {
        RunPlan plan;
        Error error = {0};
        Scenario *scenario = read_job(cluster, &job, simd, &plan, &error);
#pragma omp parallel for num_threads(cluster->threads) schedule(static, 1)
        for (int thread = 0; thread < cluster->threads; thread++)
            follow_as_thread(cluster, thread, scenario ? &plan : NULL, simd, &error);
        if (scenario) scenario_free(scenario);
    }
    text_free(&job);
}

#endif
