/* Drawing on the status area, by having `video` describe it for a while. */
#include "view.h"

static struct {
    uint8_t *page;
    int height, object_height;
    unsigned size;
} whole;

static Area opened;

static inline uint8_t within(int position, uint8_t most)
{
    if ((unsigned)position <= most)
        return position;
    return position < 0 ? 0 : most;
}

void open_status(int x, int y, int width, int height)
{
    uint8_t lines = _view.status_lines;
    opened.left = within(_tiles.byte_of_pixel(x), video.bytes_per_line);
    opened.right = within(_tiles.byte_of_pixel(x + width - 1) + 1, video.bytes_per_line);
    opened.top = within(y, lines);
    opened.bottom = within(y + height, lines);
    whole.page = video.page;
    whole.height = video.height;
    whole.object_height = video.object_height;
    whole.size = video.size;
    video.height = video.object_height = lines;
    video.size = lines * video.bytes_per_line;
    _view.is_busy = true;
    _enter_status();
}

void close_status(void)
{
    video.page = whole.page;
    video.height = whole.height;
    video.object_height = whole.object_height;
    video.size = whole.size;
    if (opened.left < opened.right && opened.top < opened.bottom)
        _leave_status(&opened);
}
