/* DragonDOS's files of machine code: a head of 55, the type, the address, the size, the entry and
 * AA, and then one stretch of memory. What follows that is ignored, unless it is a sequel. */
#include "formats/codecs.h"
#include "support/number.h"

enum { HEAD_START = 0x55, HEAD_END = 0xAA };
enum { TYPE_AT = 1, ADDRESS_AT = 2, SIZE_AT = 4, ENTRY_AT = 6, HEAD_SIZE = 9 };

bool has_dragon_head(ByteSpan file)
{
    return file.size >= HEAD_SIZE && file.bytes[0] == HEAD_START &&
           file.bytes[HEAD_SIZE - 1] == HEAD_END;
}

bool is_dragon_machine_code(ByteSpan file)
{
    return has_dragon_head(file) && file.bytes[TYPE_AT] == TYPE_MACHINE_CODE;
}

bool read_dragon_bin(ImageReader *reader, ByteSpan file)
{
    if (!is_dragon_machine_code(file))
        return reader_fail(reader, "this DragonDOS file holds BASIC or data, not machine code");
    unsigned address = big_endian(file.bytes + ADDRESS_AT, 2);
    unsigned size = big_endian(file.bytes + SIZE_AT, 2);
    if (file.size - HEAD_SIZE < size)
        return reader_fail(reader, "the program is cut short: it has %zu of its %u bytes",
                           file.size - HEAD_SIZE, size);
    return reader_load(reader, 0, address, (ByteSpan){file.bytes + HEAD_SIZE, size}) &&
           reader_set_entry(reader, 0, big_endian(file.bytes + ENTRY_AT, 2)) &&
           read_appended_sequel(reader, file, HEAD_SIZE + size);
}

void dragon_bin_add_head(Buffer *out, AddressRange loaded, unsigned entry)
{
    buffer_add_byte(out, HEAD_START);
    buffer_add_byte(out, TYPE_MACHINE_CODE);
    buffer_add_word(out, (unsigned)loaded.start);
    buffer_add_word(out, (unsigned)range_size(loaded));
    buffer_add_word(out, entry);
    buffer_add_byte(out, HEAD_END);
}

/* The gaps between segments are loaded too, as zeros, which DragonDOS would not survive in its own
 * memory or in BASIC's. */
bool write_dragon_bin(const ImageWriter *writer)
{
    AddressRange loaded = image_range(&writer->image);
    for (int address = loaded.start; address < AFTER_DRAGONDOS && address < loaded.end; address++)
        if (!image_overlaps(&writer->image, (unsigned)address, (unsigned)address + 1))
            return report_error(writer->diagnostics, writer->where,
                                "DragonDOS loads a program in one piece, and filling the gap at "
                                "$%04X would wipe memory that it needs; a tape can hold pieces",
                                address);
    if (range_size(loaded) == ADDRESS_SPACE)
        return report_error(writer->diagnostics, writer->where,
                            "a DragonDOS file holds at most %d bytes", ADDRESS_SPACE - 1);
    dragon_bin_add_head(writer->out, loaded, image_start(&writer->image));
    bool is_written = write_raw(writer);
    append_sequel(writer->out, &writer->image);
    return is_written;
}
