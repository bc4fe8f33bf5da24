/* For -g: what a pass must do before it changes bits that nothing demands. */
#ifndef COMPILER_OPT_RANGE_UNDEMANDED_H
#define COMPILER_OPT_RANGE_UNDEMANDED_H

#include "compiler/ir/ir.h"

typedef struct {
    Arena *scratch;
    Function *function;
    const uint64_t *demands;
    int value_count;   /* when those were found */
    bool *is_released; /* by Value.id */
} Undemanded;

Undemanded undemanded_new(Arena *scratch, Function *function, const uint64_t *demands);
/* Releases the witnesses of a value, and of all that the change may reach. */
void release_undemanded(const Undemanded *undemanded, Value *value);

#endif
