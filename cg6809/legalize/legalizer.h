/* What the parts of legalization share. Each IR value becomes a row of bytes. */
#ifndef CG6809_LEGALIZE_LEGALIZER_H
#define CG6809_LEGALIZE_LEGALIZER_H

#include "cg6809/legalize/legalize.h"

typedef struct {
    LowFunction *low;
    Signature *const *callees;
    const Flow *flow;
    Bytes *values;     /* by Value.id */
    Bytes *phi_inputs; /* by Value.id: what the predecessors copy into */
    Map symbols;       /* the variables that stand for addresses of symbols */
    Map divisions;     /* quotients and remainders, by block and operands */
    LowBlock *block;
    Location where;
} Legalizer;

static inline OptimizationLevel level_here(const Legalizer *legalizer, Gain gain)
{
    return level_in(legalizer->low, legalizer->block, gain);
}

/* bytes.c */

Bytes constant_bytes(int size, uint64_t number);
Bytes bytes_of_word(Word word);
Bytes bytes_of(Legalizer *legalizer, const Value *value);
/* Of a value of at most 16 bits. */
Word word_of(Legalizer *legalizer, const Value *value);
Word symbol_word(Legalizer *legalizer, const Symbol *symbol, int offset);
/* Truncated, or extended with zeros. */
Bytes resized(Bytes bytes, int size);
/* `size` bytes from at[first] on, with zeros for those that lie outside. */
Bytes slice(Bytes bytes, int first, int size);
Bytes sign_extended(Legalizer *legalizer, Bytes bytes, int size);
/* How many are left without the zeros at the top. */
int significant_bytes(Bytes bytes);
/* The word whose low byte is at[index], or that byte alone if it is the last. */
Word word_at(const Bytes *bytes, int index);
void put_word(Bytes *bytes, int index, Word word);

Instruction *append(Legalizer *legalizer, LowOp op, int size);
/* Appends an operation with a new variable, as large as `left`, for its result. */
Instruction *compute(Legalizer *legalizer, LowOp op, Word left, Word right);
/* The word itself, or a copy in one variable if it is mixed. */
Word unmixed(Legalizer *legalizer, Word word);

/* integers.c */

/* `op` is LOW_ADD or LOW_SUB. */
Bytes sum(Legalizer *legalizer, LowOp op, Bytes left, Bytes right);
Bytes logic(Legalizer *legalizer, LowOp op, Bytes left, Bytes right);
/* The low form's operation for OP_SHL, OP_LSHR or OP_ASHR. */
LowOp low_shift(Op op);
Bytes shift_once(Legalizer *legalizer, LowOp op, Bytes bytes, bool takes_carry);
/* Only the low `wanted` bytes of the result need be right. */
Bytes shifted(Legalizer *legalizer, LowOp op, Bytes bytes, int count, int wanted);
Bytes legalize_shift(Legalizer *legalizer, const Value *value);

/* rotations.c */

/* Whether a shift needs no code, since its one user rotates without reading it. */
bool is_left_to_rotation(const Value *shift);
/* Does an OP_OR, OP_XOR or OP_ADD of two shifts that go opposite ways, if that is what it is. */
bool legalize_rotation(Legalizer *legalizer, const Value *value, Bytes *result);

/* products.c */

Word byte_product(Legalizer *legalizer, Byte left, Byte right);
Bytes legalize_multiply(Legalizer *legalizer, const Value *value);
Bytes legalize_divide(Legalizer *legalizer, const Value *value);

/* hitachi.c: for the 6309 alone. Those that return false have done nothing. */

typedef struct {
    Bytes quotient, remainder;
} Division;

/* The low word of a product, and all of a signed one. */
Bytes word_product(Legalizer *legalizer, Word left, Word right);
Bytes signed_product(Legalizer *legalizer, Word left, Word right);
bool divide_in_line(Legalizer *legalizer, Bytes dividend, Bytes divisor, bool is_signed,
                    Division *division);
bool move_block_in_line(Legalizer *legalizer, const Value *value, bool is_cold);

/* accesses.c */

/* Whether it is used as an address, and once more to add a number to, but for nothing else. */
bool serves_only_addresses(const Value *value);
/* Which operand of a sum is a byte times two or four, as an index into a table is; or -1. */
int scaled_byte_side(Legalizer *legalizer, const Value *total);
Word load_word(Legalizer *legalizer, Address address, bool is_volatile);
void store_word(Legalizer *legalizer, Address address, Word word, bool is_volatile);
Bytes legalize_load(Legalizer *legalizer, const Value *load);
void legalize_store(Legalizer *legalizer, const Value *store);

/* calls.c */

typedef struct {
    const char *name; /* as in C */
    bool has_small_form;
    int result_size;
    CacheSet keeps; /* beyond those that the standard convention preserves */
} Helper;

/* Calls a routine of RUN6809. A byte among the arguments goes in B, and a second one in A. */
Bytes call_helper(Legalizer *legalizer, Helper helper, const Bytes *arguments, int count);
Bytes legalize_call(Legalizer *legalizer, const Value *value);
Bytes legalize_float(Legalizer *legalizer, const Value *value);
void legalize_block_operation(Legalizer *legalizer, const Value *value);
Bytes legalize_assembly(Legalizer *legalizer, const Value *value);
Bytes legalize_varargs(Legalizer *legalizer);
void legalize_parameters(Legalizer *legalizer);
void legalize_return(Legalizer *legalizer, const Value *value);

/* carry.c */

/* Changes the IR, before any of it is legalized. */
void gather_shifts(const Flow *flow);
bool legalize_carry_test(Legalizer *legalizer, const Value *branch);
/* Returns whether the value has its bytes now, from this call or an earlier one. */
bool legalize_handed_bit(Legalizer *legalizer, const Value *value);

/* branches.c */

void legalize_branch(Legalizer *legalizer, const Value *branch);
void legalize_table(Legalizer *legalizer, const Value *value);

#endif
