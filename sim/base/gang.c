#include "base/gang.h"

#include <omp.h>
#include <pthread.h>
#include <stddef.h>

struct Gang {
    int seats;
    pthread_mutex_t lock; /* over all that follows, and each errand's `next` and `is_done` */
    pthread_cond_t has_work, has_result;
    Errand *first, *last; /* that nobody has begun */
    bool is_dismissed;
};

/* With the lock held before and after. */
static void do_first_errand(Gang *gang, int seat) {
    Errand *errand = gang->first;
    gang->first = errand->next;
    pthread_mutex_unlock(&gang->lock);
    errand->run(errand, seat);
    pthread_mutex_lock(&gang->lock);
    errand->is_done = true;
    pthread_cond_signal(&gang->has_result);
}

static void serve(Gang *gang, int seat) {
    pthread_mutex_lock(&gang->lock);
    while (!gang->is_dismissed) {
        if (gang->first)
            do_first_errand(gang, seat);
        else
            pthread_cond_wait(&gang->has_work, &gang->lock);
    }
    pthread_mutex_unlock(&gang->lock);
}

static void dismiss(Gang *gang) {
    pthread_mutex_lock(&gang->lock);
    gang->is_dismissed = true;
    pthread_cond_broadcast(&gang->has_work);
    pthread_mutex_unlock(&gang->lock);
}

/* The threads are OpenMP's, so that they run where the user has bound them. */
void gang_lead(int threads, void (*lead)(Gang *gang, void *context), void *context) {
    if (threads <= 1) {
        lead(NULL, context);
        return;
    }
    Gang gang = {.seats = threads};
    pthread_mutex_init(&gang.lock, NULL);
    pthread_cond_init(&gang.has_work, NULL);
    pthread_cond_init(&gang.has_result, NULL);
#pragma omp parallel num_threads(threads)
    if (omp_get_thread_num() == 0) {
        lead(&gang, context);
        dismiss(&gang);
    } else {
        serve(&gang, omp_get_thread_num());
    }
    pthread_cond_destroy(&gang.has_result);
    pthread_cond_destroy(&gang.has_work);
    pthread_mutex_destroy(&gang.lock);
}

int gang_seats(const Gang *gang) { return gang ? gang->seats : 1; }

void gang_send(Gang *gang, Errand *errand) {
    errand->next = NULL;
    errand->is_done = gang == NULL;
    if (!gang) {
        errand->run(errand, 0);
        return;
    }
    pthread_mutex_lock(&gang->lock);
    *(gang->first ? &gang->last->next : &gang->first) = errand;
    gang->last = errand;
    pthread_cond_signal(&gang->has_work);
    pthread_mutex_unlock(&gang->lock);
}

bool gang_is_done(Gang *gang, const Errand *errand) {
    if (!gang) return errand->is_done;
    pthread_mutex_lock(&gang->lock);
    bool is_done = errand->is_done;
    pthread_mutex_unlock(&gang->lock);
    return is_done;
}

void gang_await(Gang *gang, const Errand *errand) {
    if (!gang) return;
    pthread_mutex_lock(&gang->lock);
    while (!errand->is_done) {
        if (gang->first)
            do_first_errand(gang, 0);
        else
            pthread_cond_wait(&gang->has_result, &gang->lock);
    }
    pthread_mutex_unlock(&gang->lock);
}
