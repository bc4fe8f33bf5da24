/* How COLORLIB reaches a CoCo 3's pages, which lie outside the program's addresses.
 *
 * A page is a run of blocks, and the pointer that names it is only a key to _page_blocks. The
 * window shows two blocks in a row. A pointer into its first half is therefore good for BAND_LINES
 * lines, until something else moves the window. */
#ifndef COLORLIB_COCO3_WINDOW_H
#define COLORLIB_COCO3_WINDOW_H

#include <colorlib.h>
#include <stdint.h>

#include "coco/give_up.h"
#include "coco3/hardware.h"

#define WINDOW_START ((uint8_t *)WINDOW)
#define WINDOW_MIDDLE (WINDOW_START + BLOCK_SIZE)

enum { BAND_LINES = 48, LONGEST_LINE = 160, PAGE_KEYS = 10, BLOCK_SHIFT = 13 };

/* By the high byte of a page's name, its first block. setscrn sets the low bit of that byte. */
extern uint8_t _page_blocks[PAGE_KEYS];

static inline uint8_t first_block_of(const void *page)
{
    return _page_blocks[(uint8_t)((unsigned)page >> 8)];
}

static inline void show_in_window(uint8_t first, uint8_t second)
{
    *(volatile unsigned *)WINDOW_SLOT = first << 8 | second;
}

/* Both at once, to put the window back later. */
static inline unsigned window_blocks(void)
{
    return *(volatile unsigned *)WINDOW_SLOT & BLOCK_BITS * 0x101;
}

static inline void set_window_blocks(unsigned blocks)
{
    *(volatile unsigned *)WINDOW_SLOT = blocks;
}

/* Moves the window to a byte of video.page, and returns where that now is. */
uint8_t *_reach(unsigned offset);

/* Moves the window by a block if that brings a byte back into its first half. Returns where it is.
 */
uint8_t *_slide(uint8_t *byte);

static inline uint8_t bits_in_pixel(void)
{
    return 8 >> video.pixel_shift;
}

/* Fills video.size bytes of a page. */
void _fill_blocks(const void *page, uint8_t byte);

/* Shows a mode of the GIME's own, from a physical address that counts 8 bytes. */
void _show_own_video(uint8_t mode, uint8_t resolution, unsigned address);

/* The colours that have names, by Color. */
extern const uint8_t _named_colors[GIME_SLOTS];

/* writeobj and eraseobj for a plain object that is cut off within BAND_LINES of `line`. x counts
 * bits. */
typedef void StripDrawer(uint8_t *line, int bytes_per_line, int x, int y, const Object *object);
StripDrawer _write_strips, _erase_strips;

#endif
