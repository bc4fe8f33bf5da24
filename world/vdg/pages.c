/* Setting up the ring and the VDG's pages, each of which has the status area in its own place. */
#include <string.h>

#include "ring.h"

enum { LDA = 0xA6, LDU = 0xEE, STORE = 1, BYTE_FROM_Y = 0xA8, AT_X = 0x84, ABX = 0x3A, RTS = 0x39 };

Ring _ring;

static uint8_t *write_kernel(uint8_t *code, uint8_t load)
{
    for (uint8_t line = (KERNEL_BYTES - 1) / LINE_CODE; line--;) {
        *code++ = load;
        *code++ = BYTE_FROM_Y;
        *code++ = line * _tiles.width;
        *code++ = load + STORE;
        *code++ = AT_X;
        *code++ = ABX;
    }
    *code++ = RTS;
    return code;
}

void _prepare_pictures(const uint8_t *pictures)
{
    _ring.pictures = pictures;
}

static uint8_t *status_of(uint8_t *page)
{
    return page + _view.status_top * video.bytes_per_line;
}

void _take_pages(void *room, unsigned size)
{
    uint8_t stride = video.bytes_per_line;
    if (size < VIEW_ROOM((unsigned)stride, _view.lines))
        _give_up("NO ROOM FOR THE VIEW");
    _ring.kernels = room;
    _ring.start = write_kernel(write_kernel(room, LDA), LDU);
    uint8_t lines = (_view.lines + 3 * (SLAB - 1)) & -SLAB;
    _ring.rows = _tiles.row_of(lines);
    _ring.slab_rows = _tiles.row_of(SLAB);
    _ring.size = lines * stride;
    _ring.last = _ring.start + _ring.size - 1;
    for (uint8_t index = 0; index < 2; index++)
        memset(status_of(video.pages[index]), 0, _view.status_lines * video.bytes_per_line);
}

void _leave_pages(void)
{
}

void _finish_page(void)
{
}

void _enter_status(void)
{
    video.page = status_of(video.page);
}

void _leave_status(const Area *area)
{
    unsigned offset = area->top * video.bytes_per_line + area->left;
    _copy_block(status_of(video.pages[!page_index()]) + offset, status_of(video.page) + offset,
                area->right - area->left, area->bottom - area->top, video.bytes_per_line);
}
