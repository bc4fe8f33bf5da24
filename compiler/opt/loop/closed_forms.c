/* Replaces what a counted loop does by its outcome: the last values of its counters, and a fill or
 * a copy for a store that runs along an array. A loop that is left with nothing to do is removed.
 */
#include <assert.h>
#include <stdlib.h>

#include "compiler/ir/points.h"
#include "compiler/opt/loop/loops.h"

enum {
    SHORTEST_RUN = 32, /* in bytes; a loop or its unrolling does fewer as fast */
    MOST_ACCESSES = 16,
};

static bool is_idle(const LoopShape *shape)
{
    EACH_IN_LOOP(value, shape)
        if (has_effect(value) && !has_trait(value, TRAIT_TERMINATOR))
            return false;
    return shape->height == 0;
}

static bool is_used_outside(const LoopShape *shape, const Value *value)
{
    EACH_USE(use, value)
        if (!is_inside(shape, use->user))
            return true;
    return false;
}

/* A last value that needs arithmetic is better taken from the loop, unless that can then go. */
static bool replace_last_value(const LoopShape *shape, Value *value, bool at_any_cost)
{
    Evolution evolution = evolution_of(shape, value);
    Builder builder = builder_before(first_after_phis(shape->exits.items[0]));
    if (!is_advancing(evolution) || (!at_any_cost && !constant_trips(shape)))
        return false;
    Linear last = final_value(shape, evolution);
    bool is_simple = last.count == 0 || (last.count == 1 && last.terms[0].factor == 1);
    if (!last.type || !(is_simple || at_any_cost))
        return false;
    Value *outcome = linear_build(&builder, last);
    EACH_USE(use, value)
        if (!is_inside(shape, use->user))
            use_set(use, outcome);
    return true;
}

/* Fills and copies */

/* The bytes that a store writes on one trip, if it is a kind that can be joined up. */
static int run_size(const Value *store)
{
    if (store->op == OP_STORE)
        return (int)operand(store, 1)->type;
    if (store->op == OP_FILL && operand(store, 2)->op == OP_CONST)
        return (int)operand(store, 2)->number;
    return 0;
}

static bool runs_along(Evolution address, int size)
{
    return is_advancing(address) && linear_is_constant(address.step) &&
           abs(address.step.constant) == size;
}

/* The byte that a value repeats, or NULL. */
static Value *filling_byte(const LoopShape *shape, Value *value)
{
    if (value->op == OP_CONST &&
        value->number == ((value->number & 0xFF) * 0x0101010101010101 & type_mask(value->type)))
        return ir_const(shape->nest->function, IR_I8, value->number & 0xFF);
    return value->type == IR_I8 && !is_inside(shape, value) ? value : NULL;
}

/* Whether no other instruction of the loop depends on when the store, or its load, is done. */
static bool stands_apart(const LoopShape *shape, const Aliases *aliases, const Value *store,
                         const Value *load)
{
    Access to = {operand(store, 0), ANY_SIZE};
    EACH_IN_LOOP(value, shape)
        if (value != store && value != load &&
            (may_read(aliases, value, to) || may_write(aliases, value, to) ||
             (load && may_write(aliases, value, (Access){operand(load, 0), ANY_SIZE}))))
            return false;
    return true;
}

/* Whether a copy, which goes upward, does what the load and the store do trip by trip: it does if
 * they never meet, or if both go upward with the load ahead. */
static bool is_copied(const LoopShape *shape, const Aliases *aliases, const Value *store,
                      const Value *load)
{
    if (load->op != OP_LOAD || !has_one_use(load) || !is_inside(shape, load))
        return false;
    Evolution to = evolution_of(shape, operand(store, 0));
    Evolution from = evolution_of(shape, operand(load, 0));
    Linear lead = linear_add(from.start, -1, to.start);
    if (!from.start.type || !linear_equal(from.step, to.step))
        return false;
    if (to.step.constant > 0 && linear_is_constant(lead) && lead.constant > 0)
        return true;
    return !may_overlap(aliases, (Access){operand(store, 0), ANY_SIZE},
                        (Access){operand(load, 0), ANY_SIZE});
}

static Linear lowest_address(const LoopShape *shape, Value *address)
{
    Evolution evolution = evolution_of(shape, address);
    if (evolution.step.constant > 0)
        return evolution.start;
    return final_value(shape, evolution);
}

