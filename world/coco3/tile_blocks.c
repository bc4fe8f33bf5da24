/* Copies a tile set into blocks of its own, and writes the kernels into each. */
#include <string.h>

#include "paint.h"

enum { LDU_INDEXED = 0xEE, STU_INDEXED = 0xEF, ABX = 0x3A, RTS = 0x39 };
enum { AT_X = 0x84, BYTE_FROM_Y = 0xA8, LARGEST_TILE = 128 };

uint8_t _tile_block, _tile_sixteens, _blank;
bool _has_blank;

static uint8_t block_count;
static uint8_t flags[256];

/* Code for fewer lines is the tail of the code for more. `entry` is in the Kernels for one line. */
static uint8_t *write_kernel(uint8_t *code, unsigned *entry, uint8_t width, bool copies)
{
    for (uint8_t after = _tiles.height; after--;) {
        entry[2 * MOST_WORDS * after] = code - WINDOW_START;
        for (uint8_t column = 0; column < width; column += 2) {
            if (copies) {
                *code++ = LDU_INDEXED;
                *code++ = BYTE_FROM_Y;
                *code++ = column - after * _tiles.width;
            }
            *code++ = STU_INDEXED;
            *code++ = column ? column : AT_X;
        }
        *code++ = ABX;
    }
    *code++ = RTS;
    return code;
}

static void write_kernels(uint8_t *block)
{
    uint8_t *code = block + KERNELS_AT;
    Kernels *kernels = (Kernels *)(block + ENTRIES_AT);
    for (uint8_t width = 2; width <= _tiles.width; width += 2, kernels++) {
        code = write_kernel(code, &kernels->copier, width, true);
        code = write_kernel(code, &kernels->filler, width, false);
    }
}

static bool is_one_color(const uint8_t *picture, uint8_t size)
{
    while (--size)
        if (picture[size] != picture[0])
            return false;
    return true;
}

/* The pictures may lie in the window, so each goes by way of the stack. */
void _prepare_pictures(const uint8_t *pictures)
{
    _tiles.flags = memcpy(flags, _tiles.flags, _tiles.last + 1);
    uint8_t tile_size = _tiles.width * _tiles.height;
    _blank = pictures[0];
    _has_blank = is_one_color(pictures, tile_size);
    _tile_sixteens = tile_size < LEAST_SLOT ? 1 : tile_size / LEAST_SLOT;
    free_blocks(_tile_block, block_count);
    block_count = (_tiles.last * _tile_sixteens >> 8) + 1;
    int first = take_blocks(block_count);
    if (first == NO_BLOCK)
        _give_up("NO BLOCKS FOR THE TILES");
    _tile_block = first;

    unsigned blocks = window_blocks();
    for (unsigned tile = 0; tile <= _tiles.last; tile++, pictures += tile_size) {
        uint8_t picture[LARGEST_TILE];
        memcpy(picture, pictures, tile_size);
        unsigned place = tile * _tile_sixteens;
        uint8_t *block = map_block(first + (place >> 8));
        if (!(uint8_t)place)
            write_kernels(block);
        memcpy(block + PICTURES_AT + (uint8_t)place * LEAST_SLOT, picture, tile_size);
        set_window_blocks(blocks);
    }
}
