/* The blocks that neither BASIC nor the program's own addresses take. */
#include <string.h>

#include "../primitives.h"

extern const uint8_t _first_block; /* crt0.s finds it */

bool _is_block_taken[BASIC_BLOCK]; /* the start-up code marks those of overlays */

static bool is_free(uint8_t block)
{
    return !_is_block_taken[block] && (block < TOP_BLOCK || block >= WINDOW_BLOCK);
}

int take_blocks(unsigned char count)
{
    uint8_t run = 0;
    for (uint8_t block = _first_block; block < BASIC_BLOCK; block++) {
        run = is_free(block) ? run + 1 : 0;
        if (run && run == count) {
            memset(_is_block_taken + block + 1 - count, true, count);
            return block + 1 - count;
        }
    }
    return NO_BLOCK;
}

void free_blocks(int first, unsigned char count)
{
    for (; count && (unsigned)first < BASIC_BLOCK; count--)
        _is_block_taken[first++] = false;
}

unsigned char blocks_left(void)
{
    uint8_t count = 0;
    for (uint8_t block = _first_block; block < BASIC_BLOCK; block++)
        count += is_free(block);
    return count;
}

/* Naming the linker's page keeps the program out of the window. */
void *map_block(int block)
{
    extern uint8_t _page0[];
    show_in_window(block, block + 1);
    return _page0;
}
