/* A study's tables in words, for the terminal and the page. */
#pragma once

#include "store/study.h"

enum { MOST_STUDY_GRIDS = 4 };

typedef struct {
    const char *id, *title;
    const char *about; /* what its figures are */
    size_t rows, columns, text_columns;
    const char **fields; /* the headings, and then row by row */
} StudyGrid;

/* Those that have rows: for `builds` the ranking, the feats, the pairs and the cells, in that order. */
size_t study_grids(const Study *study, Arena *arena, StudyGrid grids[MOST_STUDY_GRIDS]);

const char *study_summary(const Study *study); /* the first of its findings */
