/* Ranges across calls and through memory. Each function is refined by them. A private function then
 * takes and gives each value in the least type that holds what matters of it, which both saves code
 * and keeps the knowledge for later passes. */
#include <assert.h>

#include "compiler/ir/analysis/demand.h"
#include "compiler/ir/analysis/program_ranges.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/witness.h"
#include "compiler/opt/passes.h"
#include "compiler/opt/range/undemanded.h"
#include "compiler/opt/range/vrp.h"

typedef struct {
    Arena *arena;
    const Summary *summaries; /* by Symbol.id */
} Propagator;

/* A type, and how a value cut to it comes back. */
typedef struct {
    IrType type;
    bool is_signed;
} Packing;

static bool refine_with_summaries(const Propagator *propagator, Function *function)
{
    Arena *arena = arena_new();
    Flow *flow = flow_analyze(arena, function);
    bool changed = !function->is_pinned &&
                   refine_function(arena, flow, ranges_analyze(arena, flow, propagator->summaries));
    arena_free(arena);
    return changed;
}

static Packing least_packing(IrType type, Range range, uint64_t demand)
{
    for (IrType less = IR_I8; less < type; less *= 2) {
        if (!(demand & ~type_mask(less)))
            return (Packing){less, false};
        for (int is_signed = 0; is_signed < 2; is_signed++)
            if (!range_is_empty(range) && range_fits(range, less, is_signed))
                return (Packing){less, is_signed};
    }
    return (Packing){type, false};
}

static bool keeps_all(Packing packing, Range range)
{
    return !range_is_empty(range) && range_fits(range, packing.type, packing.is_signed);
}

/* Gives a value a narrower type, and its users an extension of it, made before `before`. */
static void retype(Value *value, Packing packing, Value *before)
{
    assert(packing.type < value->type);
    Builder builder = builder_before(before);
    Value *extension = build(&builder, extension_op(packing.is_signed), value->type, NULL, NULL);
    value_replace_uses(value, extension);
    value->type = packing.type;
    value_add_operand(before->block->function, extension, value);
}

static void cut_operand(Value *user, int index, IrType type)
{
    Builder builder = builder_before(user);
    value_set_operand(user, index, build_resize(&builder, operand(user, index), type, false));
}

static bool narrow_parameters(const Propagator *propagator, Function *function,
                              const ValueVector *calls)
{
    const Range *ranges = propagator->summaries[function->symbol->id].parameters;
    const uint64_t *demands = demanded_bits(propagator->arena, function);
    Undemanded undemanded = undemanded_new(propagator->arena, function, demands);
    bool changed = false;
    EACH(i, &function->parameters) {
        Value *parameter = function->parameters.items[i];
        Range given = {0};
        if (ranges)
            given = ranges[i];
        Packing packing = least_packing(parameter->type, given, demands[parameter->id]);
        if (packing.type == parameter->type || !parameter->uses)
            continue;
        if (!keeps_all(packing, given))
            release_undemanded(&undemanded, parameter);
        retype(parameter, packing, function->first->first);
        EACH(j, calls)
            cut_operand(calls->items[j], i + 1, packing.type);
        changed = true;
    }
    return changed;
}

static bool narrow_result(const Propagator *propagator, Function *function,
                          const ValueVector *calls)
{
    uint64_t demand = 0;
    EACH(i, calls)
        EACH_USE(use, calls->items[i])
            demand |= type_mask(use->user->op == OP_TRUNC ? use->user->type : function->result);
    const Range *given = propagator->summaries[function->symbol->id].result;
    Packing packing = least_packing(function->result, given ? *given : (Range){0}, demand);
    if (packing.type == function->result)
        return false;
    function->result = packing.type;
    EACH_BLOCK(block, function)
        if (block->last->op == OP_RETURN && block->last->operand_count)
            cut_operand(block->last, 0, packing.type);
    EACH(i, calls) {
        Value *call = calls->items[i];
        if (!given || !keeps_all(packing, *given))
            witness_redefine(call, NULL);
        if (call->type != IR_VOID)
            retype(call, packing, call->next);
    }
    return true;
}

bool propagate_ranges(Optimizer *optimizer)
{
    Arena *arena = optimizer->scratch;
    const CallGraph *graph = calls_analyze(arena, optimizer->module);
    Propagator propagator = {
        arena, program_ranges_analyze(arena, optimizer->module, graph, optimizer->effects)};
    bool changed = false;
    EACH(i, &graph->order)
        changed |= refine_with_summaries(&propagator, graph->order.items[i]);

    /* Refining may have removed calls. */
    graph = calls_analyze(arena, optimizer->module);
    EACH(i, &graph->order) {
        Function *function = graph->order.items[i];
        const ValueVector *calls = &graph->nodes[function->symbol->id].calls;
        if (symbol_is_private(graph, function->symbol)) {
            changed |= narrow_parameters(&propagator, function, calls);
            changed |= narrow_result(&propagator, function, calls);
        }
    }
    return changed;
}
