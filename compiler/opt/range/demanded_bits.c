/* Changes values in bits that nobody demands, wherever that makes them cheaper. */
#include <assert.h>

#include "compiler/ir/analysis/demand.h"
#include "compiler/ir/analysis/range.h"
#include "compiler/ir/analysis/value_ranges.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/points.h"
#include "compiler/opt/passes.h"
#include "compiler/opt/range/undemanded.h"

static Range *low_part_of(const Module *module, Range range, IrType type)
{
    Range part = range_apply(OP_TRUNC, type, range, range);
    return arena_copy(module->arena, &part, sizeof part);
}

/* The low part of a store's place that is not zero whenever it can be read. */
static IrType type_held(const Value *store)
{
    IrType whole = operand(store, 1)->type, type = store->held ? IR_I8 : whole;
    while (type < whole && !range_fits(*store->held, type, false))
        type *= 2;
    return type;
}

/* Marks the place as stale on the short ways from here to a store that overwrites it, and returns
 * whether there is one. */
static bool mark_until_overwritten(Value *value, Access place, int steps)
{
    enum { STEPS_OF_A_BLOCK = 8 };
    if (steps <= 0)
        return false;
    bool is_found = value->op == OP_STORE && is_same_address(operand(value, 0), place.address);
    if (!is_found && value->next)
        is_found = mark_until_overwritten(value->next, place, steps - 1);
    for (int i = 0; !value->next && i < value->block->successors.count; i++)
        is_found |= mark_until_overwritten(value->block->successors.items[i]->first, place,
                                           steps - STEPS_OF_A_BLOCK);
    if (is_found)
        point_add_stale(value, place);
    return is_found;
}

/* For -g. After `if (--x < 0) x = 5`, memory has only the low byte of the -1. */
static void mark_cut_stores(Arena *scratch, Function *function)
{
    enum { MOST_STEPS = 48 };
    const Ranges *ranges = NULL;
    EACH_BLOCK(block, function)
        EACH_VALUE(store, block) {
            if (store->op != OP_STORE || type_held(store) == operand(store, 1)->type)
                continue;
            if (!ranges)
                ranges = ranges_analyze(scratch, flow_analyze(scratch, function), NULL);
            if (!range_fits(range_of_use(ranges, &store->operands[1]), type_held(store), false))
                mark_until_overwritten(store->next, access_of(store), MOST_STEPS);
        }
}

/* Leaves the high bytes of a place alone if they are always zero. */
static bool shorten_store(Value *store)
{
    IrType whole = operand(store, 1)->type, type = type_held(store);
    if (type == whole)
        return false;
    Builder builder = builder_before(store);
    value_set_operand(store, 0, build_with(&builder, OP_ADD, operand(store, 0), whole - type));
    value_set_operand(store, 1, build_resize(&builder, operand(store, 1), type, false));
    store->held = NULL;
    return true;
}

/* Loads only the bytes that hold demanded bits, if those are a smaller type's worth. */
static Value *shorter_load(Value *load, uint64_t demand)
{
    if (load->is_volatile)
        return NULL;
    Function *function = load->block->function;
    Builder builder = builder_before(load);
    for (IrType type = IR_I8; type < load->type; type *= 2)
        for (int below = 0; below < (int)load->type; below += (int)type) {
            if (demand & ~(type_mask(type) << 8 * below))
                continue;
            Value *offset = ir_const(function, IR_I16, load->type - type - below);
            Value *address = build_binary(&builder, OP_ADD, operand(load, 0), offset);
            Value *part = build(&builder, OP_LOAD, type, address, NULL);
            if (load->held && below == 0)
                part->held = low_part_of(function->module, *load->held, type);
            return build_binary(&builder, OP_SHL, build_resize(&builder, part, load->type, false),
                                ir_const(function, IR_I8, 8 * below));
        }
    return NULL;
}

/* Shifts only the low half, if all that is demanded comes from there. */
static Value *shorter_shift(Value *shift, uint64_t demand)
{
    IrType half = shift->type / 2;
    int count = shift_count(shift);
    Builder builder = builder_before(shift);
    if (!half || count <= 0 || count >= (int)half * 8 || demand & ~(type_mask(half) >> count))
        return NULL;
    Value *low = build_resize(&builder, operand(shift, 0), half, false);
    return build_resize(&builder, build_binary(&builder, OP_LSHR, low, operand(shift, 1)),
                        shift->type, false);
}

static Value *shift_without_sign(Value *shift, uint64_t demand)
{
    if (shift_count(shift) < 0 || demands_copied_sign(shift, demand))
        return NULL;
    Value *shorter = shorter_shift(shift, demand);
    if (shorter)
        return shorter;
    Builder builder = builder_before(shift);
    return build_binary(&builder, OP_LSHR, operand(shift, 0), operand(shift, 1));
}

/* Those of its first operand that an AND, OR or XOR may change. */
static uint64_t changed_bits(const Value *logic)
{
    const Value *mask = operand(logic, 1);
    if (mask->op != OP_CONST)
        return UINT64_MAX;
    return logic->op == OP_AND ? ~mask->number : mask->number;
}

/* A cheaper value that agrees with this one in the demanded bits, or NULL. */
static Value *cheaper_value(Value *value, uint64_t demand)
{
    Value *first = operand(value, 0);
    Builder builder = builder_before(value);
    switch (value->op) {
    case OP_AND:
    case OP_OR:
    case OP_XOR:
        return changed_bits(value) & demand ? NULL : first;
    case OP_SEXT:
        if (demand & ~type_mask(first->type))
            return NULL;
        return build_resize(&builder, first, value->type, false);
    case OP_ASHR:
        return shift_without_sign(value, demand);
    case OP_LSHR:
        return shorter_shift(value, demand);
    case OP_LOAD:
        return shorter_load(value, demand);
    default:
        return NULL;
    }
}

/* A load may have been shortened because its high bytes are always zero. */
static bool is_equal(const Value *value, const Value *cheaper)
{
    if (value->op != OP_LOAD || !value->held || !is_const(operand(cheaper, 1), 0))
        return false;
    return range_fits(*value->held, operand(operand(cheaper, 0), 0)->type, false);
}

bool drop_undemanded_bits(Optimizer *optimizer, Function *function)
{
    bool changed = false;
    if (function->scope)
        mark_cut_stores(optimizer->scratch, function);
    EACH_BLOCK(block, function)
        EACH_VALUE(value, block)
            if (value->op == OP_STORE)
                changed |= shorten_store(value);
    const uint64_t *demands = demanded_bits(optimizer->scratch, function);
    Undemanded undemanded = undemanded_new(optimizer->scratch, function, demands);
    EACH_BLOCK(block, function)
        EACH_VALUE(value, block) {
            if (!value->operand_count || !demands[value->id])
                continue;
            Value *cheaper = cheaper_value(value, demands[value->id]);
            if (cheaper) {
                assert(cheaper->type == value->type);
                if (!is_equal(value, cheaper))
                    release_undemanded(&undemanded, value);
                replace_value(value, cheaper);
                changed = true;
            }
        }
    return changed;
}
