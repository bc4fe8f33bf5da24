/* What a finished profile says of the functions that were inlined, where -g has told of them. */
#ifndef EMU6809_DEBUG_INLINED_COSTS_H
#define EMU6809_DEBUG_INLINED_COSTS_H

#include "emu6809/debug/profile.h"

typedef struct {
    const char *name;
    bool is_inlined;
    uint64_t own, inclusive, calls;
} FunctionCost;
typedef VECTOR(FunctionCost) FunctionCosts;

/* The profile's routines, and then all copies of each inlined function as one. What is an inlined
 * function's own is not its caller's. */
FunctionCosts profile_functions(Arena *arena, const Profile *profile);

#endif
