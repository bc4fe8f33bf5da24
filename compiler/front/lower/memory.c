/* Reading and writing objects: scalars, bit-fields, whole structs, and first values.
 *
 * A bit-field is reached through chunks: the fewest accesses of 4, 2 and 1 bytes that cover the
 * bytes it touches, and no others. */
#include <assert.h>

#include "compiler/front/lower/lower.h"
#include "support/number.h"

enum { SMALLEST_IMAGE = 9 }; /* below this, stores take less room than a copy and its source */

typedef struct {
    int offset;
    IrType type;
    int width; /* how many of its bits belong to the field */
    int below; /* how many bits of the chunk lie below those */
    int rest;  /* how many bits of the field lie in later chunks */
} Chunk;

Value *word(Lowering *lowering, int number)
{
    return ir_const(lowering->function, IR_I16, (uint16_t)number);
}

Value *offset_by(Lowering *lowering, Value *address, int offset)
{
    assert(address->type == IR_I16);
    uint16_t sum = (uint16_t)(address->number + (uint16_t)offset);
    if (address->op == OP_FRAME)
        return ir_frame(lowering->function, address->slot, sum);
    if (address->op == OP_ADDRESS)
        return ir_address(lowering->function, address->symbol, sum);
    if (address->op == OP_CONST)
        return word(lowering, sum);
    if (!offset)
        return address;
    return build_binary(&lowering->builder, OP_ADD, address, word(lowering, offset));
}

Value *new_temporary(Lowering *lowering, const Type *type)
{
    return ir_frame(lowering->function, function_add_slot(lowering->function, size_of(type), NULL),
                    0);
}

static Value *load(Lowering *lowering, Value *address, IrType type, bool is_volatile)
{
    Value *value = build(&lowering->builder, OP_LOAD, type, address, NULL);
    value->is_volatile = is_volatile;
    return value;
}

static Value *store(Lowering *lowering, Value *address, Value *value, bool is_volatile)
{
    Value *access = build(&lowering->builder, OP_STORE, IR_VOID, address, value);
    access->is_volatile = is_volatile;
    return access;
}

static bool is_volatile(const Type *type)
{
    return deep_qualifiers(type) & QUALIFIER_VOLATILE;
}

Value *address_of_object(Lowering *lowering, SourceObject *object)
{
    if (!object->is_automatic)
        return ir_address(lowering->function, symbol_of(lowering, object), 0);
    if (!object->slot) {
        object->slot = function_add_slot(lowering->function, size_of(object->type), object->name);
        if (!is_scalar(object->type))
            object->slot->life = object->life;
        describe_local(lowering, object);
    }
    Value *address = ir_frame(lowering->function, object->slot, 0);
    if (object->is_indirect) {
        address = load(lowering, address, IR_I16, false);
        address->is_pointer = true;
    }
    return address;
}

static Value *shifted(Lowering *lowering, Op op, Value *value, int count)
{
    assert(count >= 0 && count < 8 * (int)value->type);
    if (!count)
        return value;
    return build_binary(&lowering->builder, op, value,
                        ir_const(lowering->function, IR_I8, (uint64_t)count));
}

static Value *masked(Lowering *lowering, Value *value, uint64_t mask)
{
    mask &= type_mask(value->type);
    if (mask == type_mask(value->type))
        return value;
    return build_binary(&lowering->builder, OP_AND, value,
                        ir_const(lowering->function, value->type, mask));
}

static uint64_t low_bits(int count)
{
    return count < 64 ? ((uint64_t)1 << count) - 1 : UINT64_MAX;
}

static IrType widest_access(int bytes)
{
    if (bytes >= IR_I32)
        return IR_I32;
    return bytes >= IR_I16 ? IR_I16 : IR_I8;
}

/* Bits count from the high one of the field's first byte. */
static int cut_into_chunks(const Member *field, Chunk *chunks)
{
    int count = 0, end = field->bit_offset + field->bit_width;
    for (int offset = 0; 8 * offset < end;) {
        IrType type = widest_access((end + 7) / 8 - offset);
        int limit = 8 * (offset + (int)type);
        int first = larger(8 * offset, field->bit_offset), last = smaller(limit, end);
        assert(count < MOST_CHUNKS);
        chunks[count++] = (Chunk){offset, type, last - first, limit - last, end - last};
        offset += (int)type;
    }
    return count;
}

