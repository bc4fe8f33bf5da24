/* Modules, symbols, functions and their constants. */
#include <assert.h>

#include "compiler/ir/ir.h"

Module *module_new(Arena *arena)
{
    Module *module = NEW(arena, Module);
    module->arena = arena;
    return module;
}

static Symbol *add_symbol(Module *module, const char *name)
{
    assert(!map_get(&module->symbols_by_name, name));
    Symbol *symbol = NEW(module->arena, Symbol);
    symbol->name = arena_string(module->arena, name);
    symbol->id = module->symbol_count++;
    PUSH(module->arena, &module->symbols, symbol);
    map_put(module->arena, &module->symbols_by_name, name, symbol);
    return symbol;
}

Symbol *module_symbol(Module *module, const char *name)
{
    Symbol *symbol = map_get(&module->symbols_by_name, name);
    if (!symbol) {
        symbol = add_symbol(module, name);
        symbol->is_exported = true;
    }
    return symbol;
}

bool module_has_symbol(const Module *module, const Symbol *symbol)
{
    return map_get(&module->symbols_by_name, symbol->name) == symbol;
}

Symbol *module_local_symbol(Module *module, const char *name)
{
    const char *unique = name;
    for (int suffix = module->symbol_count; map_get(&module->symbols_by_name, unique); suffix++)
        unique = arena_printf(module->arena, "%s.%d", name, suffix);
    return add_symbol(module, unique);
}

void module_put_last(Module *module, Symbol *symbol)
{
    int index = 0;
    while (module->symbols.items[index] != symbol)
        index++;
    REMOVE_AT(&module->symbols, index);
    PUSH(module->arena, &module->symbols, symbol);
}

Function *function_new(Module *module, Symbol *symbol, IrType result)
{
    Function *function = NEW(module->arena, Function);
    *function = (Function){
        .module = module, .symbol = symbol, .convention = STANDARD_CONVENTION, .result = result};
    symbol->kind = SYMBOL_FUNCTION;
    symbol->function = function;
    block_new(function, NULL);
    return function;
}

Value *function_add_parameter(Function *function, IrType type)
{
    Value *parameter = value_new(function, OP_PARAMETER, type);
    parameter->number = (uint64_t)function->parameters.count;
    PUSH(function->module->arena, &function->parameters, parameter);
    return parameter;
}

Slot *function_add_slot(Function *function, int size, const char *name)
{
    assert(size >= 0);
    Slot *slot = NEW(function->module->arena, Slot);
    *slot = (Slot){.id = function->slot_count++, .size = size, .name = name};
    PUSH(function->module->arena, &function->slots, slot);
    return slot;
}

uint64_t type_mask(IrType type)
{
    return type == IR_I64 ? UINT64_MAX : ((uint64_t)1 << 8 * type) - 1;
}

int64_t type_signed(IrType type, uint64_t number)
{
    uint64_t mask = type_mask(type), sign = mask ^ mask >> 1;
    return (int64_t)(number & sign ? number | ~mask : number & mask);
}

static Value *constant(Function *function, Op op, IrType type, uint64_t number, const void *object)
{
    const uint64_t key[] = {(uint64_t)op << 8 | type, number, (uintptr_t)object};
    Value *value = map_get_bytes(&function->constants, key, sizeof key);
    if (!value) {
        value = value_new(function, op, type);
        value->number = number;
        map_put_bytes(function->module->arena, &function->constants, key, sizeof key, value);
    }
    return value;
}

Value *ir_const(Function *function, IrType type, uint64_t number)
{
    return constant(function, OP_CONST, type, number & type_mask(type), NULL);
}

Value *ir_address(Function *function, Symbol *symbol, uint16_t offset)
{
    Value *value = constant(function, OP_ADDRESS, IR_I16, offset, symbol);
    value->symbol = symbol;
    return value;
}

Value *ir_frame(Function *function, Slot *slot, uint16_t offset)
{
    Value *value = constant(function, OP_FRAME, IR_I16, offset, slot);
    value->slot = slot;
    return value;
}

Value *ir_undefined(Function *function, IrType type)
{
    return constant(function, OP_UNDEFINED, type, 0, NULL);
}
