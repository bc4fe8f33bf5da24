/* Makes a copy of a function for each function that is passed to it and that it calls, as a sort
 * calls its comparison. The call is then direct, and may be inlined. */
#include <assert.h>

#include "compiler/ir/analysis/calls.h"
#include "compiler/ir/analysis/size.h"
#include "compiler/ir/clone.h"
#include "compiler/ir/edit.h"
#include "compiler/opt/passes.h"

enum { LARGEST_ORIGINAL = 400, LARGEST_ARGUMENT = 80, MOST_BYTES_ADDED = 1500 };

typedef struct {
    Arena *scratch;
    const Processor *processor;
    OptimizationLevel level;
    Map copies; /* by the original, the parameter and the argument */
    int budget;
} Specializer;

static bool is_called(const Value *parameter)
{
    EACH_USE(use, parameter)
        if (use->user->op == OP_CALL && use_index(use) == 0)
            return true;
    return false;
}

static Function *copy_function(Arena *scratch, Function *original)
{
    Module *module = original->module;
    Symbol *symbol = module_local_symbol(module, original->symbol->name);
    symbol->where = original->symbol->where;
    symbol->debug = original->symbol->debug;
    symbol->overlay = original->symbol->overlay;
    Function *copy = function_new(module, symbol, original->result);
    copy->first->heat = original->first->heat;
    copy->convention = original->convention;
    copy->prefers_inline = original->prefers_inline;
    copy->always_inline = original->always_inline;
    copy->never_inline = original->never_inline;
    copy->keeps_calls = original->keeps_calls;

    Cloner cloner = cloner_new(scratch, copy);
    EACH(i, &original->parameters) {
        const Value *parameter = original->parameters.items[i];
        cloner_map(&cloner, parameter, function_add_parameter(copy, parameter->type));
    }
    clone_body(&cloner, original, &(Builder){.block = copy->first, .where = symbol->where});
    return copy;
}

static Function *copy_for(Specializer *specializer, Function *original, int index, Symbol *argument)
{
    assert(argument->function);
    const int key[] = {original->symbol->id, index, argument->id};
    Function *copy = map_get_bytes(&specializer->copies, key, sizeof key);
    if (copy)
        return copy;
    int size = function_size(specializer->processor, original);
    if (size > LARGEST_ORIGINAL || size > specializer->budget || !can_copy_function(original) ||
        function_size(specializer->processor, argument->function) > LARGEST_ARGUMENT)
        return NULL;
    specializer->budget -= size;
    copy = copy_function(specializer->scratch, original);
    value_replace_uses(copy->parameters.items[index], ir_address(copy, argument, 0));
    map_put_bytes(specializer->scratch, &specializer->copies, key, sizeof key, copy);
    return copy;
}

static bool specialize_call(Specializer *specializer, Value *call)
{
    Function *callee = call_target(call);
    if (!callee || !call_matches(call, callee) ||
        function_level(specializer->level, callee) != LEVEL_SPEED)
        return false;
    EACH(i, &callee->parameters) {
        const Value *argument = operand(call, i + 1);
        if (argument->op != OP_ADDRESS || argument->number || !argument->symbol->function ||
            !is_called(callee->parameters.items[i]))
            continue;
        const Function *copy = copy_for(specializer, callee, i, argument->symbol);
        if (copy) {
            value_set_operand(call, 0, ir_address(call->block->function, copy->symbol, 0));
            return true;
        }
    }
    return false;
}

/* The copies are gone through too, which points their recursive calls at themselves. */
bool specialize_functions(Optimizer *optimizer)
{
    Specializer specializer = {.scratch = optimizer->scratch,
                               .processor = optimizer->processor,
                               .level = optimizer->level,
                               .budget = MOST_BYTES_ADDED};
    bool changed = false;
    EACH_FUNCTION(function, optimizer->module)
        EACH_BLOCK(block, function)
            EACH_VALUE(value, block)
                if (value->op == OP_CALL)
                    changed |= specialize_call(&specializer, value);
    return changed;
}
