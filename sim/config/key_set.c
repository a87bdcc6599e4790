#include "config/key_set.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    Node *node;
} Entry;

static int compare_entries(const void *a, const void *b) {
    return strcmp(((const Entry *)a)->name, ((const Entry *)b)->name);
}

Node **key_set_slot(KeySet *set, const char *name) {
    Entry wanted = {name}, **found = tfind(&wanted, &set->root, compare_entries);
    if (!found) {
        Entry *entry = memory_zeroed(1, sizeof *entry);
        *entry = wanted;
        found = tsearch(entry, &set->root, compare_entries);
        if (!found) abort();
    }
    return &(*found)->node;
}

void key_set_free(KeySet *set) {
    tdestroy(set->root, free);
    set->root = NULL;
}
