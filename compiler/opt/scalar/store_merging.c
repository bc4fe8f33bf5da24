/* Stores two neighbouring bytes as one word, where they are constants, or the halves of a word, or
 * were just loaded from neighbouring places. */
#include <assert.h>

#include "compiler/ir/edit.h"
#include "compiler/ir/points.h"
#include "compiler/opt/passes.h"

enum { FARTHEST_PARTNER = 12 };

static bool is_byte_access(const Value *value, Op op)
{
    return value->op == op && !value->is_volatile && access_of(value).size == IR_I8;
}

static bool are_neighbours(const Value *high, const Value *low)
{
    int16_t distance;
    return address_distance(operand(high, 0), operand(low, 0), &distance) && distance == 1;
}

/* Whether a load would give the same just before `end`, were `ignored` not there. */
static bool lasts_until(const Aliases *aliases, const Value *load, const Value *end,
                        const Value *ignored)
{
    const Value *value = load->next;
    for (int i = 0; value && value != end && i < FARTHEST_PARTNER; i++, value = value->next)
        if (value != ignored && may_write(aliases, value, access_of(load)))
            return false;
    return value == end;
}

/* The word that two stores make, built before the later one; or NULL. */
static Value *word_for(const Aliases *aliases, const Value *high, const Value *low, Value *later)
{
    Value *a = operand(high, 1), *b = operand(low, 1);
    if (a->op == OP_CONST && b->op == OP_CONST)
        return ir_const(later->block->function, IR_I16, a->number << 8 | b->number);
    if (a->op == OP_TRUNC && b->op == OP_TRUNC && operand(b, 0)->type == IR_I16) {
        const Value *shift = operand(a, 0);
        bool are_halves = shift->op == OP_LSHR && operand(shift, 0) == operand(b, 0) &&
                          is_const(operand(shift, 1), 8);
        return are_halves ? operand(b, 0) : NULL;
    }
    const Value *earlier = later == high ? low : high;
    if (!is_byte_access(a, OP_LOAD) || !is_byte_access(b, OP_LOAD) || !has_one_use(a) ||
        !has_one_use(b) || !are_neighbours(a, b) || !lasts_until(aliases, a, later, earlier) ||
        !lasts_until(aliases, b, later, earlier))
        return NULL;
    Builder builder = builder_before(later);
    return build(&builder, OP_LOAD, IR_I16, operand(a, 0), NULL);
}

/* Has the later of two stores write both bytes, if it can. */
static bool merge(const Aliases *aliases, const Value *high, const Value *low, Value *later)
{
    assert(later == high || later == low);
    if (!are_neighbours(high, low))
        return false;
    Value *word = word_for(aliases, high, low, later);
    if (!word)
        return false;
    value_set_operand(later, 0, operand(high, 0));
    value_set_operand(later, 1, word);
    return true;
}

/* The first store is put off until the second. */
static bool pair_with_later(const Aliases *aliases, Value *store)
{
    Value *later = store->next;
    for (int i = 0; later && i < FARTHEST_PARTNER && !later->is_volatile;
         i++, later = later->next) {
        if (may_read(aliases, later, access_of(store)) ||
            may_write(aliases, later, access_of(store)))
            return false;
        if (!is_byte_access(later, OP_STORE))
            continue;
        if (merge(aliases, store, later, later) || merge(aliases, later, store, later)) {
            points_add_stale(store->next, later, access_of(store));
            value_remove(store);
            return true;
        }
    }
    return false;
}

bool pair_stores(Optimizer *optimizer, Function *function)
{
    const Aliases *aliases = find_aliases(optimizer, function);
    bool changed = false;
    EACH_BLOCK(block, function)
        EACH_VALUE(value, block)
            if (is_byte_access(value, OP_STORE))
                changed |= pair_with_later(aliases, value);
    return changed;
}
