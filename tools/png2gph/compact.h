/* Routines as lists of bytes that a little shared code works through. They are called as those of
 * compile.h are, and take about a third of the room and twice the time. */
#ifndef TOOLS_PNG2GPH_COMPACT_H
#define TOOLS_PNG2GPH_COMPACT_H

#include "tools/png2gph/compile.h"

typedef struct {
    ByteChanges changes;
    int entry, cycles; /* these are set by compact_routines */
} CompactRoutine;

/* Returns the code of them all, which runs at any address. */
Buffer compact_routines(Arena *arena, CompactRoutine *routines, int count);

#endif
