/* For -g: what a debugger can see just before a machine instruction. A sight never changes. */
#ifndef CG6809_DESCRIBE_SIGHT_H
#define CG6809_DESCRIBE_SIGHT_H

#include "cg6809/code.h"
#include "compiler/ir/points.h"

/* A DWARF location, as lines of assembly. Equal ones in a routine are the same pointer. */
typedef struct {
    const char *text;
    int size;       /* in bytes */
    CacheSet cells; /* that it reads */
} Whereabouts;

typedef struct {
    const Slot *variable;
    const Whereabouts *place;
} Sighting;

struct Sight {
    const DebugScope *scope; /* NULL for that of the function */
    VECTOR(Sighting) sightings;
    const Whereabouts *stale;  /* the pieces of memory that are not as the source has it, or NULL */
    bool is_statement;         /* the code is here in the source's order, so a step may end here */
    bool is_fixed;             /* it has an effect or branches, so no other line runs across it */
    const DebugScope *entered; /* the outermost inlined call that starts here, or NULL */
    const Sight *during;       /* of a call: while the callee runs, with the registers as before */
};

/* Whether each slot is its variable's for the whole of the function, so that sights leave it out.
 */
static inline bool has_fixed_slots(const Function *function, OptimizationLevel level)
{
    return level == LEVEL_NONE || function_shares_frame(function);
}

/* Says that all memory may be stale. */
extern const Whereabouts all_memory;
/* Of code that belongs to no one statement, and shows nothing. */
extern const Sight no_sight;

/* Each takes NULL for code that has no sight, such as a prologue. */

/* For code that belongs to no statement, where only the scope and what is stale still hold. */
const Sight *sight_blurred(Arena *arena, const Sight *sight);
/* For code among which instructions are put that use the registers. */
const Sight *sight_without_registers(Arena *arena, const Sight *sight);
/* For one instruction that stands for two. */
const Sight *sight_shared(Arena *arena, const Sight *kept, const Sight *other, bool is_same_line);
/* For the call of a subroutine that has been made of these instructions. */
const Sight *sight_of_outlined(Arena *arena, const Code *codes, int count);

/* Sets Sight.entered throughout a finished routine. */
void mark_entries(Routine *routine);

#endif
