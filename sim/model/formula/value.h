/* What a formula gives, and what may stand in a given place. Errors here have no place: the caller adds it.
 */
#pragma once

#include "base/memory.h"
#include "config/number.h"
#include "killtime.h"

/* The entries of a table, or the choices of a switch. Names are in lower snake case. */
typedef struct NameSet {
    const char *what; /* such as `weapon` */
    size_t count;
    const char *const *names;
    const struct Table *table; /* whose entries these are, or NULL */
    size_t later_count; /* the last names, which came after release 1: `all` leaves them out, to keep its
                           cells */
} NameSet;

typedef struct Table {
    NameSet entries, fields;
    int32_t first_slot;                 /* of [entries][fields] */
    const char *const **sorted_entries; /* pointers into entries.names, since a sheet may give thousands */
} Table;

/* unit x (the sum of the terms) + constant, in points. */
typedef struct {
    kt_dice pips; /* the terms alone */
    Number unit, constant;
} Dice;

typedef enum { VALUE_NUMBER, VALUE_SWITCH, VALUE_NAME, VALUE_DICE, VALUE_LIVE } ValueType;

typedef struct {
    ValueType type;
    int32_t index; /* of a name in its set; 0 or 1 for a switch */
    union {
        Number number;
        const NameSet *names;
        const Dice *dice;
        struct Term *term; /* see live.h */
    };
} Value;

typedef enum {
    KIND_ANY,
    KIND_NUMBER,
    KIND_WHOLE,
    KIND_CHANCE,
    KIND_DICE, /* or a number */
    KIND_SWITCH,
    KIND_NAME,
    /* These two are not formulas. */
    KIND_ROTATION,
    KIND_SQUAD
} Kind;

typedef struct {
    Kind kind;
    bool has_min, has_max;
    double min, max;
    const NameSet *names; /* of KIND_NAME */
    bool is_points;       /* so a bare 5% is a slip for a share of something */
} Domain;

#define DOMAIN_FROM(of_kind, least)                                                                          \
    { .kind = (of_kind), .has_min = true, .min = (least) }
#define DOMAIN_WITHIN(of_kind, least, most)                                                                  \
    { .kind = (of_kind), .has_min = true, .has_max = true, .min = (least), .max = (most) }
#define DOMAIN_OF(set)                                                                                       \
    { .kind = KIND_NAME, .names = (set) }
#define NAME_SET(what, array)                                                                                \
    { what, COUNT_OF(array), array, NULL }

static inline Value value_number(Number number) { return (Value){.type = VALUE_NUMBER, .number = number}; }
static inline Value value_switch(bool is_on) { return (Value){.type = VALUE_SWITCH, .index = is_on}; }
static inline Value value_name(const NameSet *names, int index) {
    return (Value){.type = VALUE_NAME, .index = index, .names = names};
}
static inline const char *value_text_of_name(Value name) { return name.names->names[name.index]; }

int name_set_find(const NameSet *set, const char *name); /* its index, or -1 */

/* true, yes and on give 1; false, no and off give 0; anything else gives -1. */
int switch_from_text(const char *text);

/* Converts `value` to the domain's own form, or says why `path` cannot hold it. */
bool value_fit(Value *value, const Domain *domain, const char *path, Error *error);

/* Adds to that error. `is_as_typed` where the number may just lack its percent sign. */
void value_advise_on_chance(Value value, const Domain *domain, bool is_as_typed, Error *error);

void value_write(Value value, Text *out);
void value_write_for(Value value, const Domain *domain, Text *out); /* a chance as 75% */
void domain_write(const Domain *domain, Text *out);                 /* such as `a whole number, 0 or more` */
