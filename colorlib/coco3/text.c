/* Text on a page and as an object. A character is 8 pixels wide, which is one, two or four bytes.
 */
#include <string.h>

#include "../primitives.h"
#include "../wide_font.h"

enum { WIDEST_GLYPH = 4, WIDEST_OBJECT = 63 };

/* In glyph.s. Writes the TEXT_HEIGHT lines of a character, so many bytes apart. `colors` has a byte
 * of ink above one of paper. */
void _expand_glyph(uint8_t *to, const uint8_t *lines, uint8_t step, unsigned colors);

static void make_glyph(uint8_t *to, char character, uint8_t step, unsigned colors)
{
    _expand_glyph(to, wide[glyph_index(character)], step, colors);
}

static unsigned colors_of(Color ink, Color paper)
{
    return color_byte(ink) << 8 | color_byte(paper);
}

void draw_text(int x, int y, const char *text, Color ink, Color paper)
{
    uint8_t bytes[WIDEST_GLYPH * TEXT_HEIGHT];
    Tiles glyph = {bits_in_pixel(), TEXT_HEIGHT, bytes};
    unsigned colors = colors_of(ink, paper);
    uint8_t *to = NULL;
    if (x >= 0 && y >= 0 && y <= video.height - TEXT_HEIGHT)
        to = line_of(y) + ((unsigned)x >> video.pixel_shift);
    for (; *text && x < video.width; x += TEXT_WIDTH, text++) {
        if (to && x + TEXT_WIDTH <= video.width) {
            make_glyph(to, *text, video.bytes_per_line, colors);
            to += glyph.width;
        } else {
            make_glyph(bytes, *text, glyph.width, colors);
            draw_tile(x, y, &glyph, 0);
        }
    }
}

Object *make_text_object(void *room, const char *text, Color ink, Color paper)
{
    uint8_t bytes[WIDEST_GLYPH * TEXT_HEIGHT], depth = bits_in_pixel();
    uint8_t length = strnlen(text, WIDEST_OBJECT / depth), width = length * depth;
    Object *object = memset(room, 0, sizeof *object + width * 2 * TEXT_HEIGHT);
    object->link = object;
    object->width = width;
    object->height = length ? TEXT_HEIGHT : 0;
    for (uint8_t *corner = (uint8_t *)(object + 1); length; length--, corner += 2 * depth) {
        make_glyph(bytes, *text++, depth, colors_of(ink, paper));
        const uint8_t *from = bytes;
        for (uint8_t line = 0; line < TEXT_HEIGHT; line++)
            for (uint8_t column = 0; column < depth; column++)
                corner[2 * (line * width + column)] = *from++;
    }
    return object;
}
