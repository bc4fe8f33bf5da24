/* What a file loads into a CoCo 3's other blocks. No format has room for their addresses, so a file
 * loads a byte into a register of the MMU, and what follows goes to the block that this names. */
#include <assert.h>

#include "formats/codecs.h"
#include "support/number.h"

static void add_switch(Arena *arena, Image *image, int block)
{
    image_add(arena, image, MMU_REGISTERS + LOADING_SLOT, (uint8_t[]){block}, 1);
}

SegmentVector far_by_blocks(Arena *arena, const Image *image)
{
    SegmentVector joined = segments_joined(arena, &image->far), cut = {0};
    EACH(i, &joined)
        for (Segment left = joined.items[i]; left.size;) {
            unsigned size =
                (unsigned)smaller_size(left.size, BLOCK_SIZE - left.address % BLOCK_SIZE);
            PUSH(arena, &cut, (Segment){left.address, size, left.bytes});
            left = (Segment){left.address + size, left.size - size, left.bytes + size};
        }
    return cut;
}

Image image_through_mmu(Arena *arena, const Image *image)
{
    if (!image->far.count)
        return *image;
    Image near = {.entry = image->entry, .has_entry = image->has_entry, .machine = image->machine};
    int mapped = -1;
    SegmentVector far = far_by_blocks(arena, image);
    EACH(i, &far) {
        int physical = (int)far.items[i].address - FAR_MEMORY;
        if (physical / BLOCK_SIZE != mapped)
            add_switch(arena, &near, mapped = physical / BLOCK_SIZE);
        image_add(arena, &near, LOADING_SLOT * BLOCK_SIZE + physical % BLOCK_SIZE,
                  far.items[i].bytes, far.items[i].size);
    }
    add_switch(arena, &near, BASIC_FIRST_BLOCK + LOADING_SLOT);
    EACH(i, &image->segments)
        PUSH(arena, &near.segments, image->segments.items[i]);
    return near;
}

void reader_store(ImageReader *reader, unsigned address, uint8_t byte)
{
    assert(address < ADDRESS_SPACE);
    unsigned slot = address / BLOCK_SIZE, place = address;
    if (reader->is_switched[slot] && address < COCO3_VECTOR_PAGE)
        place = place_in_block(reader->blocks[slot], (int)address % BLOCK_SIZE);
    if (address - MMU_REGISTERS < SLOT_COUNT) {
        reader->is_switched[address - MMU_REGISTERS] = true;
        reader->blocks[address - MMU_REGISTERS] = byte % BLOCK_COUNT;
    }
    if (place >= FAR_MEMORY && !reader->far)
        reader->far = NEW(reader->arena, FarMemory);
    if (place >= FAR_MEMORY) {
        reader->far->memory[place - FAR_MEMORY] = byte;
        reader->far->is_loaded[place - FAR_MEMORY] = true;
    } else {
        reader->memory[place] = byte;
        reader->is_loaded[place] = true;
    }
}
