/* Puts a fight program together. It knows the range of every value, folds what a range decides, and gives
 * each temporary a register. It knows nothing of fights. */
#pragma once

#include "base/memory.h"
#include "fight/machine.h"

/* No value may lie further from 0, so that a sum of two still fits. */
#define MOST_MAGNITUDE (INT64_C(1) << 61)

typedef struct {
    kt_amount least, most;
} Span;

/* A routine that has been written, and can be called. */
typedef struct {
    int32_t entry, depth;
    int32_t temporaries; /* it and those that it calls use the first this many */
    bool is_empty;
} Routine;

typedef struct {
    Instruction instruction;
    size_t first_operand; /* in its draft's list */
} Line;

/* A routine that is being written. Its temporaries are numbered from FIRST_TEMPORARY. */
typedef struct {
    Line *lines;
    Operand *operands;
    struct Temporary *temporaries;
    Opcode *blocks; /* that are open */
    size_t line_count, operand_count, temporary_count, block_count;
    size_t line_capacity, operand_capacity, temporary_capacity, block_capacity;
    int32_t depth, temporaries_below;
} Draft;

typedef struct Temporary {
    Span span;
    int32_t born, last_use; /* lines */
    Operand home;
} Temporary;

enum { FIRST_TEMPORARY = 1 << 28, MOST_OPEN_ROUTINES = 16, CONSTANT_BUCKETS = 256 };

/* Start from zero. Its memory is kept from one program to the next. */
typedef struct {
    Arena *arena;  /* the program's */
    Arena passing; /* for what is needed only while it is written */
    Draft drafts[MOST_OPEN_ROUTINES], *draft;
    Draft whole; /* the routines that are finished */
    Register *registers;
    kt_amount *constants;
    Operand *homes; /* the registers that temporaries take */
    size_t register_count, constant_count, home_count;
    size_t register_capacity, constant_capacity, home_capacity;
    int32_t constant_buckets[CONSTANT_BUCKETS];
    int32_t odds_count;
    kt_amount greatest;
    size_t lines_written;
    bool is_in_phase;
    bool has_overflowed; /* a range passed MOST_MAGNITUDE */
    bool is_stopped;     /* by its user: every block is now skipped */
} Assembler;

void assembler_begin(Assembler *code, Arena *arena);
void assembler_finish(Assembler *code, Program *program); /* fills in all that it knows */
void assembler_free(Assembler *code);

Operand code_constant(Assembler *code, kt_amount value);
Operand code_register(Assembler *code, Register described);
Operand code_temporary(Assembler *code, Span span); /* outside a phase, a shared register */
Span code_span(const Assembler *code, Operand operand);
void code_include(Assembler *code, kt_amount magnitude); /* that a lane must be able to hold */

static inline bool code_is(const Assembler *code, Operand operand, kt_amount value) {
    Span span = code_span(code, operand);
    return span.least == value && span.most == value;
}

/* The instruction may be changed until the next is written. */
Instruction *code_write(Assembler *code, Opcode opcode, const Operand *operands, size_t count,
                        const void *detail);
#define CODE_WRITE(code, opcode, detail, ...)                                                                \
    code_write(code, opcode, (const Operand[]){__VA_ARGS__},                                                 \
               sizeof((const Operand[]){__VA_ARGS__}) / sizeof(Operand), detail)
#define CODE_KEEP(code, type, ...) ((type *)arena_copy((code)->arena, &(type){__VA_ARGS__}, 1, sizeof(type)))

/* Blocks. Each opener gives false if the block can never run, and then writes nothing. code_close ends all
 * that were opened since the mark, so that several conditions can be strung together with &&. */
typedef size_t Mark;
static inline Mark code_mark(const Assembler *code) { return code->draft->block_count; }
bool code_if(Assembler *code, Operand truth);
bool code_if_equal(Assembler *code, Operand a, Operand b);
bool code_loop(Assembler *code, Operand count, uint32_t site);
bool code_while(Assembler *code, Operand truth); /* directly within a loop of more than one repeat */
bool code_phase(Assembler *code);
void code_close(Assembler *code, Mark mark);

/* A point in the open routine. code_rewind drops all that has been written since, which must be whole blocks.
 */
typedef struct {
    size_t lines, operands;
} Position;
static inline Position code_position(const Assembler *code) {
    return (Position){code->draft->line_count, code->draft->operand_count};
}
static inline void code_rewind(Assembler *code, Position to) {
    code->draft->line_count = to.lines;
    code->draft->operand_count = to.operands;
}

/* A routine is called within a phase, and is written when first needed, in the middle of its caller. */
void code_begin_routine(Assembler *code);
Routine code_end_routine(Assembler *code);
void code_call(Assembler *code, Routine routine, uint32_t site);

/* arithmetic.c. A result may be one of the inputs, so it changes when that register does. */
Operand code_calculate(Assembler *code, Opcode opcode, Operand a, Operand b);
Operand code_select(Assembler *code, Operand truth, Operand a, Operand b);
Operand code_not(Assembler *code, Operand truth);
Operand code_offset(Assembler *code, Operand a, kt_amount by);
Operand code_clamp(Assembler *code, Operand a, Span span);
Operand code_look_up(Assembler *code, Operand index, const kt_amount *values, size_t count);

/* floor((a x num + bias) / den), for den above 0. */
Operand code_scale(Assembler *code, Operand a, kt_amount num, kt_amount bias, kt_amount den);

Operand code_snapshot(Assembler *code, Operand a);                /* stays as `a` is now */
Operand code_variable(Assembler *code, Operand first, Span span); /* a temporary for code_set */
void code_set(Assembler *code, Operand target, Operand value);
void code_forget(Assembler *code, Operand target);

static inline Operand code_and(Assembler *code, Operand a, Operand b) {
    return code_calculate(code, DO_AND, a, b);
}
static inline Operand code_or(Assembler *code, Operand a, Operand b) {
    return code_calculate(code, DO_OR, a, b);
}
static inline Operand code_any(Assembler *code, Operand amount) {
    return code_calculate(code, DO_LESS, OPERAND_ZERO, amount);
}
static inline Span span_of_truth(void) { return (Span){-1, 0}; }

/* routine.c, for assembler.c: moves the open draft into `whole`. */
Routine routine_finish(Assembler *code);
Line *draft_add(Draft *draft, Instruction instruction, const Operand *operands);
