/* A change to bits that nothing demands goes on through the users, up to those that are demanded
 * whole. */
#include "compiler/opt/range/undemanded.h"

#include "compiler/ir/witness.h"

Undemanded undemanded_new(Arena *scratch, Function *function, const uint64_t *demands)
{
    return (Undemanded){scratch, function, demands, function->value_count,
                        NEW_ARRAY(scratch, bool, function->value_count)};
}

static bool may_change(const Undemanded *undemanded, const Value *user)
{
    if (!has_trait(user, TRAIT_PURE) && user->op != OP_PHI)
        return false;
    if (user->id >= undemanded->value_count)
        return true;
    bool is_new = !undemanded->is_released[user->id];
    undemanded->is_released[user->id] = true;
    return is_new && (~undemanded->demands[user->id] & type_mask(user->type));
}

void release_undemanded(const Undemanded *undemanded, Value *value)
{
    if (!undemanded->function->scope)
        return;
    ValueVector reached = {0};
    PUSH(undemanded->scratch, &reached, value);
    EACH(i, &reached)
        EACH_USE(use, reached.items[i])
            if (may_change(undemanded, use->user))
                PUSH(undemanded->scratch, &reached, use->user);
    witness_release(undemanded->function->module->arena, &reached);
}
