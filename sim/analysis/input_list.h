/* A run's resolved inputs as paths and values, whichever of scenario, ruleset and tables set them. */
#pragma once

#include "store/results.h"

typedef struct {
    const char *path, *value;
    bool is_inherited; /* it merely follows another input, such as a stat's default */
} Input;

typedef struct {
    Input *items; /* sorted by path; free it */
    size_t count, capacity;
} InputList;

/* False if this release cannot read the stored scenario. The texts are in the arena. */
bool input_list_read(const ResultsHeader *header, Arena *arena, InputList *inputs);
const Input *input_list_find(const InputList *inputs, const char *path); /* or NULL */
