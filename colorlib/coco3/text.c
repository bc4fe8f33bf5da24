/* Text on a page and as an object. A character is 8 pixels wide, which is one, two or four bytes.
 */
#include <string.h>

#include "../primitives.h"
#include "../wide_font.h"

enum { WIDEST_GLYPH = 4, WIDEST_OBJECT = 63 };

/* In glyph.s. Writes the TEXT_HEIGHT lines of a character, so many bytes apart, in the colours of
 * _text_bytes. */
void _expand_glyph(uint8_t *to, const uint8_t *lines, uint8_t step);

/* A byte of paper, and the bits in which one of ink differs. */
uint8_t _text_bytes[2];

static void use_colors(Color ink, Color paper)
{
    _text_bytes[0] = color_byte(paper);
    _text_bytes[1] = color_byte(ink) ^ _text_bytes[0];
}

static const uint8_t *lines_of(char character)
{
    return wide[glyph_index(character)];
}

void draw_text(int x, int y, const char *text, Color ink, Color paper)
{
    uint8_t bytes[WIDEST_GLYPH * TEXT_HEIGHT];
    Tiles glyph = {bits_in_pixel(), TEXT_HEIGHT, bytes};
    bool has_all_lines = y >= 0 && y <= video.height - TEXT_HEIGHT;
    use_colors(ink, paper);
    for (; *text && x < video.width; x += TEXT_WIDTH) {
        const uint8_t *lines = lines_of(*text++);
        if (has_all_lines && x >= 0 && x <= video.width - TEXT_WIDTH) {
            _expand_glyph(line_of(y) + (x >> video.pixel_shift), lines, video.bytes_per_line);
        } else {
            _expand_glyph(bytes, lines, glyph.width);
            draw_tile(x, y, &glyph, 0);
        }
    }
}

/* The characters are drawn in the second half of the room, and then spread out among the masks. */
Object *make_text_object(void *room, const char *text, Color ink, Color paper)
{
    uint8_t depth = bits_in_pixel();
    uint8_t length = strnlen(text, WIDEST_OBJECT / depth), width = length * depth;
    Object *object = memset(room, 0, sizeof *object);
    object->link = object;
    object->width = width;
    uint8_t *to = (uint8_t *)(object + 1), *from = to + width * TEXT_HEIGHT;
    use_colors(ink, paper);
    for (uint8_t *corner = from; length; length--, corner += depth) {
        _expand_glyph(corner, lines_of(*text++), width);
        object->height = TEXT_HEIGHT;
    }
    while (to != from) {
        *to++ = *from++;
        *to++ = 0;
    }
    return object;
}
