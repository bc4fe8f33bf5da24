/* For -g: follows the values of the IR through the code generator, to give each instruction a
 * sight. It only looks on, so it cannot change the code.
 *
 * Until coalescing, a byte of a low variable is written once. Its number then is the *name* of that
 * byte of a value. Selection says which registers and homes have each name as it is computed, and
 * at the start of each block. From there the machine code itself tells where a name is copied and
 * when it is overwritten, so a value stays in sight after its last use.
 *
 * A place has a name only if it does on every way there. As some way to a value's definition has
 * not passed it before, no place can be left with the name from an earlier trip of a loop. */
#ifndef CG6809_DESCRIBE_TRACK_H
#define CG6809_DESCRIBE_TRACK_H

#include "cg6809/describe/sight.h"
#include "cg6809/select/trial.h"

/* A cell if there is no area. */
typedef struct {
    const Area *area;
    int offset;
    Byte name;
} Holder;
typedef VECTOR(Holder) Holders;

/* The code for one instruction of the low form, or for an edge. */
typedef struct {
    int end; /* the index after its last */
    const Instruction *instruction;
    bool is_edge;
    Holders after;
} TrackedStep;

typedef struct {
    Holders at_start;
    VECTOR(TrackedStep) steps;
} TrackedRun;

struct Tracker {
    LowFunction *low;
    Byte *names;             /* by byte before coalescing: a copy has the name of its source */
    Byte *current;           /* by byte: its name at this place in selection, if it is live */
    ByteVector named;        /* the bytes that have had one in this block */
    VECTOR(Word) arrived;    /* the names of LowFunction.parameters */
    VECTOR(TrackedRun) runs; /* by Run.id */
};

/* In the order that they are called. Each does nothing unless LowFunction.tracker is set. */

/* After legalization. */
void track_effects(LowFunction *low);
/* Before coalescing. */
void track_names(LowFunction *low);
/* As selection writes the code. */
void track_block(const LowFunction *low, const LowBlock *block, const State *contract);
void track_instruction(const LowFunction *low, const LowBlock *block, Instruction *instruction,
                       const State *after, int end);
void track_edge(const LowFunction *low, const LowBlock *from, const Run *edge);
/* Once the areas have their places, and while operands still name them. */
void give_sights(const LowFunction *low, Routine *routine, const Symbol *direct_page);

#endif
