/* How a CoCo 3's pages are drawn. The window's two slots hold the page, so paint.s puts the block
 * that has a tile in the slot at address 0 for a while, with IRQ masked. paint.s repeats the
 * layouts.
 *
 * Each such block has the kernels, which are code for so many words by so many lines. They take
 * the first line of the page in X, the length of a line in B, and in Y the last line of the picture
 * or in U the bytes to fill with. They leave X a line further down, and keep A, B and Y. */
#ifndef WORLD_COCO3_PAINT_H
#define WORLD_COCO3_PAINT_H

#include "../view.h"

/* In a block of tiles. It has every tile's block and place, by the tile as a signed byte. What lies
 * before is left for the status area. */
enum {
    BLOCKS_AT = 0x0700,
    PLACES_AT = 0x0800,
    KERNELS_AT = 0x0A00,
    ENTRIES_AT = 0x0F00,
    PICTURES_AT = 0x1000
};
enum { MOST_WORDS = 4 };

/* At ENTRIES_AT, by the lines less 1 and then by the words less 1. */
typedef struct {
    unsigned copier, filler;
} Kernels;

/* What is being painted. */
typedef struct {
    const uint8_t *first_cell; /* of the view */
    uint8_t left, top;         /* bytes and lines of that which lie outside */
    uint8_t block;             /* the view starts `offset` bytes into it */
    unsigned offset;
} Target;

extern Target _target;
extern uint8_t _tile_block; /* the first */
extern bool _has_blank;     /* whether all the bytes of tile 0 are _blank */
extern uint8_t _blank;

/* ---- In assembly ---- */

/* Takes the sizes from _tiles, `video` and `world`. */
void _fit_paint(void);
/* Draws the tiles in an area, and out to whole words. */
void _paint_area(const Area *area);
/* The same, sooner, for whole lines. There may be up to BAND_LINES. */
void _paint_lines(const Area *area);
/* Copies the status area to the window, up to `end`. */
void _copy_status(uint8_t *end, uint8_t block, unsigned size);

#endif
