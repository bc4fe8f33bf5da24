/* Notes in the points of a function what a piece of a variable holds at each of them. */
#include "compiler/opt/scalar/bind.h"

#include "compiler/ir/points.h"

/* Whether a store to the slot may have been dropped on the way here. */
static bool may_be_stale(const SourcePoint *point, const Slot *slot)
{
    EACH_BINDING(binding, point)
    {
        if (binding->variable)
            continue;
        const Value *object = witness_object(binding->witness);
        if (!object || (object->op == OP_FRAME && slot_in_use(object->slot) == slot))
            return true;
    }
    return false;
}

static const SourcePoint *bound(Arena *arena, const SourcePoint *point, Binding piece, Value *held)
{
    if (point->is_moved || !scope_contains(piece.variable->scope, point->scope) ||
        may_be_stale(point, piece.variable))
        return point;
    piece.witness = witness_of(arena, held);
    return point_with(arena, point, piece);
}

static bool stores_piece(const Value *value, Binding piece)
{
    const Value *address = value->op == OP_STORE ? operand(value, 0) : NULL;
    return address && address->op == OP_FRAME && address->slot == piece.variable &&
           (int)address->number == piece.offset;
}

static void bind_in_block(const Block *block, Binding piece, Value *held)
{
    const SourcePoint *old = NULL, *longer = NULL;
    EACH_VALUE(value, block) {
        if (held && held->op != OP_UNDEFINED && value->where.point) {
            if (value->where.point != old)
                longer = bound(block->function->module->arena, value->where.point, piece, held);
            old = value->where.point;
            value->where.point = longer;
        }
        if (stores_piece(value, piece)) {
            held = operand(value, 1);
            old = NULL;
        }
    }
}

void bind_piece(Function *function, Slot *slot, int offset, const SsaVariable *variable)
{
    if (!slot->scope || slot->is_stale)
        return;
    Value *const *at_start = ssa_survey(variable, function);
    EACH_BLOCK(block, function)
        bind_in_block(block, (Binding){slot, offset, .size = (int)variable->type},
                      at_start[block->id]);
}
