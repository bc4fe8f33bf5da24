/* Packed pictures, as docs/png2gph.md defines them. They are unpacked straight onto the page. */
#include <stored_art.h>

#include "primitives.h"

enum { BAND_BYTES = 8192 };

/* As unpack, but returns the end of the stream. */
const void *__unpack_next(void *to, const void *packed);

static inline uint8_t *page_byte(unsigned offset)
{
#ifdef __COCO3__
    return _reach(offset);
#else
    return video.page + offset;
#endif
}

bool draw_picture(int y, const void *picture)
{
    struct {
        uint8_t width, height;
    } size;
    picture = __unpack_next(&size, picture);
    if (size.width != video.bytes_per_line || y < 0 || y > video.height - size.height)
        return false;
    unsigned offset = (uint8_t)y * size.width, end = offset + size.height * (unsigned)size.width;
    for (; offset < end; offset += BAND_BYTES)
        picture = __unpack_next(page_byte(offset), picture);
    return true;
}
