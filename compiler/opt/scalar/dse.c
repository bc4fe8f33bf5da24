/* Removes the stores that nothing can read: those that their block overwrites, and those to a slot
 * or variable that is never read. */
#include "compiler/ir/edit.h"
#include "compiler/ir/points.h"
#include "compiler/opt/passes.h"

enum { MOST_OVERWRITTEN = 16 };

static bool is_plain_write(const Value *value)
{
    return (value->op == OP_STORE || is_copy_or_fill(value)) && !value->is_volatile;
}

static bool covers(Access outer, Access inner)
{
    int16_t offset;
    return outer.size != ANY_SIZE && address_distance(outer.address, inner.address, &offset) &&
           offset >= 0 && offset + inner.size <= outer.size;
}

static bool *find_read_slots(Arena *scratch, const Aliases *aliases, const Function *function)
{
    bool *is_read = NEW_ARRAY(scratch, bool, function->slot_count);
    EACH_BLOCK(block, function) {
        EACH_VALUE(value, block) {
            if (value->op != OP_LOAD && value->op != OP_COPY)
                continue;
            const Value *object = address_object(aliases, operand(value, value->op == OP_COPY));
            if (object && object->op == OP_FRAME)
                is_read[object->slot->id] = true;
        }
    }
    return is_read;
}

static bool is_never_read(const Optimizer *optimizer, const Aliases *aliases,
                          const bool *is_slot_read, const Value *address)
{
    if (!is_confined(aliases, address))
        return false;
    const Value *object = address_object(aliases, address);
    if (object->op == OP_FRAME)
        return !is_slot_read[object->slot->id];
    return !symbol_may_be_read(optimizer->effects, object->symbol);
}

static bool remove_if_unread(const Optimizer *optimizer, const Aliases *aliases,
                             const bool *is_slot_read, Value *store)
{
    if (!is_never_read(optimizer, aliases, is_slot_read, operand(store, 0)))
        return false;
    const Value *object = address_object(aliases, operand(store, 0));
    if (object->op == OP_FRAME)
        object->slot->is_stale = true;
    else
        object->symbol->is_stale = true;
    value_remove(store);
    return true;
}

/* `later` are the stores after it whose places nothing has read since. */
static bool remove_if_overwritten(Value *store, Value *const *later, int count)
{
    for (int i = count - 1; i >= 0; i--) {
        if (covers(access_of(later[i]), access_of(store))) {
            points_add_stale(store->next, later[i], access_of(store));
            value_remove(store);
            return true;
        }
    }
    return false;
}

static bool sweep_block(const Optimizer *optimizer, const Aliases *aliases,
                        const bool *is_slot_read, Block *block)
{
    Value *overwritten[MOST_OVERWRITTEN];
    int count = 0;
    bool changed = false;
    for (Value *value = block->last, *previous; value; value = previous) {
        previous = value->previous;
        if (is_plain_write(value)) {
            if (remove_if_unread(optimizer, aliases, is_slot_read, value) ||
                remove_if_overwritten(value, overwritten, count)) {
                changed = true;
                continue;
            }
            if (count == MOST_OVERWRITTEN)
                vector_close_gap(overwritten, count--, 0, sizeof *overwritten);
            overwritten[count++] = value;
        }
        /* A volatile access may tell a device or an interrupt handler to look. */
        for (int i = count - 1; i >= 0; i--)
            if (value->is_volatile || may_read(aliases, value, access_of(overwritten[i])))
                vector_close_gap(overwritten, count--, i, sizeof *overwritten);
    }
    return changed;
}

bool remove_dead_stores(Optimizer *optimizer, Function *function)
{
    const Aliases *aliases = find_aliases(optimizer, function);
    const bool *is_slot_read = find_read_slots(optimizer->scratch, aliases, function);
    bool changed = false;
    EACH_BLOCK(block, function)
        changed |= sweep_block(optimizer, aliases, is_slot_read, block);
    return changed;
}
