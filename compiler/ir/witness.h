/* For -g: a hold on the number that a value has, which outlasts changes to the code. It is no use
 * of the value, so no pass sees it, and it cannot change the code.
 *
 * value_replace_uses hands a witness on to the replacement. value_remove turns it into a formula
 * of the operands, or else loses it. So a pass has a duty only if it changes what a value is, or
 * replaces it by something that is not its equal: it must first call witness_release.
 *
 * Nothing here makes a value or a constant, since the numbers of values break ties. */
#ifndef COMPILER_IR_WITNESS_H
#define COMPILER_IR_WITNESS_H

#include "compiler/ir/ir.h"

typedef enum {
    WITNESS_LOST,
    WITNESS_VALUE,   /* as `value` was last computed; `left` is any offer */
    WITNESS_SAME,    /* as `left` */
    WITNESS_FORMULA, /* `op` on `left` and any `right` */
} WitnessKind;

struct Witness {
    WitnessKind kind;
    IrType type;
    Op op;
    Value *value;
    Witness *left, *right;
};

/* What lies deeper in a formula counts as lost. */
enum { DEEPEST_FORMULA = 8 };

Witness *witness_of(Arena *arena, Value *value);
Witness *witness_of_number(Arena *arena, IrType type, uint64_t number);
Witness *witness_of_slot(Arena *arena, Slot *slot, uint64_t offset);
Witness *witness_formula(Arena *arena, Op op, IrType type, Witness *left, Witness *right);
/* Extends or truncates, if the type is another. */
Witness *witness_resized(Arena *arena, Witness *witness, IrType type, bool is_signed);
/* Follows WITNESS_SAME. */
Witness *witness_resolved(Witness *witness);
/* The OP_ADDRESS or OP_FRAME that an address is evidently made from, or NULL. */
const Value *witness_object(Witness *address);

/* These do nothing to a value that has no witness. */

void witness_hand_over(Value *value, Value *replacement);
/* The value is about to be removed. */
void witness_salvage(Value *value);
/* The number that the value has had is from now on `meaning`, or is lost if that is NULL. */
void witness_redefine(Value *value, Witness *meaning);
/* Gives a formula for the value, to serve if it is removed before any block is copied. */
void witness_offer(Value *value, Witness *formula);
/* The values are about to become other numbers, or to be replaced by such. */
void witness_release(Arena *arena, const ValueVector *values);

#endif
