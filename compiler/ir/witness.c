/* Witnesses: making them, and what becomes of them as their values change. */
#include "compiler/ir/witness.h"

#include <assert.h>

#include "compiler/ir/match.h"

static Witness *witness_new(Arena *arena, Witness witness)
{
    return arena_copy(arena, &witness, sizeof witness);
}

Witness *witness_of(Arena *arena, Value *value)
{
    if (!value->witness)
        value->witness = witness_new(arena, (Witness){WITNESS_VALUE, value->type, .value = value});
    return value->witness;
}

/* The constant belongs to no function. */
static Witness *witness_of_constant(Arena *arena, Value constant)
{
    return witness_of(arena, arena_copy(arena, &constant, sizeof constant));
}

Witness *witness_of_number(Arena *arena, IrType type, uint64_t number)
{
    return witness_of_constant(arena, (Value){OP_CONST, type, .number = number & type_mask(type)});
}

Witness *witness_of_slot(Arena *arena, Slot *slot, uint64_t offset)
{
    return witness_of_constant(arena, (Value){OP_FRAME, IR_I16, .number = offset, .slot = slot});
}

Witness *witness_formula(Arena *arena, Op op, IrType type, Witness *left, Witness *right)
{
    assert(op_info[op].traits & TRAIT_PURE);
    return witness_new(arena, (Witness){WITNESS_FORMULA, type, op, .left = left, .right = right});
}

Witness *witness_resized(Arena *arena, Witness *witness, IrType type, bool is_signed)
{
    if (witness->type == type)
        return witness;
    Op op = type < witness->type ? OP_TRUNC : extension_op(is_signed);
    return witness_formula(arena, op, type, witness, NULL);
}

Witness *witness_resolved(Witness *witness)
{
    Witness *end = witness;
    while (end->kind == WITNESS_SAME)
        end = end->left;
    while (witness != end) {
        Witness *next = witness->left;
        witness->left = end;
        witness = next;
    }
    return end;
}

static const Value *object_in_sum(const Value *address, int depth)
{
    if (is_object_address(address))
        return address;
    if (address->op != OP_ADD || !address->operand_count || depth == DEEPEST_FORMULA)
        return NULL;
    const Value *object = object_in_sum(operand(address, 1), depth + 1);
    return object ? object : object_in_sum(operand(address, 0), depth + 1);
}

static const Value *object_in_formula(Witness *address, int depth)
{
    address = witness_resolved(address);
    if (address->kind == WITNESS_VALUE)
        return object_in_sum(address->value, depth);
    if (address->kind == WITNESS_LOST || address->op != OP_ADD || depth == DEEPEST_FORMULA)
        return NULL;
    const Value *object = object_in_formula(address->right, depth + 1);
    return object ? object : object_in_formula(address->left, depth + 1);
}

const Value *witness_object(Witness *address)
{
    return object_in_formula(address, 0);
}

void witness_redefine(Value *value, Witness *meaning)
{
    Witness *witness = value->witness;
    if (!witness)
        return;
    assert(!meaning || witness_resolved(meaning) != witness);
    *witness = (Witness){meaning ? WITNESS_SAME : WITNESS_LOST, witness->type, .left = meaning};
    value->witness = NULL;
}

void witness_hand_over(Value *value, Value *replacement)
{
    if (!value->witness || value == replacement)
        return;
    if (value->type != value->witness->type) { /* a result that has been dropped */
        witness_redefine(value, NULL);
        return;
    }
    if (replacement->witness) {
        witness_redefine(value, replacement->witness);
        return;
    }
    replacement->witness = value->witness;
    replacement->witness->value = replacement;
    value->witness = NULL;
}

void witness_offer(Value *value, Witness *formula)
{
    assert(formula->kind == WITNESS_FORMULA && formula->type == value->type);
    if (value->witness)
        value->witness->left = formula;
}

/* The value keeps its witness, for the sake of users that are removed after it. */
void witness_salvage(Value *value)
{
    Witness *witness = value->witness;
    if (!witness || witness->kind != WITNESS_VALUE)
        return;
    if (witness->left) {
        *witness = *witness->left;
        return;
    }
    *witness = (Witness){WITNESS_LOST, witness->type, .op = value->op};
    if (!has_trait(value, TRAIT_PURE) || !value->operand_count || !value->block)
        return;
    Arena *arena = value->block->function->module->arena;
    witness->kind = WITNESS_FORMULA;
    witness->left = witness_of(arena, operand(value, 0));
    if (value->operand_count > 1)
        witness->right = witness_of(arena, operand(value, 1));
}

/* All have witnesses before any is salvaged, so that each formula is of the old numbers. */
void witness_release(Arena *arena, const ValueVector *values)
{
    EACH(i, values)
        witness_of(arena, values->items[i]);
    EACH(i, values)
        witness_salvage(values->items[i]);
    EACH(i, values)
        values->items[i]->witness = NULL;
}
