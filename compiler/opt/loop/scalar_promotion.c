/* Keeps a global or a field that a loop counts with in a local for the length of the loop.
 *
 * Such a place is as near as a stack slot, so this pays only by letting the other passes see a
 * counter or a pointer. The pass makes the local a slot, and leaves it to sroa. */
#include <assert.h>

#include "compiler/ir/points.h"
#include "compiler/opt/loop/loops.h"

enum { MOST_PLACES = 4 }; /* tried in one loop */

static bool is_access_to(const Value *value, Access place)
{
    return is_plain_load_or_store(value) && is_same_address(operand(value, 0), place.address) &&
           access_of(value).size == place.size;
}

/* Whether a store puts back the old value of its place plus a constant. Where loads have been
 * eliminated, the old value is a phi. */
static bool is_count(const Value *store)
{
    if (store->op != OP_STORE || !is_offset(operand(store, 1)) || operand(store, 1)->type > IR_I16)
        return false;
    const Value *old = operand(operand(store, 1), 0);
    return old->op == OP_PHI || (old->op == OP_LOAD && is_access_to(old, access_of(store)));
}

/* A bare tally gains nothing: the sum or the old value must have some other use. */
static bool is_used_further(const Value *store)
{
    const Value *sum = operand(store, 1);
    return !has_one_use(sum) || !has_one_use(operand(sum, 0));
}

/* The place will be read on the way in and written on every way out. A global can bear that, but a
 * pointer is known to be good for it only if the loop is sure to store through it. */
static bool can_be_kept(const LoopShape *shape, const Value *store)
{
    const Value *address = operand(store, 0);
    if (address->op == OP_ADDRESS)
        return true;
    return !is_inside(shape, without_offset(address)) && runs_on_entry(shape, store->block);
}

static bool is_loops_own(const LoopShape *shape, const Aliases *aliases, Access place)
{
    EACH_IN_LOOP(value, shape)
        if (!is_access_to(value, place) &&
            (may_read(aliases, value, place) || may_write(aliases, value, place)))
            return false;
    return true;
}

/* Returns the store. */
static Value *copy_before(Value *before, Value *to, Value *from, IrType type)
{
    Builder builder = builder_before(before);
    return build(&builder, OP_STORE, IR_VOID, to, build(&builder, OP_LOAD, type, from, NULL));
}

static void keep_in_local(const LoopShape *shape, Access place)
{
    Function *function = shape->nest->function;
    Value *local = ir_frame(function, function_add_slot(function, place.size, NULL), 0);
    if (is_inside(shape, place.address)) {
        assert(is_offset(place.address));
        value_place(place.address, shape->preheader, shape->preheader->last);
    }
    EACH_IN_LOOP(value, shape) {
        point_add_stale(value, place);
        if (is_access_to(value, place))
            value_set_operand(value, 0, local);
    }
    copy_before(shape->preheader->last, local, place.address, (IrType)place.size);
    EACH(i, &shape->exits) {
        Block *exit = shape->exits.items[i];
        Value *store =
            copy_before(first_after_phis(exit), place.address, local, (IrType)place.size);
        points_add_stale(exit->first, store, place);
    }
}

static void promote_in_loop(const LoopShape *shape, const Aliases *aliases)
{
    int tried = 0;
    EACH_IN_LOOP(value, shape) {
        bool is_wanted = is_count(value) && operand(value, 0)->op != OP_FRAME &&
                         is_used_further(value) && can_be_kept(shape, value);
        if (is_wanted && tried++ < MOST_PLACES && is_loops_own(shape, aliases, access_of(value)))
            keep_in_local(shape, access_of(value));
    }
}

bool promote_scalars(Optimizer *optimizer, Function *function)
{
    const Nest *nest = outline_loops(optimizer, optimizer->scratch, function);
    if (!nest)
        return false;
    const Aliases *aliases = find_aliases(optimizer, function);
    /* Outer loops go first, since an inner loop's exit may be theirs too. */
    for (int i = nest->flow->loops.count - 1; i >= 0; i--) {
        const LoopShape *shape = shape_of(nest, nest->flow->loops.items[i]);
        int exits = shape->exits.count;
        bool is_hot = block_level(optimizer->level, shape->header, GAIN_SLIGHT) == LEVEL_SPEED;
        if (exits == 1 || (exits > 1 && is_hot))
            promote_in_loop(shape, aliases);
    }
    return true;
}
