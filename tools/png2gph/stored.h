/* Art as bytes without addresses, to be packed or kept in a file. <stored_art.h> opens them on the
 * machine, and docs/png2gph.md defines them. */
#ifndef TOOLS_PNG2GPH_STORED_H
#define TOOLS_PNG2GPH_STORED_H

#include "tools/png2gph/art.h"

/* The bytes of all the frames, without their masks. */
Buffer image_bytes(Arena *arena, const Sheet *sheet);

Buffer pack_picture(Arena *arena, const Sheet *sheet);

typedef struct {
    Buffer bytes;
    int room; /* the RAM that they need; if they are packed, enough to be unpacked in place */
    int size; /* once they are unpacked */
} StoredArt;

/* A picture is packed already, and stays so. */
StoredArt store_art(Arena *arena, const Art *art, bool is_packed);

#endif
