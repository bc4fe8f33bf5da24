/* Packed data: the one form of it that the tools write and runtime/unpack.inc reads.
 * docs/packing.md describes the stream, which follows the design of Einar Saukas's ZX0. */
#ifndef FORMATS_PACK_H
#define FORMATS_PACK_H

#include "support/buffer.h"

enum { PACK_LIMIT = 0x10000 }; /* the most bytes that a stream unpacks to */

/* Any `size` up to PACK_LIMIT will do, 0 too. The same bytes always give the same stream. */
Buffer pack_bytes(Arena *arena, const void *bytes, size_t size);

typedef struct {
    Buffer bytes;
    size_t packed_size; /* how much of the input the stream is */
    /* To be unpacked in place, the stream must end at least this far past the end of its bytes. */
    size_t margin;
} Unpacked;

/* Fails unless the `size` bytes, which may be anything, start with a whole and valid stream. */
bool unpack_bytes(Arena *arena, const void *packed, size_t size, Unpacked *unpacked);

/* The room in which a stream of pack_bytes, put at its end, can be unpacked. */
size_t room_to_unpack(const Buffer *stream);

#endif
