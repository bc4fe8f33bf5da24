/* Settles what lies in each overlay. Variables and interrupt handlers never do. */
#include "compiler/opt/overlays.h"

#include "compiler/ir/analysis/travels.h"

static bool may_be_absent(const Symbol *symbol)
{
    const Function *function = symbol->function;
    if (!function)
        return symbol->is_constant;
    return function->kind != FUNCTION_IRQ && function->kind != FUNCTION_FIRQ &&
           !function->is_in_order;
}

/* Returns false after an error. What is resident under the same pragma is left to the analysis. */
static bool check_use(Diagnostics *diagnostics, const Symbol *user, Location where,
                      const Symbol *used)
{
    if (!used->overlay || used->function || !may_be_absent(used) ||
        is_same_overlay(user->overlay, used->overlay))
        return true;
    report_error(diagnostics, where,
                 "'%s' uses '%s', a constant of the overlay '%s', which may not be present",
                 user->name, used->name, used->overlay);
    report_note(diagnostics, used->where,
                "'%s' is defined here; read it through a function of that overlay, or define it "
                "before the pragma",
                used->name);
    return false;
}

/* Reports only the first fault of a symbol. */
static bool check_uses_by(Diagnostics *diagnostics, const Symbol *user)
{
    EACH(i, &user->addresses)
        if (!check_use(diagnostics, user, user->where, user->addresses.items[i].symbol))
            return false;
    if (!user->function)
        return true;
    EACH_BLOCK(block, user->function)
        EACH_VALUE(value, block)
            for (int i = 0; i < value->operand_count; i++)
                if (operand(value, i)->op == OP_ADDRESS &&
                    !check_use(diagnostics, user, value->where, operand(value, i)->symbol))
                    return false;
    return true;
}

static void leave_out_travellers(Module *module, LeftOutVector *left_out)
{
    Arena *scratch = arena_new();
    const Travel *travels = travels_analyze(scratch, module);
    EACH(i, &module->symbols) {
        Symbol *symbol = module->symbols.items[i];
        Travel travel = travels[symbol->id];
        bool stays_within = !travel.is_lost &&
                            (!travel.overlay || is_same_overlay(travel.overlay, symbol->overlay));
        if (!symbol->overlay || symbol->function || symbol->section || stays_within)
            continue;
        PUSH(module->arena, left_out,
             (LeftOut){symbol->name, symbol->overlay, symbol->size, travel.where});
        symbol->overlay = NULL;
    }
    arena_free(scratch);
}

bool settle_overlays(Module *module, Diagnostics *diagnostics, LeftOutVector *left_out)
{
    bool has_overlays = false, is_sound = true;
    EACH(i, &module->symbols)
        has_overlays |= module->symbols.items[i]->overlay != NULL;
    if (!has_overlays)
        return true;
    EACH(i, &module->symbols)
        is_sound &= check_uses_by(diagnostics, module->symbols.items[i]);
    EACH(i, &module->symbols)
        if (!may_be_absent(module->symbols.items[i]))
            module->symbols.items[i]->overlay = NULL;
    leave_out_travellers(module, left_out);
    return is_sound;
}
