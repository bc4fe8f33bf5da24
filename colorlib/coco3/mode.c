/* The GIME's graphics modes and their pages. A Mode is the value of the register that picks it. */
#include "../primitives.h"

enum { DEPTH_BITS = 0x03, WIDTH_SHIFT = 2, SHAPE_BITS = 0x1F, TAG_GIME = 0x40 };

extern volatile uint8_t _pending_page;

/* Before set_mode, the page has no pixels, so that nothing is drawn on it. */
Video video = {.page = PAGE_A, .pages = {PAGE_A, PAGE_A}, .bytes_per_line = 32, .pixel_shift = 3};
Scale _scale = {.tag = TAG_GIME, .factor = 32, .mask = 0xFF};
uint8_t _page_blocks[PAGE_KEYS];

static bool has_blocks[PAGE_KEYS / 2];

static uint8_t blocks_in_page(void)
{
    return (video.size + BLOCK_SIZE - 1) >> BLOCK_SHIFT;
}

_Bool take_page(void *page)
{
    uint8_t key = (unsigned)page >> 8;
    if (!key || key >= PAGE_KEYS)
        return false;
    if (!has_blocks[key / 2]) {
        int first = take_blocks(blocks_in_page());
        if (first == NO_BLOCK)
            return false;
        has_blocks[key / 2] = true;
        _page_blocks[key] = _page_blocks[key | 1] = first;
    }
    _fill_blocks(page, 0);
    return true;
}

static void free_pages(void)
{
    for (uint8_t key = 0; key < PAGE_KEYS; key += 2) {
        if (has_blocks[key / 2])
            free_blocks(_page_blocks[key], blocks_in_page());
        has_blocks[key / 2] = false;
    }
}

static void describe(uint8_t mode)
{
    static const uint8_t widths[] = {16, 20, 32, 40, 64, 80, 128, 160};
    static const uint8_t heights[] = {192, 200, 200, 225};
    video.mode = mode;
    video.bytes_per_line = widths[mode >> WIDTH_SHIFT & 7];
    video.pixel_shift = 3;
    video.width = video.bytes_per_line * 8;
    _scale.factor = 32;
    for (uint8_t depth = mode & DEPTH_BITS; depth; depth--) {
        video.pixel_shift--;
        video.width /= 2U;
        _scale.factor *= 2;
    }
    video.height = video.object_height = heights[mode / MODE_200_LINES & 3];
    video.size = (unsigned)video.bytes_per_line * (uint8_t)video.height;
    _scale.tag = TAG_GIME | (mode & SHAPE_BITS);
}

void set_mode(Mode mode, void *first, void *second)
{
    _pending_page = 0;
    free_pages();
    describe(mode);
    video.pages[0] = first;
    video.pages[1] = video.page = second ? second : first;
    if (!take_page(first) || (second && !take_page(second)))
        _give_up("NO BLOCKS FOR THE PAGES");
    set_palette(_named_colors);
    _show_own_video(GIME_GRAPHICS, mode, (unsigned)first_block_of(first) * (BLOCK_SIZE / 8));
}

unsigned char color_byte(Color color)
{
    if (video.pixel_shift == 1)
        return (color & 15) * 0x11;
    if (video.pixel_shift == 2)
        return (color & 3) * 0x55;
    return color ? 0xFF : 0;
}

void clear_page(Color color)
{
    _fill_blocks(video.page, color_byte(color));
}

unsigned char *page_line(int y)
{
    return line_of(y);
}
