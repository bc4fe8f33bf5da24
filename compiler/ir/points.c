/* Scopes and points. A list of bindings shares its end with the one that it was made from. */
#include "compiler/ir/points.h"

#include <assert.h>
#include <string.h>

DebugScope *scope_new(Arena *arena, DebugScope *parent, const DebugEntity *function)
{
    assert(parent || function);
    DebugScope *scope = NEW(arena, DebugScope);
    *scope = (DebugScope){parent, function, .bare.scope = scope};
    return scope;
}

void scope_add_variable(Arena *arena, DebugScope *scope, Slot *slot)
{
    assert(slot->debug);
    slot->scope = scope;
    PUSH(arena, &scope->variables, slot);
}

bool scope_contains(const DebugScope *outer, const DebugScope *inner)
{
    while (inner && inner != outer)
        inner = inner->parent;
    return inner;
}

/* What follows a dot has been added to a name to keep it apart from others. */
static void give_scope(Function *function)
{
    Arena *arena = function->module->arena;
    Symbol *symbol = function->symbol;
    const char *name = arena_copy(arena, symbol->name, strcspn(symbol->name, "."));
    DebugEntity entity = {name, "", .line = symbol->where.line};
    symbol->debug = arena_copy(arena, &entity, sizeof entity);
    function->scope = scope_new(arena, NULL, symbol->debug);
    EACH_BLOCK(block, function)
        EACH_VALUE(value, block)
            value->where.point = &function->scope->bare;
}

void complete_scopes(Module *module)
{
    bool has_any = false;
    EACH(i, &module->symbols)
        has_any |= module->symbols.items[i]->debug != NULL;
    EACH_FUNCTION(function, module)
        if (has_any && !function->scope)
            give_scope(function);
}

const SourcePoint *point_with(Arena *arena, const SourcePoint *point, Binding binding)
{
    SourcePoint *longer = arena_copy(arena, point, sizeof *point);
    binding.next = point->bindings;
    longer->bindings = arena_copy(arena, &binding, sizeof binding);
    return longer;
}

static bool has_stale(const SourcePoint *point, const Binding *wanted)
{
    EACH_BINDING(binding, point)
    if (!binding->variable && binding->witness == wanted->witness && binding->size == wanted->size)
        return true;
    return false;
}

const SourcePoint *point_from(const Value *value)
{
    while (value && !value->where.point)
        value = value->next;
    return value ? value->where.point : NULL;
}

const SourcePoint *point_moved(Arena *arena, const SourcePoint *point, const SourcePoint *neighbour)
{
    if (!point)
        return NULL;
    SourcePoint moved = {point->scope, neighbour ? neighbour->bindings : NULL, true};
    return arena_copy(arena, &moved, sizeof moved);
}

const SourcePoint *point_without_variables(Arena *arena, const SourcePoint *point)
{
    if (!point)
        return NULL;
    const SourcePoint *rest = &point->scope->bare;
    EACH_BINDING(binding, point)
    if (!binding->variable)
        rest = point_with(arena, rest, *binding);
    return rest;
}

void point_add_stale(Value *instruction, Access place)
{
    if (!instruction->where.point)
        return;
    Arena *arena = instruction->block->function->module->arena;
    Binding stale = {.size = place.size, .witness = witness_of(arena, place.address)};
    if (!has_stale(instruction->where.point, &stale))
        instruction->where.point = point_with(arena, instruction->where.point, stale);
}

void points_add_stale(Value *first, const Value *last, Access place)
{
    assert(first->block == last->block);
    for (Value *value = first; first->block->function->scope && value != last->next;
         value = value->next)
        point_add_stale(value, place);
}

static Witness *map_witness(PointMapper *mapper, Witness *witness, int depth)
{
    witness = witness_resolved(witness);
    if (witness->kind == WITNESS_VALUE)
        return mapper->map_value(mapper, witness);
    if (witness->kind == WITNESS_LOST || depth == DEEPEST_FORMULA)
        return NULL;
    Witness *mapped = map_get_bytes(&mapper->formulas, &witness, sizeof witness);
    if (mapped)
        return mapped;
    Witness *left = map_witness(mapper, witness->left, depth + 1), *right = NULL;
    if (left && witness->right)
        right = map_witness(mapper, witness->right, depth + 1);
    if (!left || (witness->right && !right))
        return NULL;
    if (left == witness_resolved(witness->left) &&
        (!right || right == witness_resolved(witness->right)))
        return witness;
    mapped = witness_formula(mapper->arena, witness->op, witness->type, left, right);
    map_put_bytes(mapper->scratch, &mapper->formulas, &witness, sizeof witness, mapped);
    return mapped;
}

/* Memory stays stale though its address is lost. */
static const Binding *map_binding(PointMapper *mapper, const Binding *binding, const Binding *next)
{
    Binding mapped = *binding;
    mapped.next = next;
    mapped.witness = map_witness(mapper, binding->witness, 0);
    if (!mapped.witness && binding->variable)
        return next;
    if (!mapped.witness)
        mapped.witness = NEW(mapper->arena, Witness);
    if (binding->variable && mapper->map_variable)
        mapped.variable = mapper->map_variable(mapper, binding->variable);
    if (next == binding->next && mapped.variable == binding->variable &&
        mapped.witness == witness_resolved(binding->witness))
        return binding;
    return arena_copy(mapper->arena, &mapped, sizeof mapped);
}

const Binding *map_bindings(PointMapper *mapper, const Binding *bindings)
{
    if (!bindings)
        return mapper->added;
    return map_binding(mapper, bindings, map_bindings(mapper, bindings->next));
}
