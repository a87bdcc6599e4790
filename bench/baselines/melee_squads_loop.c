/* The speed baseline for melee_squads.yaml; see loop.h. */
#define SIDE 4
#include "melee_loop.c"
