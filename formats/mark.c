/* The mark, by which a program from cc6809 names its machine in a format that has no note for that.
 * docs/memory.md defines it, and runtime/mark.inc lays it down at the entry. */
#include <string.h>

#include "formats/formats.h"
#include "support/number.h"

/* A branch over the mark, and a signature. The words follow. */
static const uint8_t opening[] = {0x20, 0x09, 0xCC, 0x68, 0x09};

_Static_assert(sizeof opening + 2 * MARK_WORD_COUNT == MARK_SIZE, "the branch passes over it all");

const uint8_t *image_mark(const Image *image)
{
    EACH(index, &image->segments) {
        const Segment *segment = &image->segments.items[index];
        if (!image->has_entry || image->entry < segment->address ||
            image->entry + MARK_SIZE > segment->address + segment->size)
            continue;
        const uint8_t *bytes = segment->bytes + (image->entry - segment->address);
        if (memcmp(bytes, opening, sizeof opening) == 0)
            return bytes;
    }
    return NULL;
}

unsigned mark_word(const uint8_t *mark, MarkWord index)
{
    return big_endian(mark + sizeof opening + 2 * index, 2);
}

void copy_mark(const Image *image, uint8_t *code, unsigned address)
{
    const uint8_t *mark = image_mark(image);
    if (!mark)
        return;
    uint8_t *code_end =
        (uint8_t *)memcpy(code, mark, MARK_SIZE) + sizeof opening + 2 * MARK_CODE_END;
    code_end[0] = (uint8_t)(address >> 8);
    code_end[1] = (uint8_t)address;
}
