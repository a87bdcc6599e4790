/* Tells whether two compiled cells are the same fight. */
#pragma once

#include "base/key_map.h"
#include "model/cell.h"

/* A hash of the seed and of every number in the program. Names are left out. */
Key cell_fingerprint(const Cell *cell);
