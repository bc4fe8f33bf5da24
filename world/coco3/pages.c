/* Finds blocks for a CoCo 3's pages to slide through, and for the status area. */
#include <string.h>

#include "pages.h"

#define STATUS_PAGE ((uint8_t *)0x100)

enum { STATUS_CODE_BYTES = 8 * 48 + 1, MOST_BLOCKS = 26, TILE_SLOT_END = 0x2000 };

Layout _layout;
Shown _shown[2];

static uint8_t region_blocks; /* in each; 0 if the pages have only their own */
static uint8_t first_blocks[2];
static bool has_status_block;

static void free_regions(void)
{
    free_blocks(first_blocks[0], region_blocks);
    free_blocks(first_blocks[1], region_blocks);
    free_blocks(_layout.status_block, has_status_block);
    region_blocks = has_status_block = 0;
}

/* As copy_status.s describes it. */
static void write_status_code(uint8_t *code)
{
    enum {
        LDD = 0xDC,
        LDX = 0x9E,
        FOR_Y = 0x10,
        PSHU = 0x36,
        D_X = 0x16,
        D_X_Y = 0x36,
        RTS = 0x39
    };
    uint8_t place = 0;
    do {
        bool has_y = (uint8_t)(place - 1) % 32 >= 8;
        place -= has_y ? 6 : 4;
        *code++ = LDD;
        *code++ = place;
        *code++ = LDX;
        *code++ = place + 2;
        if (has_y) {
            *code++ = FOR_Y;
            *code++ = LDX;
            *code++ = place + 4;
        }
        *code++ = PSHU;
        *code++ = has_y ? D_X_Y : D_X;
    } while (place);
    *code = RTS;
}

/* Where there is no block to spare, the first of the tiles has some room. */
static void take_status(void)
{
    unsigned size = _view.status_lines * video.bytes_per_line;
    int block = take_blocks(1);
    has_status_block = block != NO_BLOCK;
    if (size > (has_status_block ? BLOCK_SIZE : BLOCKS_AT) - STATUS_CODE_BYTES)
        _give_up("THE STATUS AREA IS TOO HIGH");
    _layout.status_block = has_status_block ? block : _tile_block;
    write_status_code((uint8_t *)memset(map_block(_layout.status_block), 0, size) + size);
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
    if (*shown_block_of(video.pages[!page_index()]) & SCROLLED)
        stop_world(); /* what is on show may be drawn over */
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
        _layout.regions[index].lowest = _layout.regions[index].anchor = lowest;
    }
}

void _leave_pages(void)
{
    for (uint8_t index = 0; index < 2; index++)
        *shown_block_of(video.pages[index]) = first_block_of(video.pages[index]);
    setscrn(video.pages[!page_index()]);
    wait_fields(1);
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
