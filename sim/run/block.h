/* A block's cells on their way to an answer.
 *
 * A block goes through stages: the exact engine tries each cell, if the scenario asks for it, and then the
 * cells still pending are sampled up to each look. A stage ends only when all of its work is back, and cells
 * are judged only then, so no answer depends on how the work was cut or on the order in which it returned.
 */
#pragma once

#include "run/tile.h"
#include "store/results.h"

typedef struct {
    const RunPlan *plan;
    uint64_t number;
    size_t size, pending; /* cells; the block is finished when none is pending */
    CellStatus *statuses;
    Tally *tallies;

    uint64_t look; /* the trial count that ends this stage, or 0 in the exact stage */
    Spans covered; /* trials in the pending cells' tallies; or the cells that the exact engine has tried */
    Spans undealt; /* this stage's work that nobody has */
} Block;

Block *block_create(const RunPlan *plan, uint64_t number);
void block_free(Block *block);

/* The least work that is worth a tile in this stage. */
uint64_t block_grain(const Block *block);

/* Deals one of `shares` equal parts of what is undealt, of which there must be some, but at most `most`. */
void block_deal(Block *block, uint64_t shares, uint64_t most, Tile *tile);

/* Adds a tile's tallies, takes back what it left, and moves on when the stage is over. False if unsound. */
bool block_accept(Block *block, const Tile *tile, const TileResult *result);

double block_share_done(const Block *block); /* 1 only when finished */

/* The whole state. Work that is dealt and not yet back counts as not done. */
void block_pack(const Block *block, Text *out);
Block *block_unpack(const RunPlan *plan, uint64_t number, Unpacker *in); /* NULL if unsound */
