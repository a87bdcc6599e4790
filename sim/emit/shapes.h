/* The core's public structs as tables of their fields, in the order of killtime.h. */
#pragma once

#include "killtime.h"

typedef enum {
    SLOT_TEXT,
    SLOT_BOOL,
    SLOT_INT32,
    SLOT_INT64,
    SLOT_DOUBLE,
    SLOT_ENUM,
    SLOT_RATIO,
    SLOT_STRUCT,
    SLOT_SIDES,   /* both, in place */
    SLOT_TERMS,   /* a kt_dice's, in place */
    SLOT_LIST,    /* a pointer to as many as the int32_t at `count_offset` says */
    SLOT_ATTACKS, /* likewise, times the members of the other side */
} ShapeSlot;

typedef struct Shape Shape;

typedef struct {
    const char *name;
    size_t offset;
    ShapeSlot slot;
    bool keeps_zero;    /* 0 says something to a reader, so it is written out */
    const Shape *shape; /* of a struct or of an array's items */
    size_t count_offset;
    const char *const *constants; /* of an enum */
} ShapeField;

struct Shape {
    const char *type;
    size_t size;
    const ShapeField *fields; /* ends with an empty one */
};

extern const Shape SHAPE_MATCHUP, SHAPE_SIDE, SHAPE_COMBATANT, SHAPE_ACTION, SHAPE_ATTACK, SHAPE_DICE,
    SHAPE_STAGE;
