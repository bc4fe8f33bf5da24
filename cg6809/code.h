/* Machine code as data: what selection writes, and the finishing steps rearrange and print. */
#ifndef CG6809_CODE_H
#define CG6809_CODE_H

#include <assert.h>

#include "compiler/ir/ir.h"
#include "target/cost.h"
#include "target/registers.h"

/* The instructions that work on a register. One that does not exist is M_NOP. */
typedef struct {
    Mnemonic load, store, compare, load_address;
} RegisterMnemonics;

extern const RegisterMnemonics register_mnemonics[VALUE_REGISTERS];

/* Memory in the frame. `offset` counts from the start of its kind until the frame is laid out. */
typedef enum { AREA_OUTGOING, AREA_HOME, AREA_SLOT, AREA_INCOMING, AREA_DIRECT } AreaKind;
typedef struct {
    AreaKind kind;
    int size, offset;
    double uses;
} Area;

typedef enum {
    FORM_NONE,
    FORM_IMMEDIATE, /* symbol + offset, or the part of that */
    FORM_ABSOLUTE,  /* symbol + offset */
    FORM_DIRECT,    /* the same, in the direct page */
    FORM_FRAME,     /* area + offset; it becomes FORM_INDEXED or FORM_DIRECT */
    FORM_INDEXED,   /* from `base`: by `index`, or by symbol + offset if that is INDEX_PLAIN */
    FORM_PAIR,      /* from `base` to `other` */
    FORM_LIST,      /* `offset` is a CacheSet, with LIST_PC */
    FORM_SKIP,      /* a branch over `offset` instructions; one among those ends where it does */
    FORM_ASSEMBLY,  /* no instruction, but the text of `assembly` */
} Form;
enum { LIST_PC = 1 << CACHE_CELLS, MOST_SKIPPED = 5 };

typedef enum { PART_WHOLE, PART_HIGH, PART_LOW } Part;

typedef struct {
    Form form : 8;
    CpuRegister base : 8;
    union {
        uint8_t other; /* a CpuRegister */
        uint8_t mask;  /* of OIM and its like, whose operands are in memory */
    };
    IndexMode index : 8;
    Part part : 8;
    bool is_indirect;
    int16_t offset;
    const Symbol *symbol;
    union {
        Area *area;
        const Value *assembly;
    };
} Operand;

typedef struct Sight Sight; /* for -g: see describe/sight.h */

typedef struct {
    Mnemonic mnemonic;
    Operand operand;
    Location where;
    const Sight *sight; /* or NULL */
} Code;
typedef VECTOR(Code) CodeVector;

Expense code_expense(const Processor *processor, Mnemonic mnemonic, const Operand *operand);
/* They are the same on every processor. */
int code_bytes(const Code *code);
bool code_equal(const Code *a, const Code *b);
/* Whether a FORM_SKIP may pass over the instruction at an index, and whether one ends after it. */
bool code_is_skipped(const CodeVector *code, int index);
bool code_ends_skip(const CodeVector *code, int index);

static inline CacheSet cells_lacked(const Processor *processor)
{
    return processor->is_6309 ? 0 : CELLS_W;
}

static inline bool keeps_flags(Mnemonic mnemonic)
{
    return mnemonic == M_TFR || mnemonic == M_EXG || mnemonic == M_LEAU || mnemonic == M_ABX;
}

static inline Operand immediate(int number)
{
    return (Operand){.form = FORM_IMMEDIATE, .offset = (int16_t)number};
}

static inline Operand high_byte_of(const Symbol *symbol)
{
    return (Operand){.form = FORM_IMMEDIATE, .part = PART_HIGH, .symbol = symbol};
}

static inline Operand register_pair(CpuRegister from, CpuRegister to)
{
    return (Operand){.form = FORM_PAIR, .base = from, .other = to};
}

static inline Operand indexed(CpuRegister base, int offset)
{
    return (Operand){.form = FORM_INDEXED, .base = base, .offset = (int16_t)offset};
}

static inline IndexMode index_mode_of(CpuRegister accumulator)
{
    static const IndexMode modes[] = {
        [REG_W] = INDEX_W, [REG_D] = INDEX_D, [REG_B] = INDEX_B, [REG_A] = INDEX_A};
    assert(accumulator >= REG_W && accumulator <= REG_A);
    return modes[accumulator];
}

enum { MOST_DP_CODES = 3 };
/* Writes instructions that load DP through A and change the flags. Returns their number. */
int code_to_set_dp(Code codes[MOST_DP_CODES], Operand page, bool keeps_a);

/* A run of code with one way in. */
typedef enum {
    EXIT_NONE,   /* its code leaves by itself, or never ends */
    EXIT_JUMP,   /* to targets[0] */
    EXIT_BRANCH, /* to targets[0] by `branch`, or else to targets[1] */
    EXIT_TABLE,  /* its code ends in a jump through `table`, whose entries are the targets */
    EXIT_RETURN, /* it still needs its epilogue */
} Exit;

typedef struct Run {
    int id; /* below Routine.run_count */
    CodeVector code;
    Exit exit;
    Mnemonic branch;
    VECTOR(struct Run *) targets;
    const Symbol *table;
    const Symbol *label;    /* if it is a subroutine */
    double frequency, heat; /* as in LowBlock */
    double taken;           /* the share of its runs that branch */
    Location where;         /* of the exit */
    const Sight *sight;     /* likewise */
} Run;
typedef VECTOR(Run *) RunVector;

/* The code of one function. */
typedef struct {
    Arena *arena;
    const Symbol *symbol;
    RunVector runs; /* the first is the entry */
    int run_count;
    Area *slots;       /* by Slot.id; offsets are from S after the prologue */
    int frame_pointer; /* where U points while assembly runs, likewise */
    int stack_bytes;   /* from that S up to the return address */
    int slipped_bytes; /* by which the prologue has moved the return address down */
} Routine;
typedef VECTOR(Routine *) RoutineVector;

Run *run_new(Routine *routine, double frequency);
int run_bytes(const Run *run);
/* The run that stands after the one at an index, or NULL. */
const Run *run_after(const Routine *routine, int index);

/* The branch and the jump that end a run, given the run that follows it. */
typedef struct {
    Mnemonic branch;
    const Run *taken, *jumped; /* either may be NULL */
} Way;

Way way_out(const Routine *routine, int index);

/* For qsort: the heavier comes first, and among equals the one that was first in some order. So no
 * output depends on how the host sorts. */
static inline int heavier_first(double weight, int order, double other_weight, int other_order)
{
    if (weight != other_weight)
        return weight < other_weight ? 1 : -1;
    return order - other_order;
}

#endif
