/* Blocks and the edges between them. */
#include <assert.h>
#include <math.h>

#include "compiler/ir/witness.h"

static Arena *arena_of(const Block *block)
{
    return block->function->module->arena;
}

static void link_block(Block *block, Block *after)
{
    Function *function = block->function;
    block->previous = after ? after : function->last;
    block->next = after ? after->next : NULL;
    *(block->previous ? &block->previous->next : &function->first) = block;
    *(block->next ? &block->next->previous : &function->last) = block;
}

static void unlink_block(const Block *block)
{
    *(block->previous ? &block->previous->next : &block->function->first) = block->next;
    *(block->next ? &block->next->previous : &block->function->last) = block->previous;
}

void block_place(Block *block, Block *after)
{
    if (block == after)
        return;
    unlink_block(block);
    link_block(block, after);
}

Block *block_new(Function *function, Block *after)
{
    Block *block = NEW(function->module->arena, Block);
    block->id = function->block_count++;
    block->function = function;
    block->heat = after ? after->heat : 0;
    link_block(block, after);
    return block;
}

static int index_of(const BlockVector *blocks, const Block *block)
{
    EACH(i, blocks)
        if (blocks->items[i] == block)
            return i;
    return -1;
}

int block_predecessor_index(const Block *block, const Block *predecessor)
{
    return index_of(&block->predecessors, predecessor);
}

int block_successor_index(const Block *block, const Block *successor)
{
    return index_of(&block->successors, successor);
}

void block_remove(Block *block)
{
    Function *function = block->function;
    while (block->successors.count)
        edge_remove(block, block->successors.count - 1);
    while (block->predecessors.count) {
        Block *from = LAST(&block->predecessors);
        edge_remove(from, block_successor_index(from, block));
    }
    while (block->last) {
        Value *value = block->last;
        witness_redefine(value, NULL);
        value_remove(value);
        if (value->uses)
            value_replace_uses(value, ir_undefined(function, value->type));
    }
    unlink_block(block);
}

double edge_heat(const Block *from, const Block *to)
{
    return fmin(from->heat, to->heat);
}

double joined_heat(double a, double b)
{
    return a > 0 && b > 0 ? fmax(a, b) : 0;
}

void edge_add(Block *from, Block *to)
{
    PUSH(arena_of(from), &from->successors, to);
    PUSH(arena_of(from), &to->predecessors, from);
}

static void forget_predecessor(Block *block, const Block *predecessor)
{
    int index = block_predecessor_index(block, predecessor);
    assert(index >= 0);
    REMOVE_AT(&block->predecessors, index);
    EACH_PHI(phi, block)
        value_remove_operand(phi, index);
}

void edge_remove(Block *from, int index)
{
    forget_predecessor(from->successors.items[index], from);
    REMOVE_AT(&from->successors, index);
}

void edge_redirect(Block *from, int index, Block *to)
{
    forget_predecessor(from->successors.items[index], from);
    from->successors.items[index] = to;
    PUSH(arena_of(from), &to->predecessors, from);
}

Block *edge_split(Block *from, int index)
{
    Block *to = from->successors.items[index];
    Block *middle = block_new(from->function, from);
    middle->heat = edge_heat(from, to);
    from->successors.items[index] = middle;
    to->predecessors.items[block_predecessor_index(to, from)] = middle;
    PUSH(arena_of(from), &middle->predecessors, from);
    PUSH(arena_of(from), &middle->successors, to);

    Value *jump = value_new(from->function, OP_JUMP, IR_VOID);
    jump->where = from->last ? from->last->where : NOWHERE;
    value_place(jump, middle, NULL);
    return middle;
}

void block_move_successors(Block *from, Block *to)
{
    assert(!to->successors.count);
    to->successors = from->successors;
    from->successors = (BlockVector){0};
    EACH(i, &to->successors) {
        Block *successor = to->successors.items[i];
        successor->predecessors.items[block_predecessor_index(successor, from)] = to;
    }
}

Block *block_split(Value *value)
{
    Block *head = value->block, *tail = block_new(head->function, head);
    EACH_LINKED(Value, moved, value)
        value_carry(moved, tail, NULL);
    block_move_successors(head, tail);
    return tail;
}
