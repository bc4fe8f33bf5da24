/* Straight-line 6809 code for a frame at one position within a byte. A routine takes the corner's
 * byte in X and, for a wipe, the fill twice over in D. It may change both. */
#ifndef TOOLS_PNG2GPH_COMPILE_H
#define TOOLS_PNG2GPH_COMPILE_H

#include "support/vector.h"
#include "tools/png2gph/instructions.h"
#include "tools/png2gph/sheet.h"

/* In the order of the tables in ObjectCode. */
typedef enum {
    ROUTINE_ERASE, /* clears the bits that the mask does not keep */
    ROUTINE_WIPE,  /* stores the fill in every byte that the object changes */
    ROUTINE_WRITE,
    ROUTINE_KINDS
} RoutineKind;

typedef struct {
    int offset; /* from the corner */
    Cell cell;
} ByteChange;

typedef VECTOR(ByteChange) ByteChanges;

/* What a routine does to the page, in order of address. `shift` counts bits, from 0 to 7. */
ByteChanges list_changes(Arena *arena, const Sheet *sheet, int frame, int shift, RoutineKind kind);

Code compile_frame(Arena *arena, const Sheet *sheet, int frame, int shift, RoutineKind kind);

/* A loop that wipes the least box that holds each frame of the same cycle as this one. */
Code compile_box_wipe(Arena *arena, const Sheet *sheet, int frame, int shift);

/* The wipe with a fill of zero: it loads that in its first CLEARING_PREFIX bytes. */
Code compile_clearing(Arena *arena, Code wipe);
enum { CLEARING_PREFIX = 3 };

#endif
