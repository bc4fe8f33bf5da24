/* The shape of some neighbouring bytes is which of them need a mask. Compact routines have code for
 * a few shapes, and are cut into pieces of those. */
#ifndef TOOLS_PNG2GPH_SHAPES_H
#define TOOLS_PNG2GPH_SHAPES_H

#include "tools/png2gph/compact.h"

/* A bit for each byte, from the lowest, that is set if it has a mask; and above those a 1. */
typedef int Shape;

enum { LONGEST_SHAPE = 8, SHAPE_LIMIT = 2 << LONGEST_SHAPE };

static inline int shape_length(Shape shape)
{
    return 31 - __builtin_clz((unsigned)shape);
}

/* How many bytes of a list a piece takes: two to find it, an image for each byte, and the masks. */
static inline int piece_size(Shape shape)
{
    return 2 + shape_length(shape) + __builtin_popcount((unsigned)shape) - 1;
}

/* Takes a piece's bytes from U, and changes the page from X on. Clobbers D. */
void emit_shape(Code *code, Shape shape);
/* Adds those bytes, in the order in which that code takes them. */
void add_piece_bytes(Buffer *list, Shape shape, const ByteChange *changes);

/* The shapes that make the routines smallest. The code for each takes `extra` bytes besides those
 * of emit_shape, and all of it must fit in `room`. */
IntVector choose_shapes(Arena *arena, const CompactRoutine *routines, int count, int extra,
                        int room);

/* The pieces that make the changes, in turn. */
IntVector cut_into_shapes(Arena *arena, const IntVector *shapes, const ByteChanges *changes);

#endif
