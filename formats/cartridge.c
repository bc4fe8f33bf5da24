/* A cartridge is the bare contents of its ROM. BASIC starts it at its first byte. One of
 * more than 16K is in banks of that size, and starts in the first. */
#include <string.h>

#include "formats/codecs.h"
#include "support/number.h"

enum { VISIBLE_SIZE = CARTRIDGE_END - CARTRIDGE_START, ERASED = 0xFF };

bool read_cartridge(ImageReader *reader, ByteSpan file)
{
    if (file.size > MOST_BANKS * BANK_SIZE)
        return reader_fail(reader, "a cartridge holds at most %d bytes, and this file has %zu",
                           MOST_BANKS * BANK_SIZE, file.size);
    if (file.size > BANK_SIZE)
        reader->banks = (ByteSpan){file.bytes + BANK_SIZE, file.size - BANK_SIZE};
    if (file.size > VISIBLE_SIZE) /* the I/O page hides the end of a whole bank */
        file.size = VISIBLE_SIZE;
    unsigned entry = CARTRIDGE_START;
    bool extends_basic = file.size > 2 && memcmp(file.bytes, "DK", 2) == 0;
    if (extends_basic)
        entry += 2;
    return reader_load(reader, 0, CARTRIDGE_START, file) && reader_set_entry(reader, 0, entry);
}

static bool may_meet_coco3(const Machine *machine)
{
    return !machine || machine->board == BOARD_COCO;
}

bool write_cartridge(const ImageWriter *writer)
{
    uint8_t rom[VISIBLE_SIZE];
    unsigned size = 0;
    memset(rom, ERASED, sizeof rom);
    EACH(i, &writer->image.segments) {
        const Segment *segment = &writer->image.segments.items[i];
        unsigned end = segment->address + segment->size;
        if (segment->address < CARTRIDGE_START || end > CARTRIDGE_END)
            return report_error(
                writer->diagnostics, writer->where,
                "a cartridge holds $%04X-$%04X, but the program loads at $%04X-$%04X",
                CARTRIDGE_START, CARTRIDGE_END - 1, segment->address, end - 1);
        memcpy(rom + (segment->address - CARTRIDGE_START), segment->bytes, segment->size);
        size = (unsigned)larger((int)size, (int)end - CARTRIDGE_START);
    }
    if (image_start(&writer->image) != CARTRIDGE_START)
        return report_error(writer->diagnostics, writer->where,
                            "a cartridge starts at $%04X, but the program's entry is $%04X",
                            CARTRIDGE_START, image_start(&writer->image));
    if (CARTRIDGE_START + size > COCO3_VECTOR_PAGE && may_meet_coco3(writer->image.machine))
        report_warning(writer->diagnostics, writer->where,
                       "a CoCo 3 sees only the first %d of this cartridge's %u bytes",
                       COCO3_VECTOR_PAGE - CARTRIDGE_START, size);
    buffer_add(writer->out, rom, size);
    return true;
}