/* An unknown length is taken to be long, unless it is a byte or that of an inner loop. */
static bool is_long_run(const LoopShape *shape, int size)
{
    if (constant_trips(shape))
        return constant_trips(shape) * size >= SHORTEST_RUN;
    return shape->count.most > UINT8_MAX && !shape->loop->parent;
}

/* Does before the loop all that a store does in it: as a copy if `from` is an address, or else as a
 * fill with `byte`. */
static bool replace_store(const LoopShape *shape, Value *store, Value *from, Value *byte)
{
    assert(!from != !byte);
    Linear lowest = lowest_address(shape, operand(store, 0)), lowest_source = lowest;
    if (from)
        lowest_source = lowest_address(shape, from);
    Linear length = linear_times(linear_plus(repeats_as(shape, IR_I16), 1), run_size(store));
    if (!lowest.type || !lowest_source.type)
        return false;
    Builder builder = builder_before(shape->preheader->last);
    builder.where = store->where;
    builder.where.point = point_moved(shape->nest->function->module->arena, store->where.point,
                                      builder.before->where.point);
    Value *to = linear_build(&builder, lowest), *total = linear_build(&builder, length);
    Value *bulk;
    if (from)
        bulk = build(&builder, OP_COPY, IR_VOID, to, linear_build(&builder, lowest_source));
    else
        bulk = build(&builder, OP_FILL, IR_VOID, to, byte);
    value_add_operand(shape->nest->function, bulk, total);
    point_add_stale(shape->preheader->last, (Access){to, ANY_SIZE});
    EACH_IN_LOOP(value, shape)
        point_add_stale(value, (Access){to, ANY_SIZE});
    value_remove(store);
    return true;
}

static bool join_stores(const LoopShape *shape, const Aliases *aliases, Value *store)
{
    int size = run_size(store);
    if (!is_long_run(shape, size) || !runs_along(evolution_of(shape, operand(store, 0)), size))
        return false;
    Value *stored = operand(store, 1), *byte = filling_byte(shape, stored);
    if (byte)
        return stands_apart(shape, aliases, store, NULL) && replace_store(shape, store, NULL, byte);
    return store->op == OP_STORE && is_copied(shape, aliases, store, stored) &&
           stands_apart(shape, aliases, store, stored) &&
           replace_store(shape, store, operand(stored, 0), NULL);
}

static bool join_runs(const LoopShape *shape)
{
    Nest *nest = shape->nest;
    bool changed = false;
    int tried = 0;
    if (shape->height || is_observed(shape))
        return false;
    EACH_IN_LOOP(value, shape)
        if (run_size(value) &&
            flow_dominates(nest->flow, value->block, shape->count.branch->block) &&
            tried++ < MOST_ACCESSES)
            changed |= join_stores(shape, nest_aliases(nest), value);
    return changed;
}

/* Makes the test end the loop at once; cleaning up does the rest. */
static void end_at_once(const LoopShape *shape)
{
    assert(shape->exits.count == 1);
    EACH_IN_LOOP(value, shape)
        witness_redefine(value, NULL);
    Value *branch = shape->count.branch, *zero = ir_const(shape->nest->function, IR_I8, 0);
    value_set_operand(branch, 0, zero);
    value_set_operand(branch, 1, zero);
    branch->condition =
        branch->block->successors.items[0] == shape->exits.items[0] ? COND_EQ : COND_NE;
}

static bool close_loop(const Optimizer *optimizer, LoopShape *shape)
{
    if (!shape->count.branch || shape->exits.count != 1 ||
        shape->exits.items[0]->first->op == OP_PHI)
        return false;
    bool changed = block_level(optimizer->level, shape->header, GAIN_SLIGHT) == LEVEL_SPEED &&
                   join_runs(shape);
    bool can_go = is_idle(shape);
    EACH_IN_LOOP(value, shape)
        if (can_go && is_used_outside(shape, value))
            can_go = is_advancing(evolution_of(shape, value));
    EACH_IN_LOOP(value, shape)
        if (is_used_outside(shape, value)) {
            bool is_replaced = replace_last_value(shape, value, can_go);
            changed |= is_replaced;
            can_go &= is_replaced;
        }
    if (can_go)
        end_at_once(shape);
    return changed || can_go;
}

bool close_loops(Optimizer *optimizer, Function *function)
{
    return for_loops_outward(optimizer, function, close_loop);
}
