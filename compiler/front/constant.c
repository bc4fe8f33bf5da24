/* Constants. Their arithmetic is that of the IR, so folding early or late gives the same. */
#include <assert.h>
#include <string.h>

#include "compiler/front/tree.h"
#include "compiler/ir/evaluate.h"

static bool is_nonzero(uint64_t bits, const Type *type)
{
    if (is_floating(type))
        bits &= ~FLOAT_SIGN;
    return bits != 0;
}

bool constant_is_true(const Expr *constant)
{
    assert(constant->kind == EXPR_CONSTANT);
    return is_nonzero(constant->bits, constant->type);
}

static uint64_t extended(uint64_t bits, const Type *type)
{
    if (is_signed(type))
        return (uint64_t)type_signed(ir_type_of(type), bits);
    return bits;
}

int64_t constant_value(const Expr *constant)
{
    return (int64_t)extended(constant->bits, constant->type);
}

uint64_t convert_constant(uint64_t bits, const Type *from, const Type *to)
{
    if (to->kind == TYPE_BOOL)
        return is_nonzero(bits, from);
    bits = extended(bits, from);
    if (is_floating(from) && !is_floating(to))
        evaluate(OP_FTOI, IR_I64, IR_I32, bits, 0, &bits);
    else if (is_floating(to) && !is_floating(from))
        evaluate(is_signed(from) ? OP_STOF : OP_UTOF, IR_I32, IR_I64, bits, 0, &bits);
    return bits & type_mask(ir_type_of(to));
}

unsigned float_orders(Condition condition)
{
    static const uint8_t orders[] = {
        [COND_EQ] = FLOAT_EQUAL,    [COND_NE] = FLOAT_LESS | FLOAT_GREATER | FLOAT_UNORDERED,
        [COND_SLT] = FLOAT_LESS,    [COND_SGE] = FLOAT_GREATER | FLOAT_EQUAL,
        [COND_SGT] = FLOAT_GREATER, [COND_SLE] = FLOAT_LESS | FLOAT_EQUAL,
    };
    assert((int)condition < COUNT_OF(orders) && "floats are compared as signed");
    return orders[condition];
}

static bool evaluate_cast(const Expr *cast, Constant *constant)
{
    const Type *type = cast->type;
    if (!is_scalar(type) || !evaluate_constant(cast->left, constant))
        return false;
    if (constant->object && type->kind == TYPE_BOOL) {
        bool may_be_null = constant->object->attributes.is_weak;
        *constant = (Constant){.bits = 1};
        return !may_be_null;
    }
    constant->bits = convert_constant(constant->bits, cast->left->type, type);
    return !constant->object || size_of(type) == IR_I16;
}

static bool evaluate_binary(const Expr *binary, Constant *constant)
{
    Constant right;
    if (!evaluate_constant(binary->left, constant) || !evaluate_constant(binary->right, &right))
        return false;
    if (binary->op == OP_SUB && constant->object == right.object)
        constant->object = NULL;
    else if (binary->op == OP_ADD && !constant->object)
        constant->object = right.object;
    else if (right.object || (constant->object && binary->op != OP_ADD && binary->op != OP_SUB))
        return false;
    IrType type = ir_type_of(binary->type);
    return evaluate(binary->op, type, type, constant->bits, right.bits, &constant->bits);
}

bool evaluate_constant(const Expr *expr, Constant *constant)
{
    *constant = (Constant){0};
    switch (expr->kind) {
    case EXPR_CONSTANT:
        constant->bits = expr->bits;
        return true;
    case EXPR_ADDRESS:
        if (expr->left->kind != EXPR_OBJECT && expr->left->kind != EXPR_LITERAL)
            return false;
        constant->object = expr->left->object;
        return !constant->object->is_automatic;
    case EXPR_CAST:
        return evaluate_cast(expr, constant);
    case EXPR_BINARY:
        return evaluate_binary(expr, constant);
    default:
        return false;
    }
}

static void write_bits(uint8_t *bytes, int first_bit, int width, uint64_t bits)
{
    for (int i = 0; i < width; i++) {
        int at = first_bit + i, mask = 0x80 >> at % 8;
        bytes[at / 8] &= (uint8_t)~mask;
        if (bits >> (width - 1 - i) & 1)
            bytes[at / 8] |= (uint8_t)mask;
    }
}

bool store_initial_value(uint8_t *bytes, const InitialValue *step, Constant *constant)
{
    const Member *field = step->bit_field;
    bytes += step->offset;
    *constant = (Constant){0};
    if (!step->value)
        memset(bytes, 0, (size_t)step->size);
    else if (step->value->type->kind == TYPE_ARRAY)
        memcpy(bytes, step->value->object->string, (size_t)step->size);
    else if (!evaluate_constant(step->value, constant))
        return false;
    else if (field)
        write_bits(bytes, field->bit_offset, field->bit_width, constant->bits);
    else
        write_bits(bytes, 0, 8 * step->size, constant->bits);
    return true;
}
