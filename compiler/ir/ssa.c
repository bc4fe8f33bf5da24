/* Finds the definition of a variable that reaches a block.
 *
 * A question walks back to the definitions and supposes a phi at the start of every block on the
 * way. Those whose inputs are all one thing are then struck out, as Braun and others do it, and
 * only the rest are built. */
#include "compiler/ir/ssa.h"

#include <assert.h>

#include "compiler/ir/build.h"

/* What the variable holds somewhere: a value, the same as another place, or else a phi to be. */
typedef struct Holding {
    Value *value;
    struct Holding *same;
    Block *block;
    struct Holding **inputs; /* by predecessor */
} Holding;

typedef VECTOR(Holding *) Holdings;

SsaVariable ssa_variable(Arena *scratch, IrType type)
{
    return (SsaVariable){.arena = scratch, .type = type};
}

static Holding *find(const Map *map, const Block *block)
{
    return map_get_bytes(map, &block->id, sizeof block->id);
}

static Holding *add(SsaVariable *variable, Map *map, const Block *block)
{
    Holding *holding = NEW(variable->arena, Holding);
    map_put_bytes(variable->arena, map, &block->id, sizeof block->id, holding);
    return holding;
}

void ssa_define(SsaVariable *variable, const Block *block, Value *value)
{
    assert(value->type == variable->type);
    add(variable, &variable->ends, block)->value = value;
}

static Holding *suppose(SsaVariable *variable, Block *block, Holdings *supposed)
{
    Holding *holding = find(&variable->starts, block);
    if (!holding) {
        holding = add(variable, &variable->starts, block);
        holding->block = block;
        PUSH(variable->arena, supposed, holding);
    }
    return holding;
}

static Holding *resolved(Holding *holding)
{
    Holding *root = holding;
    while (root->same)
        root = root->same;
    while (holding->same) {
        Holding *next = holding->same;
        holding->same = root;
        holding = next;
    }
    return root;
}

static bool strike_if_needless(const SsaVariable *variable, Holding *holding)
{
    if (holding->same || holding->value)
        return false;
    Holding *only = NULL;
    EACH(i, &holding->block->predecessors) {
        Holding *input = resolved(holding->inputs[i]);
        if (input == holding || input == only ||
            (only && only->value && only->value == input->value))
            continue;
        if (only)
            return false;
        only = input;
    }
    holding->same = only;
    if (!only)
        holding->value = ir_undefined(holding->block->function, variable->type);
    return true;
}

static void build_phis(const SsaVariable *variable, Holdings *supposed)
{
    Holdings phis = {0};
    EACH(i, supposed) {
        Holding *holding = supposed->items[i];
        if (!holding->same && !holding->value) {
            holding->value = build_phi(holding->block, variable->type);
            PUSH(variable->arena, &phis, holding);
        }
    }
    EACH(i, &phis) {
        const Holding *phi = phis.items[i];
        EACH(j, &phi->block->predecessors)
            value_add_operand(phi->block->function, phi->value, resolved(phi->inputs[j])->value);
    }
}

Value *ssa_at_start(SsaVariable *variable, Block *block)
{
    Holdings supposed = {0};
    Holding *answer = suppose(variable, block, &supposed);
    EACH(i, &supposed) {
        Holding *holding = supposed.items[i];
        const BlockVector *predecessors = &holding->block->predecessors;
        holding->inputs = NEW_ARRAY(variable->arena, Holding *, predecessors->count);
        EACH(j, predecessors) {
            Holding *end = find(&variable->ends, predecessors->items[j]);
            if (!end)
                end = suppose(variable, predecessors->items[j], &supposed);
            holding->inputs[j] = end;
        }
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = supposed.count - 1; i >= 0; i--)
            changed |= strike_if_needless(variable, supposed.items[i]);
    }
    build_phis(variable, &supposed);
    assert(resolved(answer)->value);
    return resolved(answer)->value;
}

Value *ssa_at_end(SsaVariable *variable, Block *block)
{
    const Holding *end = find(&variable->ends, block);
    return end ? end->value : ssa_at_start(variable, block);
}

/* What is known so far of each block's start. One that is not reached may yet hold anything. */
typedef struct {
    Value **starts, **ends;
    bool *is_reached, *is_settled;
} Survey;

static bool survey_edge(const Survey *survey, const Block *from, const Block *to)
{
    Value *arriving = survey->ends[from->id] ? survey->ends[from->id] : survey->starts[from->id];
    Value **start = &survey->starts[to->id], *before = *start;
    bool is_first = !survey->is_reached[to->id];
    survey->is_reached[to->id] = true;
    if (!survey->is_settled[to->id])
        *start = is_first || before == arriving ? arriving : NULL;
    return is_first || *start != before;
}

Value **ssa_survey(const SsaVariable *variable, const Function *function)
{
    Arena *arena = variable->arena;
    int count = function->block_count;
    Survey survey = {NEW_ARRAY(arena, Value *, count), NEW_ARRAY(arena, Value *, count),
                     NEW_ARRAY(arena, bool, count), NEW_ARRAY(arena, bool, count)};
    EACH_BLOCK(block, function) {
        Holding *start = find(&variable->starts, block), *end = find(&variable->ends, block);
        survey.is_settled[block->id] = start;
        survey.starts[block->id] = start ? resolved(start)->value : NULL;
        survey.ends[block->id] = end ? end->value : NULL;
    }
    BlockVector work = {0};
    PUSH(arena, &work, function->first);
    while (work.count) {
        const Block *block = POP(&work);
        EACH(i, &block->successors)
            if (survey_edge(&survey, block, block->successors.items[i]))
                PUSH(arena, &work, block->successors.items[i]);
    }
    return survey.starts;
}