static Value *chunk_value(Lowering *lowering, Lvalue *lvalue, const Chunk *chunks, int index)
{
    if (!lvalue->chunks[index])
        lvalue->chunks[index] =
            load(lowering, offset_by(lowering, lvalue->address, chunks[index].offset),
                 chunks[index].type, is_volatile(lvalue->type));
    return lvalue->chunks[index];
}

/* The value that a field has when `value` gives its bits. */
static Value *cut_to_field(Lowering *lowering, Value *value, const Member *field)
{
    int spare = 8 * (int)value->type - field->bit_width;
    if (!is_signed(field->type))
        return masked(lowering, value, low_bits(field->bit_width));
    return shifted(lowering, OP_ASHR, shifted(lowering, OP_SHL, value, spare), spare);
}

static Value *load_bit_field(Lowering *lowering, Lvalue *lvalue)
{
    const Member *field = lvalue->bit_field;
    IrType type = ir_type_of(field->type);
    Chunk chunks[MOST_CHUNKS];
    int count = cut_into_chunks(field, chunks);
    Value *whole = NULL;
    for (int i = 0; i < count; i++) {
        Value *part = chunk_value(lowering, lvalue, chunks, i);
        int above = 8 * (int)part->type - chunks[i].width - chunks[i].below;
        bool has_sign = i == 0 && is_signed(field->type);
        if (has_sign) {
            part = shifted(lowering, OP_ASHR, shifted(lowering, OP_SHL, part, above),
                           above + chunks[i].below);
        } else {
            part = shifted(lowering, OP_LSHR, part, chunks[i].below);
            if (above)
                part = masked(lowering, part, low_bits(chunks[i].width));
        }
        part = shifted(lowering, OP_SHL, build_resize(&lowering->builder, part, type, has_sign),
                       chunks[i].rest);
        whole = whole ? build_binary(&lowering->builder, OP_OR, whole, part) : part;
    }
    return whole;
}

static void store_bit_field(Lowering *lowering, Lvalue *lvalue, Value *value)
{
    Chunk chunks[MOST_CHUNKS];
    int count = cut_into_chunks(lvalue->bit_field, chunks);
    for (int i = 0; i < count; i++) {
        Chunk chunk = chunks[i];
        uint64_t mask = low_bits(chunk.width) << chunk.below;
        Value *part = build_resize(
            &lowering->builder, shifted(lowering, OP_LSHR, value, chunk.rest), chunk.type, false);
        if (mask != type_mask(chunk.type)) {
            part = masked(lowering, shifted(lowering, OP_SHL, part, chunk.below), mask);
            part = build_binary(&lowering->builder, OP_OR,
                                masked(lowering, chunk_value(lowering, lvalue, chunks, i), ~mask),
                                part);
        }
        store(lowering, offset_by(lowering, lvalue->address, chunk.offset), part,
              is_volatile(lvalue->type));
    }
}

/* The IR's own copy may read a byte twice, or not at all. */
static void copy_volatile_bytes(Lowering *lowering, Value *to, Value *from, int size)
{
    Builder *builder = &lowering->builder;
    Block *after = new_block(lowering), *loop = new_block(lowering);
    build_jump(builder, loop);
    builder->block = loop;
    Value *index = build_phi(loop, IR_I16);
    Value *byte = load(lowering, build_binary(builder, OP_ADD, from, index), IR_I8, true);
    store(lowering, build_binary(builder, OP_ADD, to, index), byte, true);
    Value *next = offset_by(lowering, index, 1);
    build_branch(builder, COND_NE, next, word(lowering, size), loop, after);
    value_add_operand(lowering->function, index, word(lowering, 0));
    value_add_operand(lowering->function, index, next);
    builder->block = after;
}

