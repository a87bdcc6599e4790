#include "base/crew.h"

#include <omp.h>
#include <pthread.h>
#include <stddef.h>

struct Crew {
    int seats;
    pthread_mutex_t lock; /* over all that follows, and each errand's `next` and `is_done` */
    pthread_cond_t has_work, has_result;
    Errand *first, *last; /* that nobody has begun */
    bool is_dismissed;
};

/* With the lock held before and after. */
static void do_first_errand(Crew *crew, int seat) {
    Errand *errand = crew->first;
    crew->first = errand->next;
    pthread_mutex_unlock(&crew->lock);
    errand->run(errand, seat);
    pthread_mutex_lock(&crew->lock);
    errand->is_done = true;
    pthread_cond_signal(&crew->has_result);
}

static void serve(Crew *crew, int seat) {
    pthread_mutex_lock(&crew->lock);
    while (!crew->is_dismissed) {
        if (crew->first)
            do_first_errand(crew, seat);
        else
            pthread_cond_wait(&crew->has_work, &crew->lock);
    }
    pthread_mutex_unlock(&crew->lock);
}

static void dismiss(Crew *crew) {
    pthread_mutex_lock(&crew->lock);
    crew->is_dismissed = true;
    pthread_cond_broadcast(&crew->has_work);
    pthread_mutex_unlock(&crew->lock);
}

/* The threads are OpenMP's, so that they run where the user has bound them. */
void crew_lead(int threads, void (*lead)(Crew *crew, void *context), void *context) {
    if (threads <= 1) {
        lead(NULL, context);
        return;
    }
    Crew crew = {.seats = threads};
    pthread_mutex_init(&crew.lock, NULL);
    pthread_cond_init(&crew.has_work, NULL);
    pthread_cond_init(&crew.has_result, NULL);
#pragma omp parallel num_threads(threads)
    if (omp_get_thread_num() == 0) {
        lead(&crew, context);
        dismiss(&crew);
    } else {
        serve(&crew, omp_get_thread_num());
    }
    pthread_cond_destroy(&crew.has_result);
    pthread_cond_destroy(&crew.has_work);
    pthread_mutex_destroy(&crew.lock);
}

int crew_seats(const Crew *crew) { return crew ? crew->seats : 1; }

void crew_send(Crew *crew, Errand *errand) {
    errand->next = NULL;
    errand->is_done = crew == NULL;
    if (!crew) {
        errand->run(errand, 0);
        return;
    }
    pthread_mutex_lock(&crew->lock);
    *(crew->first ? &crew->last->next : &crew->first) = errand;
    crew->last = errand;
    pthread_cond_signal(&crew->has_work);
    pthread_mutex_unlock(&crew->lock);
}

bool crew_is_done(Crew *crew, const Errand *errand) {
    if (!crew) return errand->is_done;
    pthread_mutex_lock(&crew->lock);
    bool is_done = errand->is_done;
    pthread_mutex_unlock(&crew->lock);
    return is_done;
}

void crew_await(Crew *crew, const Errand *errand) {
    if (!crew) return;
    pthread_mutex_lock(&crew->lock);
    while (!errand->is_done) {
        if (crew->first)
            do_first_errand(crew, 0);
        else
            pthread_cond_wait(&crew->has_result, &crew->lock);
    }
    pthread_mutex_unlock(&crew->lock);
}
