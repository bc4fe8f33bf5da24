/* Moves an operation on a choice that mostly leaves its other operand alone, as in `n += a < b`,
 * into the one arm that needs it. The truth value then takes no register. */
#include "compiler/ir/edit.h"
#include "compiler/ir/witness.h"
#include "compiler/opt/passes.h"

/* The input of a two-way choice between 0 and another constant that is not 0, or -1. */
static int active_input(const Value *phi, const Block *block)
{
    if (phi->op != OP_PHI || phi->block != block || phi->operand_count != 2 || !has_one_use(phi))
        return -1;
    int active = is_const(operand(phi, 0), 0);
    if (!is_const(operand(phi, !active), 0) || operand(phi, active)->op != OP_CONST)
        return -1;
    return active;
}

/* The choice then picks between the result and the other operand, which 0 would have left as it is.
 * That operand comes from above the block, so both arms have it. */
static bool move_into_arm(Value *value, int side)
{
    Block *block = value->block;
    Value *choice = operand(value, side), *other = operand(value, !side);
    int active = active_input(choice, block);
    if (active < 0 || other->block == block)
        return false;
    Block *arm = block->predecessors.items[active];
    if (arm->successors.count > 1)
        arm = edge_split(arm, block_successor_index(arm, block));
    witness_redefine(choice, NULL);
    value_place(value, arm, arm->last);
    value_set_operand(value, side, operand(choice, active));
    value_replace_uses(value, choice);
    value_set_operand(choice, active, value);
    value_set_operand(choice, !active, other);
    return true;
}

bool move_into_arms(Optimizer *optimizer, Function *function)
{
    (void)optimizer;
    bool changed = false;
    EACH_BLOCK(block, function) {
        EACH_VALUE(value, block) {
            Op op = value->op;
            if (op == OP_ADD || op == OP_OR || op == OP_XOR || op == OP_SUB)
                changed |= move_into_arm(value, 1) || (op != OP_SUB && move_into_arm(value, 0));
        }
    }
    return changed;
}
