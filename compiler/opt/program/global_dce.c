/* Drops the functions and variables that nothing leads to from outside the module. */
#include "compiler/opt/passes.h"

static void push_references(Arena *scratch, const Symbol *symbol, SymbolVector *work)
{
    EACH(i, &symbol->addresses)
        PUSH(scratch, work, symbol->addresses.items[i].symbol);
    if (!symbol->function)
        return;
    EACH_BLOCK(block, symbol->function)
        EACH_VALUE(value, block)
            for (int i = 0; i < value->operand_count; i++)
                if (operand(value, i)->op == OP_ADDRESS)
                    PUSH(scratch, work, operand(value, i)->symbol);
}

static bool is_root(const Symbol *symbol)
{
    return symbol->is_kept || symbol->is_required ||
           (symbol->is_exported && symbol->kind != SYMBOL_UNDEFINED);
}

bool remove_dead_symbols(Optimizer *optimizer)
{
    Module *module = optimizer->module;
    bool *is_needed = NEW_ARRAY(optimizer->scratch, bool, module->symbol_count);
    SymbolVector work = {0};
    EACH(i, &module->symbols)
        if (is_root(module->symbols.items[i]))
            PUSH(optimizer->scratch, &work, module->symbols.items[i]);
    while (work.count) {
        const Symbol *symbol = POP(&work);
        if (!is_needed[symbol->id])
            push_references(optimizer->scratch, symbol, &work);
        is_needed[symbol->id] = true;
    }

    int count = module->symbols.count;
    module->symbols.count = 0;
    for (int i = 0; i < count; i++) {
        Symbol *symbol = module->symbols.items[i];
        if (is_needed[symbol->id]) {
            PUSH(module->arena, &module->symbols, symbol);
            continue;
        }
        map_put(module->arena, &module->symbols_by_name, symbol->name, NULL);
        if (symbol->debug)
            PUSH(module->arena, &module->dropped, symbol);
    }
    return module->symbols.count != count;
}
