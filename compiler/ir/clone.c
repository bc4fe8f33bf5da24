/* Copies instructions and blocks, within a function or into another. */
#include "compiler/ir/clone.h"

#include <assert.h>

#include "compiler/ir/analysis/calls.h"
#include "compiler/ir/clone_points.h"
#include "compiler/ir/edit.h"

void *cloner_find(const Cloner *cloner, const void *original)
{
    return map_get_bytes(&cloner->copies, &original, sizeof original);
}

void cloner_put(Cloner *cloner, const void *original, void *copy)
{
    map_put_bytes(cloner->arena, &cloner->copies, &original, sizeof original, copy);
}

Cloner cloner_new(Arena *scratch, Function *target)
{
    return (Cloner){.arena = scratch, .target = target};
}

Cloner cloner_for_call(Arena *scratch, Function *caller, const Value *call)
{
    Cloner cloner = {scratch, caller, .copies_function = true, .call = call->where};
    EACH(i, &call_target(call)->parameters)
        cloner_map(&cloner, call_target(call)->parameters.items[i], operand(call, i + 1));
    return cloner;
}

void cloner_map(Cloner *cloner, const Value *value, Value *replacement)
{
    assert(value->type == replacement->type);
    cloner_put(cloner, value, replacement);
}

Value *cloned_value(Cloner *cloner, Value *value)
{
    Value *copy = cloner_find(cloner, value);
    if (copy)
        return copy;
    switch (value->op) {
    case OP_CONST:
        return ir_const(cloner->target, value->type, value->number);
    case OP_ADDRESS:
        return ir_address(cloner->target, value->symbol, value->number);
    case OP_FRAME:
        if (!cloner_find(cloner, value->slot))
            return value;
        return ir_frame(cloner->target, cloner_find(cloner, value->slot), value->number);
    case OP_UNDEFINED:
        return ir_undefined(cloner->target, value->type);
    default:
        return value;
    }
}

Block *cloned_block(const Cloner *cloner, Block *block)
{
    Block *copy = cloner_find(cloner, block);
    return copy ? copy : block;
}

static Value *copy_without_operands(Cloner *cloner, const Value *value, Block *block, Value *before)
{
    Value *copy = value_new(cloner->target, value->op, value->type);
    copy->where = value->where;
    copy->is_volatile = value->is_volatile;
    copy->is_presumed = value->is_presumed;
    copy->kept_cells = value->kept_cells;
    copy->condition = value->condition;
    if (value->op == OP_ASM)
        copy->text = value->text;
    if (value->op == OP_CALL)
        copy->convention = value->convention;
    if (value->op == OP_LOAD || value->op == OP_STORE)
        copy->held = value->held;
    if (value->op == OP_SWITCH)
        EACH(i, &value->cases)
            PUSH(cloner->target->module->arena, &copy->cases, value->cases.items[i]);
    value_place(copy, block, before);
    cloner_put(cloner, value, copy);
    return copy;
}

static void copy_operands(Cloner *cloner, const Value *value, Value *copy)
{
    for (int i = 0; i < value->operand_count; i++)
        value_add_operand(cloner->target, copy, cloned_value(cloner, operand(value, i)));
}

Value *clone_instruction(Cloner *cloner, const Value *value, Block *block, Value *before)
{
    Value *copy = copy_without_operands(cloner, value, block, before);
    copy_operands(cloner, value, copy);
    clone_point(cloner, value, copy);
    return copy;
}

/* `made` holds the copies that are ours, as opposed to what the caller mapped beforehand. */
static void copy_edge(Cloner *cloner, const Cloner *made, Block *from, Block *to)
{
    Block *target = cloned_block(cloner, to);
    int index = block_predecessor_index(to, from);
    edge_add(cloned_block(cloner, from), target);
    EACH_PHI(phi, to) {
        Value *receiver = target == to ? phi : cloner_find(made, phi);
        if (receiver)
            value_add_operand(cloner->target, receiver, cloned_value(cloner, operand(phi, index)));
    }
}

