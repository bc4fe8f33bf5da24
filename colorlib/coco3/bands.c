/* Blocks of bytes of any height, as bands that each fit the window. The window ends where it was,
 * so that the caller's pointers into it still hold. */
#include "../primitives.h"

#undef _fill_block
#undef _copy_block

void _fill_bands(uint8_t *to, uint8_t width, uint8_t height, uint8_t byte)
{
    unsigned blocks = window_blocks();
    for (to = _slide(to); height > BAND_LINES; height -= BAND_LINES) {
        _fill_block(to, width, BAND_LINES, byte);
        to = _slide(to + BAND_LINES * video.bytes_per_line);
    }
    _fill_block(to, width, height, byte);
    set_window_blocks(blocks);
}

void _copy_bands(uint8_t *to, const uint8_t *from, uint8_t width, uint8_t height, uint8_t from_step)
{
    unsigned blocks = window_blocks();
    for (to = _slide(to); height > BAND_LINES; height -= BAND_LINES) {
        _copy_block(to, from, width, BAND_LINES, from_step);
        to = _slide(to + BAND_LINES * video.bytes_per_line);
        from += BAND_LINES * from_step;
    }
    _copy_block(to, from, width, height, from_step);
    set_window_blocks(blocks);
}
