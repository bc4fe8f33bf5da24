/* The files of LOADM: segments, each after a head of 00, its size and its address, then a head of
 * FF, 0 and the entry. What follows that, such as a transfer program's padding, is ignored, unless
 * it is a sequel. */
#include <assert.h>

#include "formats/codecs.h"
#include "support/number.h"

enum { HEAD_SIZE = 5, SEGMENT_MARK = 0x00, END_MARK = 0xFF };

bool read_bin_segments(ImageReader *reader, ByteSpan file, size_t *end)
{
    for (size_t at = 0;;) {
        const uint8_t *head = file.bytes + at;
        if (at < file.size && *head != SEGMENT_MARK && *head != END_MARK)
            return reader_fail(reader,
                               "not a LOADM file: byte %zu is $%02X, where $00 should start a "
                               "segment or $FF the entry",
                               at, *head);
        if (file.size - at < HEAD_SIZE)
            return reader_fail(reader, "the program is cut short: it ends before its entry");
        unsigned size = big_endian(head + 1, 2), address = big_endian(head + 3, 2);
        *end = at + HEAD_SIZE;
        if (*head == END_MARK)
            return reader_set_entry(reader, 0, address);

        if (size == 0)
            size = ADDRESS_SPACE; /* as LOADM counts */
        at += HEAD_SIZE;
        if (file.size - at < size)
            return reader_fail(reader,
                               "the program is cut short: the segment for $%04X has %zu of its %u "
                               "bytes",
                               address, file.size - at, size);
        if (!reader_load(reader, 0, address, (ByteSpan){file.bytes + at, size}))
            return false;
        at += size;
    }
}

bool read_bin(ImageReader *reader, ByteSpan file)
{
    size_t end;
    return read_bin_segments(reader, file, &end) && read_appended_sequel(reader, file, end);
}

static void add_head(Buffer *out, int mark, unsigned size, unsigned address)
{
    buffer_add_byte(out, mark);
    buffer_add_word(out, size);
    buffer_add_word(out, address);
}

void bin_add_segment(Buffer *out, unsigned address, ByteSpan data)
{
    assert(data.size > 0 && data.size <= ADDRESS_SPACE);
    add_head(out, SEGMENT_MARK, (unsigned)data.size, address);
    buffer_add(out, data.bytes, data.size);
}

void bin_add_entry(Buffer *out, unsigned entry)
{
    add_head(out, END_MARK, 0, entry);
}

ByteSpan bin_file(const ImageWriter *writer)
{
    Buffer file = buffer_new(writer->out->arena);
    EACH(i, &writer->image.segments) {
        const Segment *segment = &writer->image.segments.items[i];
        bin_add_segment(&file, segment->address, (ByteSpan){segment->bytes, segment->size});
    }
    bin_add_entry(&file, image_start(&writer->image));
    append_sequel(&file, &writer->image);
    return bytes_of_buffer(&file);
}

bool write_bin(const ImageWriter *writer)
{
    ByteSpan file = bin_file(writer);
    buffer_add(writer->out, file.bytes, file.size);
    return true;
}
