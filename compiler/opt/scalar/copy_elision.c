/* Passes a struct where it lies, in place of a copy, to a function that only reads it. */
#include "compiler/ir/analysis/calls.h"
#include "compiler/ir/clone.h"
#include "compiler/ir/edit.h"
#include "compiler/opt/passes.h"

enum { DEEPEST_USE = 6, FARTHEST_CALL = 16 };

/* Whether nothing is done with a pointer but to read through it: it is not even compared. */
static bool is_only_read(const Value *pointer, int depth)
{
    EACH_USE(use, pointer) {
        const Value *user = use->user;
        bool reads = user->op == OP_LOAD || (user->op == OP_COPY && use_index(use) == 1);
        bool steps = user->op == OP_ADD && depth < DEEPEST_USE;
        if (reads ? user->is_volatile : !steps || !is_only_read(user, depth + 1))
            return false;
    }
    return true;
}

/* By Slot.id, the number of operands that name it. */
static const int *count_slot_uses(Arena *arena, const Function *function)
{
    int *counts = NEW_ARRAY(arena, int, function->slot_count);
    EACH_BLOCK(block, function)
        EACH_VALUE(value, block)
            for (int i = 0; i < value->operand_count; i++)
                if (operand(value, i)->op == OP_FRAME)
                    counts[operand(value, i)->slot->id]++;
    return counts;
}

/* A copy whose size varies would leave some of what an earlier one put there. */
static bool fills_a_slot(const Value *value)
{
    return value->op == OP_COPY && !value->is_volatile && operand(value, 0)->op == OP_FRAME &&
           last_operand(value)->op == OP_CONST;
}

static bool is_read_argument(const Value *call, int index)
{
    const Function *callee = call_target(call);
    return callee && index > 0 && call_matches(call, callee) && can_optimize(callee) &&
           !has_assembly(callee) && is_only_read(callee->parameters.items[index - 1], 0);
}

/* The source has to stay as it is from the copy until the call is over. */
static bool elide(const Aliases *aliases, Value *copy)
{
    Access source = {operand(copy, 1), access_of(copy).size};
    Value *user = copy->next;
    for (int steps = 0; user && steps < FARTHEST_CALL; steps++, user = user->next) {
        if (may_write(aliases, user, source))
            return false;
        for (int i = 0; i < user->operand_count; i++)
            if (is_same_address(operand(user, i), operand(copy, 0)) && is_read_argument(user, i)) {
                value_set_operand(user, i, source.address);
                operand(copy, 0)->slot->is_stale = true;
                value_remove(copy);
                return true;
            }
    }
    return false;
}

bool elide_copies(Optimizer *optimizer, Function *function)
{
    const int *uses = count_slot_uses(optimizer->scratch, function);
    ValueVector copies = {0};
    EACH_BLOCK(block, function)
        EACH_VALUE(value, block)
            if (fills_a_slot(value) && uses[operand(value, 0)->slot->id] == 2)
                PUSH(optimizer->scratch, &copies, value);
    const Aliases *aliases = copies.count ? find_aliases(optimizer, function) : NULL;
    bool changed = false;
    EACH(i, &copies)
        changed |= elide(aliases, copies.items[i]);
    return changed;
}
