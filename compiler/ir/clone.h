/* Copies code, within a function or into another. */
#ifndef COMPILER_IR_CLONE_H
#define COMPILER_IR_CLONE_H

#include "compiler/ir/build.h"

/* A map from values and blocks to their copies, which may be in another function. */
typedef struct {
    Arena *arena;
    Function *target;
    Map copies;
    /* For -g. The code is that of a whole function, which takes the place of any `call`. */
    bool copies_function;
    Location call;
} Cloner;

Cloner cloner_new(Arena *scratch, Function *target);
/* One for code of a function that is to run in place of a call of it. */
Cloner cloner_for_call(Arena *scratch, Function *caller, const Value *call);
/* Has the copies use `replacement` where the originals use `value`. An instruction that is mapped
 * beforehand is not copied. */
void cloner_map(Cloner *cloner, const Value *value, Value *replacement);
/* These give the copy, or the original if there is none. */
Value *cloned_value(Cloner *cloner, Value *value);
Block *cloned_block(const Cloner *cloner, Block *block);
/* Copies one instruction, with its operands mapped, and no edges. */
Value *clone_instruction(Cloner *cloner, const Value *value, Block *block, Value *before);
/* Copies blocks, with the edges among them and out of them, and puts the copies after `after`.
 * The phis that those edges reach get their operands. Edges from outside are not copied: the caller
 * adds some, with their operands, and then calls repair_cloned_values. */
void clone_blocks(Cloner *cloner, const BlockVector *blocks, Block *after);

bool has_assembly(const Function *function);
/* Whether the body means the same in another frame, and may run from another section. */
bool can_copy_function(const Function *function);
/* Whether code of one function may run as part of another: that of an overlay stays in it. */
bool can_move_code(const Function *from, const Function *to);
/* Copies the slots and blocks of another function, whose parameters have been mapped, and ends
 * the builder's block with a jump to them. */
void clone_body(Cloner *cloner, const Function *from, Builder *builder);
/* Once the edges are final, gives each use of an instruction of the blocks that clone_blocks was
 * given either the original or the copy, through new phis where both reach it. No value may have
 * been mapped to one of those instructions: leave such a phi to be copied. */
void repair_cloned_values(Cloner *cloner, const BlockVector *blocks);

#endif
