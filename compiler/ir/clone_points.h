/* The part of clone.c that only -g needs: the points and scopes of what is copied. */
#ifndef COMPILER_IR_CLONE_POINTS_H
#define COMPILER_IR_CLONE_POINTS_H

#include "compiler/ir/clone.h"
#include "compiler/ir/ssa.h"

/* From clone.c: the copy of a value, a block, a slot or a scope; or NULL. */
void *cloner_find(const Cloner *cloner, const void *original);
void cloner_put(Cloner *cloner, const void *original, void *copy);

/* Before blocks are copied within their function. An inlined call that lies wholly in them is then
 * another call in the copy. */
void keep_scopes_outside(Cloner *cloner, const BlockVector *blocks);
/* Gives a copy its point, once all that this may name has been copied. */
void clone_point(Cloner *cloner, const Value *original, Value *copy);
DebugScope *cloned_scope(Cloner *cloner, DebugScope *scope);

/* A value that has been copied, and which of the two, or what phi, stands for it in each block. */
typedef struct {
    const Value *value;
    Value *const *at_start; /* from ssa_survey */
} Doubled;
typedef VECTOR(Doubled) DoubledVector;

/* Does for points what repair_cloned_values does for uses. */
void repair_points(Cloner *cloner, const DoubledVector *values);

#endif