void clone_blocks(Cloner *cloner, const BlockVector *blocks, Block *after)
{
    Cloner made = cloner_new(cloner->arena, cloner->target);
    ValueVector originals = {0};
    if (cloner->target->scope && !cloner->copies_function)
        keep_scopes_outside(cloner, blocks);
    EACH(i, blocks) {
        after = block_new(cloner->target, after);
        after->heat = blocks->items[i]->heat;
        cloner_put(cloner, blocks->items[i], after);
        EACH_VALUE(value, blocks->items[i]) {
            if (cloner_find(cloner, value))
                continue;
            Value *copy = copy_without_operands(cloner, value, after, NULL);
            if (value->op == OP_PHI)
                cloner_put(&made, value, copy);
            PUSH(cloner->arena, &originals, value);
        }
    }
    EACH(i, &originals) {
        Value *original = originals.items[i], *copy = cloner_find(cloner, original);
        if (original->op != OP_PHI)
            copy_operands(cloner, original, copy);
        clone_point(cloner, original, copy);
    }
    EACH(i, blocks)
        EACH(j, &blocks->items[i]->successors)
            copy_edge(cloner, &made, blocks->items[i], blocks->items[i]->successors.items[j]);
}

bool has_assembly(const Function *function)
{
    EACH_BLOCK(block, function)
        EACH_VALUE(value, block)
            if (value->op == OP_ASM)
                return true;
    return false;
}

bool can_copy_function(const Function *function)
{
    return function->kind == FUNCTION_PLAIN && !function->is_variadic && !function->calls_setjmp &&
           !has_assembly(function) && !function->symbol->section;
}

bool can_move_code(const Function *from, const Function *to)
{
    return !from->symbol->overlay || is_same_overlay(from->symbol->overlay, to->symbol->overlay);
}

void clone_body(Cloner *cloner, const Function *from, Builder *builder)
{
    assert(from->kind == FUNCTION_PLAIN && !from->is_variadic);
    EACH(i, &from->slots) {
        const Slot *slot = from->slots.items[i];
        Slot *copy = function_add_slot(cloner->target, slot->size, slot->name);
        copy->is_stale = slot->is_stale;
        cloner_put(cloner, slot, copy);
    }
    cloner->copies_function = true;
    if (from->scope && !cloner->target->scope)
        cloner->target->scope = cloned_scope(cloner, from->scope);
    BlockVector blocks = {0};
    EACH_BLOCK(block, from)
        PUSH(cloner->arena, &blocks, block);
    clone_blocks(cloner, &blocks, builder->block);
    build_jump(builder, cloned_block(cloner, from->first));
}

typedef struct {
    Value *user;
    int index;
} UsePlace;

typedef struct {
    Value *value;
    VECTOR(UsePlace) uses; /* those that something other than the value itself may reach */
} Repair;

static void repair(Cloner *cloner, const Repair *item, DoubledVector *doubled)
{
    Value *value = item->value;
    SsaVariable variable = ssa_variable(cloner->arena, value->type);
    ssa_define(&variable, value->block, value);
    ssa_define(&variable, cloned_block(cloner, value->block), cloner_find(cloner, value));
    EACH(i, &item->uses) {
        Value *user = item->uses.items[i].user;
        int index = item->uses.items[i].index;
        Block *block = use_block(&user->operands[index]);
        if (user->op == OP_PHI)
            value_set_operand(user, index, ssa_at_end(&variable, block));
        else
            value_set_operand(user, index, ssa_at_start(&variable, block));
    }
    if (value->witness)
        PUSH(cloner->arena, doubled, (Doubled){value, ssa_survey(&variable, cloner->target)});
}

/* All uses are listed before any is changed, since repairs add phis to these very blocks. */
void repair_cloned_values(Cloner *cloner, const BlockVector *blocks)
{
    VECTOR(Repair) repairs = {0};
    EACH(i, blocks) {
        EACH_VALUE(value, blocks->items[i]) {
            Repair item = {.value = value};
            EACH_USE(use, value)
                if (use_block(use) != value->block)
                    PUSH(cloner->arena, &item.uses, (UsePlace){use->user, use_index(use)});
            if ((item.uses.count || value->witness) && cloner_find(cloner, value))
                PUSH(cloner->arena, &repairs, item);
        }
    }
    DoubledVector doubled = {0};
    EACH(i, &repairs)
        repair(cloner, &repairs.items[i], &doubled);
    repair_points(cloner, &doubled);
}
