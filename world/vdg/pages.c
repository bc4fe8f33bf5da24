/* The pages of the VDG, each of which has the status area in its own place. */
#include <string.h>

#include "../view.h"

static uint8_t *status_of(uint8_t *page)
{
    return page + _view.status_top * video.bytes_per_line;
}

void _take_pages(void)
{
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
