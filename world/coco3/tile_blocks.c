/* Copies a tile set into blocks of its own, and writes the kernels into each. */
#include <string.h>

#include "paint.h"

enum { LDU_INDEXED = 0xEE, STU_INDEXED = 0xEF, ABX = 0x3A, RTS = 0x39 };
enum {
    AT_X = 0x84,
    BYTE_FROM_Y = 0xA8,
    LARGEST_TILE = 128,
    PICTURE_BYTES = BLOCK_SIZE - PICTURES_AT
};

uint8_t _tile_block, _blank;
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

/* Where a tile is, if the pictures of all the blocks are counted together. */
static unsigned offset_of(uint8_t tile)
{
    return tile * (uint8_t)(_tiles.width * _tiles.height);
}

static void write_tables(uint8_t *block)
{
    uint8_t tile = 0;
    do {
        uint8_t index = tile ^ 0x80;
        block[BLOCKS_AT + index] = _tile_block + offset_of(tile) / PICTURE_BYTES;
        ((unsigned *)(block + PLACES_AT))[index] = PICTURES_AT + offset_of(tile) % PICTURE_BYTES;
    } while (tile++ != _tiles.last);
}

/* The pictures may lie in the window, so each goes by way of the stack. */
void _prepare_pictures(const uint8_t *pictures)
{
    _tiles.flags = memcpy(flags, _tiles.flags, _tiles.last + 1);
    uint8_t tile_size = offset_of(1), tile = 0;
    _blank = pictures[0];
    _has_blank = is_one_color(pictures, tile_size);
    free_blocks(_tile_block, block_count);
    block_count = offset_of(_tiles.last) / PICTURE_BYTES + 1;
    int first = take_blocks(block_count);
    if (first == NO_BLOCK)
        _give_up("NO BLOCKS FOR THE TILES");
    _tile_block = first;

    unsigned blocks = window_blocks();
    do {
        uint8_t picture[LARGEST_TILE];
        unsigned offset = offset_of(tile);
        memcpy(picture, pictures + offset, tile_size);
        uint8_t *block = map_block(first + offset / PICTURE_BYTES);
        if (offset % PICTURE_BYTES == 0) {
            write_kernels(block);
            write_tables(block);
        }
        memcpy(block + PICTURES_AT + offset % PICTURE_BYTES, picture, tile_size);
        set_window_blocks(blocks);
    } while (tile++ != _tiles.last);
}
