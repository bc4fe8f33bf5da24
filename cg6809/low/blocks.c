/* The low form's blocks, once its variables are no longer in SSA form. */
#include "cg6809/low/prepare.h"

static bool is_only(const LowBlock *block, LowOp op)
{
    return block->id > 1 && block->instructions.count == 1 && terminator_of(block)->op == op;
}

/* It goes only forward, or off one back edge, so that an empty loop keeps its blocks. */
static void skip_empty_blocks(const LowBlock *block, Edge *edge)
{
    for (const LowBlock *from = block; is_only(edge->to, LOW_JUMP) && edge->to->id > from->id;) {
        from = edge->to;
        edge->to = from->successors.items[0].to;
    }
}

/* A test for zero at a join is done on each way to it, where the flags may be set already. */
static void copy_test(const LowFunction *low, LowBlock *block)
{
    if (terminator_of(block)->op != LOW_JUMP || block->instructions.count < 2)
        return;
    LowBlock *test = block->successors.items[0].to;
    const Instruction *branch = terminator_of(test);
    if (!is_only(test, LOW_BRANCH) || test->id < block->id || !is_the_number(branch->right, 0) ||
        !same_word(block->instructions.items[block->instructions.count - 2]->result, branch->left))
        return;
    int writes_before = terminator_of(block)->writes_before;
    *terminator_of(block) = *branch;
    terminator_of(block)->writes_before = writes_before;
    terminator_of(block)->dying = terminator_of(block)->unused = (ByteVector){0};
    block->successors.count = 0;
    EACH(s, &test->successors)
        PUSH(low->arena, &block->successors, test->successors.items[s]);
    if (test->frequency > 1.25 * block->frequency)
        test->frequency -= block->frequency;
    else
        test->frequency /= 5;
}

void link_blocks(LowFunction *low)
{
    LowBlockVector blocks = low->blocks;
    bool *is_reached = NEW_ARRAY(low->arena, bool, blocks.count);
    LowBlockVector reached = {0};
    PUSH(low->arena, &reached, blocks.items[0]);
    is_reached[0] = true;
    EACH(r, &reached) {
        LowBlock *block = reached.items[r];
        if (level_in(low, block, GAIN_SLIGHT) == LEVEL_SPEED)
            copy_test(low, block);
        EACH(s, &block->successors) {
            Edge *edge = &block->successors.items[s];
            skip_empty_blocks(block, edge);
            PUSH(low->arena, &edge->to->predecessors, block);
            if (!is_reached[edge->to->id])
                PUSH(low->arena, &reached, edge->to);
            is_reached[edge->to->id] = true;
        }
    }
    low->blocks = (LowBlockVector){0};
    EACH(b, &blocks)
        if (is_reached[b]) {
            blocks.items[b]->id = low->blocks.count;
            PUSH(low->arena, &low->blocks, blocks.items[b]);
        }
}
