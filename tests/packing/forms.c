/* Draws each sheet of sheets.h as the plain objects of PLAIN are drawn. sheets.h also gives MODE,
 * and open_sheets, which fills `sheets`. Returns 0, or the line of the check that failed. */
#include <stdlib.h>
#include <stored_art.h>
#include <string.h>

typedef enum { KEEPS_MASK, CLEARS_MORE, IS_PLAIN } Erasing;

typedef struct {
    const Object *first;
    int step;
    Erasing erasing;
} Sheet;

#include "sheets.h"

#define CHECK(holds) ((holds) ? (void)0 : exit(__LINE__))

/* The part of the page that is looked at has a margin of a line, and of two bytes, all round. */
enum { LINES = PLAIN_HEIGHT + 2, BYTES = 14, LEFT_BYTE = 2 };

typedef unsigned char View[LINES][BYTES];

static View ground, wanted, seen;

static unsigned char *first_line(void)
{
#ifdef __COCO3__
    return page_line(0);
#else
    return video.page;
#endif
}

static void lay_ground(void)
{
    unsigned char *line = first_line();
    for (int y = 0; y < LINES; y++, line += video.bytes_per_line)
        memcpy(line, ground[y], BYTES);
}

static void look(View view)
{
    const unsigned char *line = first_line();
    for (int y = 0; y < LINES; y++, line += video.bytes_per_line)
        memcpy(view[y], line, BYTES);
}

typedef void Drawer(void *screen, int bytes_per_line, int x, int y, const void *object);

static void draw(View view, Drawer *drawer, int x, const Object *object)
{
    lay_ground();
    drawer(video.page, video.bytes_per_line, (LEFT_BYTE << video.pixel_shift) + x, 1, object);
    look(view);
}

/* A wipe covers all that the object changes, and stays within the area that cwriter gives it. */
static void check_wipe(const Object *object, int x)
{
    const ObjectCode *code = (const ObjectCode *)object - 1;
    int across = (LEFT_BYTE << video.pixel_shift) + x, left = across >> video.pixel_shift;
    int right = left + object->width + (across != left << video.pixel_shift);
    ((void (*)(unsigned, unsigned char *))code->wipe[across & 7])(
        0x5A5A, first_line() + video.bytes_per_line + left);
    look(seen);
    for (int y = 0; y < LINES; y++) {
        for (int at = 0; at < BYTES; at++) {
            _Bool is_inside = y && y <= PLAIN_HEIGHT && at >= left && at < right;
            CHECK(seen[y][at] == ground[y][at] || (is_inside && seen[y][at] == 0x5A));
        }
    }
}

static void check_frame(const Sheet *sheet, int frame, int x)
{
    const Object *object = object_frame(sheet->first, frame);
    CHECK(object->number == frame && object->link == object_frame(sheet->first, frame ^ 1));
    draw(wanted, writeobj, x - x % sheet->step, PLAIN_FRAME(frame));
    draw(seen, writeobj, x, object);
    CHECK(memcmp(seen, wanted, sizeof seen) == 0);
    if (object->compiled)
        check_wipe(object, x);
    if (sheet->erasing == KEEPS_MASK) {
        draw(wanted, eraseobj, x - x % sheet->step, PLAIN_FRAME(frame));
        draw(seen, eraseobj, x, object);
        CHECK(memcmp(seen, wanted, sizeof seen) == 0);
    }
    if (sheet->erasing == CLEARS_MORE) {
        draw(wanted, eraseobj, x, object);
        writeobj(video.page, video.bytes_per_line, (LEFT_BYTE << video.pixel_shift) + x, 1, object);
        eraseobj(video.page, video.bytes_per_line, (LEFT_BYTE << video.pixel_shift) + x, 1, object);
        look(seen);
        CHECK(memcmp(seen, wanted, sizeof seen) == 0);
    }
}

int main(void)
{
    set_mode(MODE, PAGE_A, 0);
    for (int i = 0; i < LINES * BYTES; i++)
        ((unsigned char *)ground)[i] = random_word();
    open_sheets();
    for (const Sheet *sheet = sheets; sheet->first; sheet++)
        for (int frame = 0; frame < PLAIN_FRAMES; frame++)
            for (int x = 0; x < 1 << video.pixel_shift; x++)
                check_frame(sheet, frame, x);
    return 0;
}
