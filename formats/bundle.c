/* A bundle is a row of numbers, then the disk, and then each segment after its address and size. */
#include "formats/bundle.h"

#include <assert.h>

#include "support/cursor.h"

enum { MACHINE, KILOBYTES, NEEDS_6309, ENTRY, FILLS_UPPER_RAM, DISK_SIZE, NUMBER_COUNT };

static void add_segments(Buffer *out, const SegmentVector *segments)
{
    EACH(i, segments) {
        buffer_add_long(out, segments->items[i].address);
        buffer_add_long(out, segments->items[i].size);
        buffer_add(out, segments->items[i].bytes, segments->items[i].size);
    }
}

void bundle_encode(const Bundle *bundle, Buffer *out)
{
    const Image *image = &bundle->image;
    assert(image->machine && image->has_entry && !image->banks.count && !image->files.count);
    const uint32_t numbers[NUMBER_COUNT] = {
        [MACHINE] = image->machine->number,         [KILOBYTES] = bundle->kilobytes,
        [NEEDS_6309] = bundle->needs_6309,          [ENTRY] = image->entry,
        [FILLS_UPPER_RAM] = image->fills_upper_ram, [DISK_SIZE] = bundle->disk.size,
    };
    for (int i = 0; i < NUMBER_COUNT; i++)
        buffer_add_long(out, numbers[i]);
    buffer_add(out, bundle->disk.text, bundle->disk.size);
    add_segments(out, &image->segments);
    add_segments(out, &image->far);
}

Bundle bundle_decode(Arena *arena, const uint8_t *bytes, size_t size)
{
    Cursor cursor = {bytes, size, false};
    uint32_t numbers[NUMBER_COUNT];
    for (int i = 0; i < NUMBER_COUNT; i++)
        numbers[i] = cursor_take_long(&cursor);
    Bundle bundle = {
        .image = {.entry = numbers[ENTRY],
                  .has_entry = true,
                  .machine = machine_numbered((int)numbers[MACHINE]),
                  .fills_upper_ram = numbers[FILLS_UPPER_RAM]},
        .kilobytes = (int)numbers[KILOBYTES],
        .needs_6309 = numbers[NEEDS_6309],
        .disk = {"", (const char *)cursor_take(&cursor, numbers[DISK_SIZE]), numbers[DISK_SIZE]},
    };
    while (cursor.left) {
        uint32_t address = cursor_take_long(&cursor), length = cursor_take_long(&cursor);
        const uint8_t *contents = cursor_take(&cursor, length);
        assert(contents);
        image_add(arena, &bundle.image, address, contents, length);
    }
    assert(bundle.image.machine && !cursor.has_overrun);
    return bundle;
}
