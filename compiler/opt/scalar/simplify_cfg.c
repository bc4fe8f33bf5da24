/* Simplifies the flow of control: takes the branches whose outcome is constant, goes past blocks
 * that only jump, and joins a block to its only predecessor. */
#include <assert.h>

#include "compiler/ir/analysis/calls.h"
#include "compiler/ir/analysis/flow.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/evaluate.h"
#include "compiler/ir/witness.h"
#include "compiler/opt/passes.h"

static bool is_dead_end(const Block *block)
{
    return first_after_phis(block)->op == OP_UNREACHABLE;
}

/* The successor that a branch or a switch is sure to take, or -1. */
static int sure_successor(const Block *block)
{
    const Value *last = block->last;
    if (last->op == OP_SWITCH && operand(last, 0)->op == OP_CONST)
        return switch_successor(last, operand(last, 0)->number);
    if (last->op == OP_SWITCH && last->cases.count == 0)
        return 0;
    if (last->op != OP_BRANCH)
        return -1;
    const Value *left = operand(last, 0), *right = operand(last, 1);
    if (left == right || (left->op == OP_CONST && right->op == OP_CONST))
        return !condition_holds(last->condition, left->type, left->number, right->number);
    for (int way = 0; way < 2; way++)
        if (is_dead_end(block->successors.items[way]))
            return !way;
    return -1;
}

/* A switch whose cases are one run of numbers with one target is a comparison. */
static bool turn_switch_into_branch(Block *block)
{
    Value *last = block->last;
    if (last->op != OP_SWITCH || block->successors.count != 2)
        return false;
    assert(last->cases.count > 0);
    uint64_t low = last->cases.items[0].number, span = LAST(&last->cases).number - low;
    EACH(i, &last->cases)
        if (last->cases.items[i].successor != 1 || span != (uint64_t)last->cases.count - 1)
            return false;

    Builder builder = builder_before(last);
    Value *selector = operand(last, 0);
    Value *index = build_with(&builder, OP_SUB, selector, low);
    build(&builder, OP_BRANCH, IR_VOID, index, ir_const(block->function, selector->type, span))
        ->condition = COND_UGT;
    value_remove(last);
    return true;
}

static bool cut_after_noreturn(Block *block)
{
    EACH_VALUE(value, block) {
        const Symbol *callee = call_symbol(value);
        if (callee && callee->is_noreturn && value->next->op != OP_UNREACHABLE) {
            block_split(value->next);
            build(&(Builder){block, NULL, value->where}, OP_UNREACHABLE, IR_VOID, NULL, NULL);
            return true;
        }
    }
    return false;
}

static bool settle_terminator(Block *block)
{
    if (cut_after_noreturn(block))
        return true;
    int successor = sure_successor(block);
    if (successor < 0)
        return turn_switch_into_branch(block);
    keep_only_successor(block, successor);
    return true;
}

static bool absorb_successor(Block *block)
{
    if (block->last->op != OP_JUMP)
        return false;
    Block *next = block->successors.items[0];
    if (next == block || next->predecessors.count > 1)
        return false;
    EACH_PHI(phi, next)
        replace_value(phi, operand(phi, 0));
    value_remove(block->last);
    edge_remove(block, 0);
    EACH_VALUE(value, next)
        value_carry(value, block, NULL);
    block->heat = joined_heat(block->heat, next->heat);
    block_move_successors(next, block);
    block_remove(next);
    return true;
}

/* A block that only jumps, and whose phis only feed those of its successor. */
static bool is_passage(const Block *block)
{
    if (first_after_phis(block)->op != OP_JUMP || block->successors.items[0] == block)
        return false;
    EACH_PHI(phi, block)
        EACH_USE(use, phi)
            if (use->user->op != OP_PHI || use_block(use) != block)
                return false;
    return true;
}

/* What a phi after a passage gets when control comes from `from`. */
static Value *input_through(const Value *phi, const Block *passage, const Block *from)
{
    Value *input = phi_input(phi, passage);
    return input->block == passage ? phi_input(input, from) : input;
}

static bool bypass(Block *from, Block *passage)
{
    Block *to = passage->successors.items[0];
    int index = block_successor_index(from, passage), direct = block_successor_index(from, to);
    if (direct < 0) {
        EACH_PHI(phi, to)
            value_add_operand(to->function, phi, input_through(phi, passage, from));
        edge_redirect(from, index, to);
        return true;
    }
    EACH_PHI(phi, to)
        if (input_through(phi, passage, from) != phi_input(phi, from))
            return false;
    drop_successor(from, index, direct);
    return true;
}

static bool is_header(const Flow *flow, const Block *block)
{
    return flow->blocks[block->id].loop && flow->blocks[block->id].loop->header == block;
}

/* Two loops that shared a header would be taken for one. The flow is found when first needed. */
static bool parts_two_loops(Arena *scratch, const Flow **flow, const Block *passage)
{
    const Block *next = passage->successors.items[0];
    if (passage->predecessors.count < 2 || next->predecessors.count < 2)
        return false;
    if (!*flow)
        *flow = flow_analyze(scratch, passage->function);
    return is_header(*flow, passage) && is_header(*flow, next);
}

static bool bypass_passage(Arena *scratch, const Flow **flow, Block *block)
{
    bool changed = false;
    if (!is_passage(block) || parts_two_loops(scratch, flow, block))
        return false;
    for (int i = block->predecessors.count - 1; i >= 0; i--)
        changed |= bypass(block->predecessors.items[i], block);
    EACH_PHI(phi, block)
        if (changed) /* it is no longer on every way to what follows */
            witness_redefine(phi, NULL);
    if (changed && !block->predecessors.count)
        block_remove(block);
    return changed;
}

bool simplify_edges(Optimizer *optimizer, Function *function)
{
    bool changed = false;
    EACH_BLOCK(block, function)
        changed |= settle_terminator(block);
    changed |= remove_unreachable_blocks(optimizer->scratch, function);
    for (Block *block = function->first; block; block = block->next)
        while (absorb_successor(block))
            changed = true;
    const Flow *flow = NULL;
    EACH_BLOCK(block, function)
        changed |= bypass_passage(optimizer->scratch, &flow, block);
    return changed;
}
