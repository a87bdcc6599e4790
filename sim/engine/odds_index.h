/* The core's table for a roll, with a search tree for the kernels. A table knows chances and dice terms but
 * no amounts, so cells that differ in flat damage or in defences share it. */
#pragma once

#include "base/memory.h"
#include "base/text.h"
#include "fight/luck.h"

enum { MOST_VECTOR_ENTRIES = 128 };

/* The high halves of a table's last words, padded with 0xffff, in order and as a tree of `depth` levels whose
 * level n starts at 2^n. A tree of several tables has one under each node of level `top`. */
typedef struct {
    int top, depth;
    uint16_t in_order[MOST_VECTOR_ENTRIES], nodes[MOST_VECTOR_ENTRIES + 32];

    /* The same as bytes, less 128 so that they compare as signed. At most `crowd` share a high byte. */
    int8_t high_bytes[MOST_VECTOR_ENTRIES], low_bytes[MOST_VECTOR_ENTRIES], node_bytes[MOST_VECTOR_ENTRIES];
    int crowd;
} SearchTree;

typedef struct {
    size_t number; /* among its OddsIndexes */
    OddsTable table;
    bool is_small; /* enough to have a tree */
    SearchTree tree;
} OddsIndex;

/* Equal tables are built once. Start from zero. */
typedef struct {
    Arena arena;
    Text recipe;
    size_t count, bytes;
    struct KeptIndex *buckets[256];
} OddsIndexes;

const OddsIndex *odds_index(OddsIndexes *indexes, const Odds *odds);

/* One tree for all of these, or NULL if they do not fit in one. */
const SearchTree *odds_joint_tree(OddsIndexes *indexes, const OddsIndex *const *cases, size_t count);
void odds_indexes_free(OddsIndexes *indexes); /* and leaves them empty */
