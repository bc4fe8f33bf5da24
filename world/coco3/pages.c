/* Finds blocks for a CoCo 3's pages to slide through, and for the status area. */
#include <string.h>

#include "pages.h"

#define STATUS_PAGE ((uint8_t *)0x100)

enum { MOST_BLOCKS = 26, TILE_SLOT_END = 0x2000 };

Layout _layout;
Shown _shown[2];

static uint8_t region_blocks; /* in each; 0 if the pages have only their own */
static uint8_t first_blocks[2];
static bool has_status_block;

static uint8_t *shown_block_of(const uint8_t *page)
{
    return &_page_blocks[(unsigned)page >> 8 | 1];
}

static void free_regions(void)
{
    free_blocks(first_blocks[0], region_blocks);
    free_blocks(first_blocks[1], region_blocks);
    free_blocks(_layout.status_block, has_status_block);
    region_blocks = has_status_block = 0;
}

/* Where there is no block to spare, the first of the tiles has some room. */
static void take_status(void)
{
    unsigned size = _view.status_lines * video.bytes_per_line;
    int block = size > KERNELS_AT ? take_blocks(1) : _tile_block;
    if (size > BLOCK_SIZE || block == NO_BLOCK)
        _give_up("THE STATUS AREA IS TOO HIGH");
    has_status_block = size > KERNELS_AT;
    _layout.status_block = block;
    memset(map_block(block), 0, size);
}

static bool take_regions(uint8_t count)
{
    int first = take_blocks(count);
    if (first == NO_BLOCK)
        return false;
    int second = video.pages[1] == video.pages[0] ? first : take_blocks(count);
    if (second == NO_BLOCK) {
        free_blocks(first, count);
        return false;
    }
    first_blocks[0] = first;
    first_blocks[1] = second;
    region_blocks = count;
    return true;
}

/* Enough for the camera to go everywhere. */
static uint8_t blocks_wanted(void)
{
    unsigned lines = world.height + _view.status_lines + 2 * MARGIN_LINES;
    lines += (unsigned)world.width / video.width + 1;
    unsigned count = lines / (BLOCK_SIZE / video.bytes_per_line) + 1;
    return count < MOST_BLOCKS ? count : MOST_BLOCKS;
}

void _take_pages(void *room, unsigned size)
{
    (void)room, (void)size;
    extern void _show_world_page(void);
    if ((unsigned)_view.cells < TILE_SLOT_END || (unsigned)_show_world_page < TILE_SLOT_END)
        _give_up("A WORLD MUST LIE ABOVE $2000");
    free_regions();
    take_status();
    uint8_t own = (video.size + BLOCK_SIZE - 1) / BLOCK_SIZE, count = blocks_wanted();
    while (count > own && !take_regions(count))
        count--;
    unsigned spare = (region_blocks ? count : own) * EIGHTS_IN_BLOCK - video.size / 8 - 1;
    unsigned margin = MARGIN_LINES * (video.bytes_per_line / 8);
    _layout.margin = MARGIN_LINES;
    if (spare < 3 * margin)
        _layout.margin = margin = 0;
    _layout.range = spare - 2 * margin;
    for (uint8_t index = 0; index < 2; index++) {
        uint8_t first = region_blocks ? first_blocks[index] : first_block_of(video.pages[index]);
        unsigned lowest = first * EIGHTS_IN_BLOCK + margin;
        _layout.regions[index] = (Region){lowest, lowest, false};
    }
}

void _leave_pages(void)
{
    for (uint8_t index = 0; index < 2; index++)
        *shown_block_of(video.pages[index]) = first_block_of(video.pages[index]);
    setscrn(video.pages[!page_index()]);
    free_regions();
}

void _enter_status(void)
{
    *shown_block_of(STATUS_PAGE) = _layout.status_block;
    video.page = STATUS_PAGE;
}

void _leave_status(const Area *area)
{
    (void)area;
    _layout.regions[0].has_status = _layout.regions[1].has_status = false;
}
