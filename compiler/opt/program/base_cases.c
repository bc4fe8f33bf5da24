/* Moves the test with which a recursive function returns at once out to its callers. Half the calls
 * in a tree are of its leaves, and those then take no arguments, no frame and no call. */
#include <assert.h>

#include "compiler/ir/analysis/calls.h"
#include "compiler/ir/analysis/flow.h"
#include "compiler/ir/analysis/size.h"
#include "compiler/ir/clone.h"
#include "compiler/ir/edit.h"
#include "compiler/opt/passes.h"

enum { MOST_BYTES_COPIED = 48 };

typedef struct {
    Function *function;
    int way;       /* the successor of the entry block that returns */
    Value *result; /* or NULL */
} BaseCase;

/* Whether nothing but a return follows on an edge out of the entry block. */
static bool returns_at_once(BaseCase *base)
{
    Block *from = base->function->first, *to = from->successors.items[base->way];
    if (to->first->op == OP_JUMP) {
        from = to;
        to = to->successors.items[0];
    }
    const Value *end = first_after_phis(to);
    if (end->op != OP_RETURN)
        return false;
    base->result = end->operand_count ? operand(end, 0) : NULL;
    if (base->result && base->result->block == to)
        base->result = phi_input(base->result, from);
    return base->result || base->function->result == IR_VOID;
}

static bool is_worth_copying(const Optimizer *optimizer, const Block *test, int copies)
{
    int bytes = 0;
    EACH_VALUE(value, test) {
        if (has_effect(value) && value != test->last)
            return false;
        bytes += instruction_size(optimizer->processor, value);
    }
    return test->last->op == OP_BRANCH && bytes * (copies - 1) <= MOST_BYTES_COPIED;
}

/* Whether one run may call the function twice. */
static bool branches_out(Arena *scratch, Function *function, const ValueVector *calls)
{
    const Flow *flow = flow_analyze(scratch, function);
    EACH(i, calls)
        EACH(j, calls) {
            const Block *first = calls->items[i]->block, *second = calls->items[j]->block;
            if (i != j && first->function == function && second->function == function &&
                flow_dominates(flow, first, second))
                return true;
        }
    return false;
}

static void test_before(Arena *scratch, const BaseCase *base, Value *call)
{
    const Function *callee = base->function;
    const Value *test = callee->first->last;
    Function *caller = call->block->function;
    Builder builder = {.block = call->block, .where = call->where};
    Block *calling = block_split(call), *rest = block_split(call->next);
    Cloner cloner = cloner_for_call(scratch, caller, call);
    for (const Value *value = callee->first->first; value != test; value = value->next)
        clone_instruction(&cloner, value, builder.block, NULL);
    Condition condition = condition_toward(test, callee->first->successors.items[base->way]);
    build_branch(&builder, condition, cloned_value(&cloner, operand(test, 0)),
                 cloned_value(&cloner, operand(test, 1)), rest, calling);
    build_jump(&(Builder){.block = calling, .where = call->where}, rest);
    if (!base->result)
        return;
    Value *either = build_phi(rest, call->type);
    value_replace_uses(call, either);
    value_add_operand(caller, either, cloned_value(&cloner, base->result));
    value_add_operand(caller, either, call);
}

static bool hoist_base_case(const Optimizer *optimizer, Function *function, const CallNode *node)
{
    if (!node->is_private || !node->is_recursive || function->slots.count ||
        !can_optimize(function) || function_level(optimizer->level, function) != LEVEL_SPEED ||
        !is_worth_copying(optimizer, function->first, node->calls.count) ||
        !branches_out(optimizer->scratch, function, &node->calls))
        return false;
    EACH(i, &node->calls) {
        const Function *caller = node->calls.items[i]->block->function;
        if (!can_optimize(caller) || !can_move_code(function, caller))
            return false;
    }
    BaseCase base = {.function = function};
    while (base.way < 2 && !returns_at_once(&base))
        base.way++;
    if (base.way == 2)
        return false;
    EACH(i, &node->calls) {
        assert(node->calls.items[i]->block != function->first && "it has no effect");
        test_before(optimizer->scratch, &base, node->calls.items[i]);
    }
    keep_only_successor(function->first, !base.way);
    return true;
}

/* Blocks go only at the end, since the call graph has the calls in them. */
bool hoist_base_cases(Optimizer *optimizer)
{
    const CallGraph *graph = calls_analyze(optimizer->scratch, optimizer->module);
    bool changed = false;
    EACH_FUNCTION(function, optimizer->module)
        changed |= hoist_base_case(optimizer, function, &graph->nodes[function->symbol->id]);
    if (!changed)
        return false;
    EACH_FUNCTION(function, optimizer->module)
        if (can_optimize(function))
            remove_unreachable_blocks(optimizer->scratch, function);
    return true;
}
