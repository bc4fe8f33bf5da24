/* Where control may go in a linked program, as far as the stack's analysis needs to know.
 *
 * The graph errs on one side only: it may have an edge that no run takes, but lacks none that the
 * assembler has marked. A pointer has no edges; a node says which kind it goes through. */
#ifndef BINUTILS_LD_FLOW_H
#define BINUTILS_LD_FLOW_H

#include "binutils/ld/linker.h"

enum { RETURN_ADDRESS = 2 };

/* What a pointer may hold: one that a library keeps to itself leads only to the libraries' own
 * functions, and never on through an open one. */
typedef enum { REACH_CLOSED, REACH_OPEN, REACH_COUNT } Reach;

typedef struct {
    int to; /* a node, or NO_NODE for code that is not the program's, such as a ROM's */
    bool is_call;
} StackEdge;

enum { NO_NODE = -1 };

typedef struct {
    VECTOR(StackEdge) edges;
    int frame; /* with the return addresses of its own subroutines */
    bool calls_pointer[REACH_COUNT], jumps_by_pointer[REACH_COUNT];
    bool is_pointed_to[REACH_COUNT];
    bool has_rti;
} StackNode;

/* The nodes are the extents, by index, and then the two below. Those stand for the fragments of
 * .init and of .fini, which run on into each other with what they have pushed. */
typedef struct {
    StackNode *nodes;
    int count;
    int way_in, way_out;
} StackGraph;

StackGraph find_flow(const LinkLayout *layout);

/* Whether a relocation puts an address somewhere other than in a call or a jump. */
bool takes_address(const ObjectSection *section, int index);

static inline bool is_relative(const Relocation *relocation)
{
    return relocation->type == RELOCATE_RELATIVE_BYTE || relocation->type == RELOCATE_RELATIVE_WORD;
}

#endif
