/* For -g: what sroa does for the variables that it takes out of memory. */
#ifndef COMPILER_OPT_SCALAR_BIND_H
#define COMPILER_OPT_SCALAR_BIND_H

#include "compiler/ir/ssa.h"

/* Binds a piece of a variable in every point of its scope. `variable` has its definitions and its
 * phis, and the stores are still there. */
void bind_piece(Function *function, Slot *slot, int offset, const SsaVariable *variable);

#endif
