/* Copies points and scopes along with their code. */
#include "compiler/ir/clone_points.h"

#include <assert.h>

#include "compiler/ir/points.h"

static Arena *lasting_arena(const Cloner *cloner)
{
    return cloner->target->module->arena;
}

static void keep_scope(Cloner *cloner, DebugScope *scope)
{
    for (; scope && !cloner_find(cloner, scope); scope = scope->parent)
        cloner_put(cloner, scope, scope);
}

void keep_scopes_outside(Cloner *cloner, const BlockVector *blocks)
{
    bool *is_copied = NEW_ARRAY(cloner->arena, bool, cloner->target->block_count);
    EACH(i, blocks)
        is_copied[blocks->items[i]->id] = true;
    keep_scope(cloner, cloner->target->scope);
    const DebugScope *last = NULL;
    EACH_BLOCK(block, cloner->target)
        for (Value *value = block->first; value && !is_copied[block->id]; value = value->next) {
            const SourcePoint *point = value->where.point;
            if (point && point->scope != last && !point->is_moved && value->op != OP_JUMP) {
                keep_scope(cloner, point->scope);
                last = point->scope;
            }
        }
}

/* A slot that is in the frame has been copied already, or else is shared with the copy. Any other
 * copy only stands for a variable, and goes by another key, so that no operand can come to name it.
 */
static Slot *cloned_slot(Cloner *cloner, Slot *slot)
{
    Slot *copy = cloner_find(cloner, slot);
    if (!copy)
        copy = cloner_find(cloner, &slot->scope);
    if (copy)
        return copy;
    copy = NEW(lasting_arena(cloner), Slot);
    *copy = (Slot){.id = -1, .size = slot->size, .is_stale = slot->is_stale};
    if (!cloner->copies_function)
        copy->host = slot;
    else if (slot->host)
        copy->host = cloned_slot(cloner, slot->host);
    cloner_put(cloner, &slot->scope, copy);
    return copy;
}

static DebugScope *copy_scope(Cloner *cloner, const DebugScope *scope, DebugScope *parent)
{
    DebugScope *copy = scope_new(lasting_arena(cloner), parent, scope->function);
    copy->call = scope->parent ? scope->call : cloner->call;
    EACH(i, &scope->variables) {
        Slot *variable = cloned_slot(cloner, scope->variables.items[i]);
        variable->debug = scope->variables.items[i]->debug;
        scope_add_variable(lasting_arena(cloner), copy, variable);
    }
    return copy;
}

DebugScope *cloned_scope(Cloner *cloner, DebugScope *scope)
{
    DebugScope *copy = cloner_find(cloner, scope);
    if (copy)
        return copy;
    DebugScope *parent = cloner->call.point ? cloner->call.point->scope : NULL;
    if (scope->parent)
        parent = cloned_scope(cloner, scope->parent);
    bool is_new = cloner->copies_function || scope->function || parent != scope->parent;
    copy = is_new ? copy_scope(cloner, scope, parent) : scope;
    cloner_put(cloner, scope, copy);
    return copy;
}

static Slot *copied_variable(PointMapper *mapper, Slot *variable)
{
    if (cloned_scope(mapper->context, variable->scope) == variable->scope)
        return variable;
    return cloned_slot(mapper->context, variable);
}

static Witness *copied_witness(PointMapper *mapper, Witness *witness)
{
    Cloner *cloner = mapper->context;
    const Value *value = witness->value;
    Value *copy = cloner_find(cloner, value);
    if (value->type != witness->type)
        return NULL;
    if (copy)
        return witness_of(mapper->arena, copy);
    if (!cloner->copies_function || value->op == OP_CONST || value->op == OP_ADDRESS)
        return witness;
    if (value->op == OP_FRAME)
        return witness_of_slot(mapper->arena, cloned_slot(cloner, value->slot), value->number);
    return NULL;
}

void clone_point(Cloner *cloner, const Value *original, Value *copy)
{
    const SourcePoint *point = original->where.point, *call = cloner->call.point;
    if (!point)
        return;
    SourcePoint *mapped = cloner_find(cloner, point);
    if (!mapped) {
        PointMapper mapper = {
            lasting_arena(cloner), cloner->arena,   cloner,
            copied_witness,        copied_variable, .added = call ? call->bindings : NULL};
        mapped = NEW(mapper.arena, SourcePoint);
        *mapped = (SourcePoint){cloned_scope(cloner, point->scope),
                                map_bindings(&mapper, point->bindings),
                                point->is_moved || (call && call->is_moved)};
        cloner_put(cloner, point, mapped);
    }
    copy->where.point = mapped;
}

typedef struct {
    const Doubled **by_value; /* by Value.id */
    const Block *block;
} PointRepair;

static Witness *repaired_witness(PointMapper *mapper, Witness *witness)
{
    const PointRepair *repair = mapper->context;
    const Block *home = witness->value->block;
    if (!home || home == repair->block || home->function != repair->block->function)
        return witness;
    const Doubled *doubled = repair->by_value[witness->value->id];
    if (!doubled)
        return witness;
    Value *standing = doubled->at_start[repair->block->id];
    return standing ? witness_of(mapper->arena, standing) : NULL;
}

static void repair_block(Cloner *cloner, PointRepair *repair)
{
    PointMapper mapper = {lasting_arena(cloner), cloner->arena, repair,
                          .map_value = repaired_witness};
    const SourcePoint *old = NULL, *repaired = NULL;
    EACH_VALUE(value, repair->block) {
        if (!value->where.point)
            continue;
        if (value->where.point != old) {
            repaired = old = value->where.point;
            SourcePoint mapped = {old->scope, map_bindings(&mapper, old->bindings), old->is_moved};
            if (mapped.bindings != old->bindings)
                repaired = arena_copy(mapper.arena, &mapped, sizeof mapped);
        }
        value->where.point = repaired;
    }
}

void repair_points(Cloner *cloner, const DoubledVector *values)
{
    if (!values->count)
        return;
    PointRepair repair = {
        .by_value = NEW_ARRAY(cloner->arena, const Doubled *, cloner->target->value_count)};
    EACH(i, values)
        repair.by_value[values->items[i].value->id] = &values->items[i];
    EACH_BLOCK(block, cloner->target) {
        repair.block = block;
        repair_block(cloner, &repair);
    }
}