static void add_block_operation(Lowering *lowering, Op op, Value *to, Value *source, int size)
{
    if (size > 0)
        value_add_operand(lowering->function, build(&lowering->builder, op, IR_VOID, to, source),
                          word(lowering, size));
}

static void copy_bytes(Lowering *lowering, Value *to, Value *from, int size, bool is_volatile)
{
    if (is_volatile && size)
        copy_volatile_bytes(lowering, to, from, size);
    else
        add_block_operation(lowering, OP_COPY, to, from, size);
}

static void clear_bytes(Lowering *lowering, Value *address, int offset, int size)
{
    add_block_operation(lowering, OP_FILL, offset_by(lowering, address, offset),
                        ir_const(lowering->function, IR_I8, 0), size);
}

Value *load_lvalue(Lowering *lowering, Lvalue *lvalue)
{
    const Type *type = lvalue->type;
    if (lvalue->bit_field)
        return load_bit_field(lowering, lvalue);
    if (is_scalar(type)) {
        Value *value = load(lowering, lvalue->address, ir_type_of(type), is_volatile(type));
        value->is_pointer = is_pointer(type) && !lvalue->is_punned;
        return value;
    }
    if (type->kind == TYPE_VOID)
        return NULL;
    if (!is_record(type) || !is_volatile(type))
        return lvalue->address;
    Value *copy = new_temporary(lowering, type);
    copy_bytes(lowering, copy, lvalue->address, size_of(type), true);
    return copy;
}

Value *store_lvalue(Lowering *lowering, Lvalue *lvalue, Value *value)
{
    const Type *type = lvalue->type;
    if (lvalue->bit_field) {
        store_bit_field(lowering, lvalue, value);
        return cut_to_field(lowering, value, lvalue->bit_field);
    }
    if (is_scalar(type)) {
        assert(value->type == ir_type_of(type));
        store(lowering, lvalue->address, value, is_volatile(type))->is_pointer = is_pointer(type);
        return value;
    }
    copy_bytes(lowering, lvalue->address, value, size_of(type), is_volatile(type));
    return is_volatile(type) ? value : lvalue->address;
}

void lower_into(Lowering *lowering, const Expr *expr, Value *address, const Type *type)
{
    assert(is_record(type));
    if (expr->kind == EXPR_CALL)
        lower_call(lowering, expr, address);
    else
        copy_bytes(lowering, address, lower_value(lowering, expr), size_of(type), false);
}

static void run_step(Lowering *lowering, const SourceObject *object, Value *base,
                     const InitialValue *step)
{
    const Expr *expr = step->value;
    Value *address = offset_by(lowering, base, step->offset);
    if (!expr) {
        clear_bytes(lowering, address, 0, step->size);
    } else if (expr->type->kind == TYPE_ARRAY) {
        copy_bytes(lowering, address, address_of_object(lowering, expr->object), step->size, false);
    } else if (is_record(expr->type) && object->name) {
        lower_into(lowering, expr, address, expr->type);
    } else {
        const Type *type = expr->type;
        if (is_volatile(object->type))
            type = qualified(lowering->arena, type, QUALIFIER_VOLATILE);
        store_lvalue(lowering,
                     &(Lvalue){.address = address, .type = type, .bit_field = step->bit_field},
                     lower_value(lowering, expr));
    }
}

void initialize_local(Lowering *lowering, SourceObject *object)
{
    const Initializer *initializer = object->initializer;
    Value *base = address_of_object(lowering, object);
    bool has_many_steps = initializer->end >= SMALLEST_IMAGE &&
                          initializer->values.count * SMALLEST_IMAGE > initializer->end &&
                          initializer->values.count > 1;
    Symbol *image = has_many_steps ? constant_image(lowering, initializer) : NULL;
    int unset = initializer->end;
    if (initializer->has_gaps && !image)
        unset = 0;
    clear_bytes(lowering, base, unset, size_of(object->type) - unset);
    if (image) {
        copy_bytes(lowering, base, ir_address(lowering->function, image, 0), image->size, false);
        return;
    }
    EACH(i, &initializer->values)
        run_step(lowering, object, base, &initializer->values.items[i]);
}
