/* Objects that stay in blocks. The window's two slots hold the page, so a sheet is opened for the
 * slot at address 0, and is put there while one of its frames is written. */
#include <stored_art.h>
#include <string.h>

#include "../view.h"

/* In low_block.s. The first masks IRQ, and returns what the second needs to undo that. */
uint8_t _map_low(uint8_t block);
void _unmap_low(uint8_t cc);

enum { FIRST_ADDRESS = 2 }; /* so that no sheet is at NULL */

static uint8_t block;
static unsigned bytes_left; /* at its end */

/* The count of frames is in the sheet's fourth byte. */
static void make_stand_ins(void *sheet, StowedFrame *frames)
{
    const Object *first = open_objects(sheet);
    for (unsigned number = 0; number <= ((const uint8_t *)sheet)[3]; number++) {
        const Object *frame = object_frame(first, number);
        StowedFrame *stand_in = &frames[number];
        *stand_in = (StowedFrame){*frame, frame, block};
        stand_in->object.link = &frames[frame->link->number].object;
        stand_in->object.compiled = STOWED_TAG;
    }
}

const Object *stow_objects(const void *bytes, unsigned size, StowedFrame *frames)
{
    if (size > BLOCK_BYTES - FIRST_ADDRESS)
        _give_up("A SHEET MUST FIT A BLOCK");
    if (size > bytes_left) {
        int taken = take_blocks(1);
        if (taken == NO_BLOCK)
            _give_up("NO BLOCKS FOR THE OBJECTS");
        block = taken;
        bytes_left = BLOCK_BYTES - FIRST_ADDRESS;
    }
    void *sheet = (void *)(BLOCK_BYTES - bytes_left);
    bytes_left -= size;
    uint8_t cc = _map_low(block);
    make_stand_ins(memcpy(sheet, bytes, size), frames);
    _unmap_low(cc);
    return &frames->object;
}

void _write_stowed(const Object *object, const Area *area, int x, int y)
{
    const StowedFrame *frame = (const StowedFrame *)object;
    uint8_t cc = _map_low(frame->block);
    _write_cut(frame->stowed, area, x, y);
    _unmap_low(cc);
}
