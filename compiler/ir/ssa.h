/* Builds SSA form for something that is assigned in several blocks. */
#ifndef COMPILER_IR_SSA_H
#define COMPILER_IR_SSA_H

#include "compiler/ir/ir.h"

/* All its definitions come before any question, and no edge changes in between. A question costs
 * time by the blocks that the answer is live in. */
typedef struct {
    Arena *arena;
    IrType type;
    Map ends, starts; /* by block */
} SsaVariable;

SsaVariable ssa_variable(Arena *scratch, IrType type);
/* Says what it holds at the end of a block. */
void ssa_define(SsaVariable *variable, const Block *block, Value *value);
/* These add phis where definitions meet, and give OP_UNDEFINED where none reaches. */
Value *ssa_at_start(SsaVariable *variable, Block *block);
Value *ssa_at_end(SsaVariable *variable, Block *block);
/* By Block.id, what it holds at the start of each block, or NULL where that would take a phi that
 * no question has added. It changes nothing. */
Value **ssa_survey(const SsaVariable *variable, const Function *function);

#endif
