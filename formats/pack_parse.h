/* The packer's choice of blocks, and the measures of the stream that it shares with pack.c. */
#ifndef FORMATS_PACK_PARSE_H
#define FORMATS_PACK_PARSE_H

#include <stdint.h>

#include "support/vector.h"

enum {
    OFFSET_STEP = 128, /* an offset is a number of steps, less 7 bits */
    END_STEPS = 256,   /* so many end the stream */
    OFFSET_LIMIT = (END_STEPS - 1) * OFFSET_STEP,
    FIRST_OFFSET = 1, /* what counts as the last offset before there is one */
};

/* A copy from `offset` bytes back, or literal bytes if that is 0. */
typedef struct {
    int offset, length;
} PackBlock;

typedef VECTOR(PackBlock) PackBlocks;

/* Literals never follow literals, and a copy of one byte follows literals and has the last offset.
 */
PackBlocks pack_parse(Arena *arena, const uint8_t *bytes, int size);

#endif
