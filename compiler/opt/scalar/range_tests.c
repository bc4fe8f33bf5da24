/* Joins two tests of one value, as in `a <= x && x <= b`, into one unsigned comparison. */
#include "compiler/ir/analysis/conditions.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/points.h"
#include "compiler/opt/passes.h"

/* A block that holds only a branch, and the sum that it tests. */
static bool is_bare_test(const Block *block)
{
    const Value *first = block->first, *last = block->last;
    return last->op == OP_BRANCH && block->predecessors.count == 1 &&
           (first == last || (first->next == last && is_offset(first) && has_one_use(first) &&
                              operand(last, 0) == first));
}

/* Makes a branch go to successor `inside` for the numbers of an arc. */
static void test_arc(Value *branch, Value *subject, NumberArc arc, int inside)
{
    Function *function = branch->block->function;
    IrType type = subject->type;
    uint64_t all = type_mask(type), end = (arc.low + arc.span + 1) & all;
    if (end == 0 || arc.span > all / 2 + 1) { /* the numbers outside it are the simpler arc */
        arc = (NumberArc){end, all - 1 - arc.span};
        inside = !inside;
    }
    Builder builder = builder_before(branch);
    value_set_operand(branch, 0, build_with(&builder, OP_ADD, subject, -arc.low));
    value_set_operand(branch, 1, ir_const(function, type, arc.span));
    branch->condition = inside == 0 ? COND_ULE : COND_UGT;
}

/* Both tests leave for the same block, so the second can make the two, and the first falls away. */
static bool join_tests(Block *first, int onward)
{
    Block *second = first->successors.items[onward], *out = first->successors.items[!onward];
    int second_out = block_successor_index(second, out);
    if (second_out < 0 || !is_bare_test(second) || !phis_agree(out, first, second))
        return false;
    NumberArc a, b, both;
    Value *subject = comparison_arc(comparison_on_edge(first, second), &a);
    Predicate later = comparison_on_edge(second, second->successors.items[!second_out]);
    if (!subject || subject != comparison_arc(later, &b) || subject->type > IR_I16 ||
        !arcs_intersect(subject->type, a, b, &both))
        return false;
    Location *where = &second->last->where;
    if (where->line != first->last->where.line) /* the source may not get as far */
        where->point =
            point_moved(first->function->module->arena, where->point, first->last->where.point);
    test_arc(second->last, subject, both, !second_out);
    keep_only_successor(first, onward);
    return true;
}

bool join_bounds(Optimizer *optimizer, Function *function)
{
    (void)optimizer;
    bool changed = false;
    EACH_BLOCK(block, function)
        if (block->last->op == OP_BRANCH)
            changed |= join_tests(block, 0) || join_tests(block, 1);
    return changed;
}
