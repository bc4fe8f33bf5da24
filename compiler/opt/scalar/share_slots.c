/* Gives the arrays and structs of different scopes one slot.
 *
 * Only a slot whose address has escaped is shared: sroa could not take it apart anyway, and calls
 * are taken to touch all such slots alike. No pass that moves an access may come before this one,
 * since that could take it out of its scope. */
#include "compiler/ir/edit.h"
#include "compiler/opt/passes.h"
#include "support/number.h"

enum { SMALLEST_SHARED = 8, SMALLEST_IF_CONFINED = 64, MOST_HOSTS = 32 };

typedef VECTOR(Slot *) Slots;

static bool may_share(const Aliases *aliases, Function *function, Slot *slot)
{
    bool is_plain = is_confined(aliases, ir_frame(function, slot, 0));
    return slot->life.first && slot->size >= (is_plain ? SMALLEST_IF_CONFINED : SMALLEST_SHARED);
}

/* The largest slot whose tenants have all gone before this one comes, or NULL. */
static Slot *vacant_host(const Slots *hosts, const Slot *slot)
{
    Slot *best = NULL;
    EACH(i, hosts)
        if (hosts->items[i]->life.last < slot->life.first &&
            (!best || hosts->items[i]->size > best->size))
            best = hosts->items[i];
    return best;
}

static void move_uses(Function *function, Slot *const *host_of)
{
    EACH_BLOCK(block, function)
        EACH_VALUE(value, block)
            for (int i = 0; i < value->operand_count; i++) {
                const Value *used = operand(value, i);
                if (used->op == OP_FRAME && host_of[used->slot->id])
                    value_set_operand(
                        value, i,
                        ir_frame(function, host_of[used->slot->id], (uint16_t)used->number));
            }
}

bool share_slots(Optimizer *optimizer, Function *function)
{
    int count = function->slots.count;
    if (count < 2 || function_shares_frame(function))
        return false;
    const Aliases *aliases = find_aliases(optimizer, function);
    Slot **host_of = NEW_ARRAY(optimizer->scratch, Slot *, function->slot_count);
    Slots hosts = {0};
    function->slots.count = 0;
    for (int i = 0; i < count; i++) {
        Slot *slot = function->slots.items[i];
        bool is_shared = may_share(aliases, function, slot);
        Slot *host = host_of[slot->id] = is_shared ? vacant_host(&hosts, slot) : NULL;
        if (host) {
            slot->host = host;
            host->size = larger(host->size, slot->size);
            host->life.last = slot->life.last;
            continue;
        }
        function->slots.items[function->slots.count++] = slot;
        if (is_shared && hosts.count < MOST_HOSTS)
            PUSH(optimizer->scratch, &hosts, slot);
    }
    move_uses(function, host_of);
    return function->slots.count < count;
}
