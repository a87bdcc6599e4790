/* Finds a node by its name in logarithmic time, so that a large file is not slow to check for repeats. */
#pragma once

#include "config/node.h"

/* Start from zero. Names are compared byte for byte. */
typedef struct {
    void *root;
} KeySet;

/* Where the node of that name is kept; NULL there until one is stored. `name` must outlive the set. */
Node **key_set_slot(KeySet *set, const char *name);
void key_set_free(KeySet *set);
