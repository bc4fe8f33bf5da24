/* Packs each segment as a part that ends where the segment does. A part is:
 *
 *   1 byte   the block that the next part is in; with bit 7 set if there is none
 *   1 word   the address of that part, or else the program's entry
 *   1 word   where this one's bytes go
 *   1 byte   a count of words, and then those: the segment's last, last first
 *   the stream of all the rest
 *
 * A stream must end a little past what it unpacks to, and the words that are set aside give it that
 * room. So nothing outside the program's own addresses is used but the scratch. */
#include "formats/packed_image.h"

#include <assert.h>

#include "formats/codecs.h"
#include "formats/pack.h"
#include "support/number.h"

enum { FIRST_TAIL = 4, LONGEST_TAIL = 16, IS_LAST = 0x80, SCRATCH_AT = MARK_SIZE + 3 };

typedef struct {
    Segment whole;
    Buffer bytes; /* empty if the segment is better left as it is */
} Part;

typedef VECTOR(Part) PartVector;

/* Where the unpacker sees a physical address, and with which block in the loading slot. */
static unsigned seen_at(unsigned address)
{
    return address < FAR_MEMORY ? address : LOADING_SLOT * BLOCK_SIZE + address % BLOCK_SIZE;
}

static int block_for(unsigned address)
{
    if (address < FAR_MEMORY)
        return BASIC_FIRST_BLOCK + LOADING_SLOT;
    return (int)(address - FAR_MEMORY) / BLOCK_SIZE;
}

/* Leaves the way to the next part open. `reserved` bytes must be free before it. */
static Buffer pack_part(Arena *arena, Segment whole, unsigned reserved)
{
    for (unsigned tail = FIRST_TAIL; tail <= LONGEST_TAIL && tail < whole.size; tail *= 2) {
        Buffer stream = pack_bytes(arena, whole.bytes, whole.size - tail), part = buffer_new(arena);
        Unpacked unpacked;
        bool is_sound = unpack_bytes(arena, stream.bytes, stream.size, &unpacked);
        assert(is_sound);
        if (!is_sound || unpacked.margin > tail)
            continue;
        buffer_add(&part, (uint8_t[3]){0}, 3);
        buffer_add_word(&part, seen_at(whole.address));
        buffer_add_byte(&part, (int)tail / 2);
        for (unsigned back = 2; back <= tail; back += 2)
            buffer_add(&part, whole.bytes + whole.size - back, 2);
        buffer_add(&part, stream.bytes, stream.size);
        if (reserved + part.size < whole.size)
            return part;
        break;
    }
    return buffer_new(arena);
}

static unsigned start_of(const Part *part)
{
    return part->whole.address + part->whole.size - (unsigned)part->bytes.size;
}

static void lead_to(Part *part, int block, unsigned address)
{
    uint8_t *bytes = (uint8_t *)part->bytes.bytes;
    bytes[0] = (uint8_t)block;
    bytes[1] = (uint8_t)(address >> 8);
    bytes[2] = (uint8_t)address;
}

/* The unpacker goes before the first part, which is the first that BASIC sees and has room for it.
 */
static PartVector pack_segments(Arena *arena, const Image *image, unsigned unpacker_size,
                                Image *plain)
{
    PartVector parts = {0};
    SegmentVector all = segments_joined(arena, &image->segments), far = far_by_blocks(arena, image);
    EACH(i, &far)
        PUSH(arena, &all, far.items[i]);
    EACH(i, &all) {
        Segment whole = all.items[i];
        Part part = {whole, pack_part(arena, whole, parts.count ? 0 : unpacker_size)};
        if (part.bytes.size && (parts.count || whole.address < UPPER_RAM))
            PUSH(arena, &parts, part);
        else
            image_add(arena, plain, whole.address, whole.bytes, whole.size);
    }
    return parts;
}

Image image_packed(Arena *arena, const Image *image, const Segment *unpacker, int scratch)
{
    Image packed = {.has_entry = true, .machine = image->machine, .files = image->files};
    PartVector parts = pack_segments(arena, image, unpacker->size, &packed);
    if (!parts.count)
        return *image;
    packed.entry = start_of(parts.items) - unpacker->size;
    uint8_t *code = arena_copy(arena, unpacker->bytes, unpacker->size);
    copy_mark(image, code, packed.entry);
    code[SCRATCH_AT] = (uint8_t)(scratch >> 8);
    code[SCRATCH_AT + 1] = (uint8_t)scratch;
    image_add(arena, &packed, packed.entry, code, unpacker->size);
    EACH(i, &parts) {
        Part *part = &parts.items[i];
        if (part == &LAST(&parts))
            lead_to(part, IS_LAST | block_for(0), image_start(image));
        else
            lead_to(part, block_for(start_of(part + 1)), seen_at(start_of(part + 1)));
        image_add(arena, &packed, start_of(part), part->bytes.bytes, part->bytes.size);
    }
    return packed;
}
