/* Instructions: their operands, the lists of their uses, and their places in blocks. */
#include <assert.h>

#include "compiler/ir/points.h"
#include "support/number.h"

Value *value_new(Function *function, Op op, IrType type)
{
    Value *value = NEW(function->module->arena, Value);
    value->op = op;
    value->type = type;
    value->id = function->value_count++;
    if (op == OP_CALL)
        value->convention = STANDARD_CONVENTION;
    return value;
}

/* The pointer that leads to a use in its list. */
static Use **link_to(const Use *use)
{
    return use->previous ? &use->previous->next : &use->value->uses;
}

static void link_use(Use *use, Value *user, Value *value)
{
    *use = (Use){.value = value, .user = user, .next = value->uses};
    if (use->next)
        use->next->previous = use;
    value->uses = use;
}

static void unlink_use(const Use *use)
{
    assert(*link_to(use) == use);
    *link_to(use) = use->next;
    if (use->next)
        use->next->previous = use->previous;
}

static void move_use(Use *to, const Use *from)
{
    *to = *from;
    *link_to(to) = to;
    if (to->next)
        to->next->previous = to;
}

void value_add_operand(Function *function, Value *value, Value *added)
{
    if (value->operand_count == value->operand_capacity) {
        const Use *old = value->operands;
        value->operand_capacity = larger(2, 2 * value->operand_capacity);
        value->operands = NEW_ARRAY(function->module->arena, Use, value->operand_capacity);
        for (int i = 0; i < value->operand_count; i++)
            move_use(&value->operands[i], &old[i]);
    }
    link_use(&value->operands[value->operand_count++], value, added);
}

void value_set_operand(Value *value, int index, Value *replacement)
{
    assert(index >= 0 && index < value->operand_count);
    unlink_use(&value->operands[index]);
    link_use(&value->operands[index], value, replacement);
}

void value_remove_operand(Value *value, int index)
{
    assert(index >= 0 && index < value->operand_count);
    unlink_use(&value->operands[index]);
    for (value->operand_count--; index < value->operand_count; index++)
        move_use(&value->operands[index], &value->operands[index + 1]);
}

void value_replace_uses(Value *value, Value *replacement)
{
    witness_hand_over(value, replacement);
    while (value != replacement && value->uses) {
        Use *use = value->uses;
        unlink_use(use);
        link_use(use, use->user, replacement);
    }
}

/* Makes two instructions neighbours. One that is NULL stands for that end of the block. */
static void join(Block *block, Value *first, Value *second)
{
    if (first)
        first->next = second;
    else
        block->first = second;
    if (second)
        second->previous = first;
    else
        block->last = first;
}

static void detach(Value *value)
{
    if (!value->block)
        return;
    join(value->block, value->previous, value->next);
    value->block = NULL;
    value->previous = value->next = NULL;
}

void value_carry(Value *value, Block *block, Value *before)
{
    assert(!has_trait(value, TRAIT_CONSTANT));
    assert(!before || before->block == block);
    if (value == before)
        return;
    detach(value);
    value->block = block;
    join(block, before ? before->previous : block->last, value);
    join(block, value, before);
}

void value_place(Value *value, Block *block, Value *before)
{
    if (value->block && value->where.point && value != before)
        value->where.point = point_moved(block->function->module->arena, value->where.point,
                                         point_from(before ? before : block->last));
    value_carry(value, block, before);
}

void value_remove(Value *value)
{
    witness_salvage(value);
    detach(value);
    while (value->operand_count)
        unlink_use(&value->operands[--value->operand_count]);
}
