/* A whole page, block by block. It is built for speed, as mode.c is not. */
#include <string.h>

#include "../primitives.h"

void _fill_blocks(const void *page, uint8_t byte)
{
    uint8_t block = first_block_of(page);
    for (unsigned left = video.size, size; left; left -= size) {
        size = left < BLOCK_SIZE ? left : BLOCK_SIZE;
        memset(map_block(block++), byte, size);
    }
}
