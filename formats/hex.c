/* Intel hex. A record is a count, an address, a type, data and a checksum. We write the entry in a
 * record of its own, and also read it from the end record, where 8-bit assemblers put it. CP/M's
 * tools end with an empty data record instead, some of them with no checksum and no true type. */
#include <assert.h>

#include "formats/records.h"
#include "support/number.h"

enum { HEAD_SIZE = 4, ANY_SIZE = -1 };

static const RecordSyntax syntax = {"an Intel hex record", ':', false, HEAD_SIZE + 1, 0, true};

typedef enum { DATA, END, SEGMENT_BASE, SEGMENT_ENTRY, LINEAR_BASE, LINEAR_ENTRY } IntelType;

static const int data_sizes[] = {[DATA] = ANY_SIZE,   [END] = 0,         [SEGMENT_BASE] = 2,
                                 [SEGMENT_ENTRY] = 4, [LINEAR_BASE] = 2, [LINEAR_ENTRY] = 4};

typedef struct {
    uint64_t base;
    bool has_ended;
} Progress;

static bool take_record(ImageReader *reader, const HexRecord *record, void *state)
{
    Progress *progress = state;
    int size = record->bytes[0], type = record->bytes[3], line = record->where.line;
    uint32_t address = big_endian(record->bytes + 1, 2);
    const uint8_t *data = record->bytes + HEAD_SIZE;
    progress->has_ended = record->size == HEAD_SIZE || (type == DATA && size == 0);
    if (progress->has_ended)
        return true;
    if (type >= COUNT_OF(data_sizes))
        return report_error(reader->diagnostics, record->where, "there is no record type %02X",
                            type);
    if (data_sizes[type] != ANY_SIZE && data_sizes[type] != size)
        return report_error(reader->diagnostics, record->where,
                            "a record of type %02X has %d data bytes, not %d", type,
                            data_sizes[type], size);

    progress->has_ended = type == END;
    switch ((IntelType)type) {
    case DATA:
        return reader_load(reader, line, progress->base + address, (ByteSpan){data, size});
    case END:
        return address == 0 || reader_set_entry(reader, line, address);
    case SEGMENT_ENTRY:
        return reader_set_entry(reader, line, big_endian(data, 2) * 16 + big_endian(data + 2, 2));
    case LINEAR_ENTRY:
        return reader_set_entry(reader, line, big_endian(data, 4));
    case SEGMENT_BASE:
        progress->base = big_endian(data, 2) << 4;
        return true;
    default:
        assert(type == LINEAR_BASE);
        progress->base = big_endian(data, 2) << 16;
        return true;
    }
}

bool read_hex(ImageReader *reader, ByteSpan file)
{
    Progress progress = {0};
    return read_records(reader, file, &syntax, take_record, &progress) &&
           (progress.has_ended ||
            reader_fail(reader, "the file is cut short: its last line is not the end record, "
                                ":00000001FF"));
}

static void add_record(Buffer *out, IntelType type, unsigned address, ByteSpan data)
{
    uint8_t head[HEAD_SIZE] = {data.size, address >> 8, address & 0xFF, type};
    write_record(out, &syntax, ":", (ByteSpan){head, sizeof head}, data);
}

void hex_add_data(Buffer *out, const Image *records)
{
    EACH(i, &records->segments) {
        const Segment *piece = &records->segments.items[i];
        add_record(out, DATA, piece->address, (ByteSpan){piece->bytes, piece->size});
    }
}

bool write_hex(const ImageWriter *writer)
{
    Buffer *out = writer->out;
    Image pieces = record_pieces(out->arena, &writer->image);
    hex_add_data(out, &pieces);
    uint8_t entry[] = {0, 0, writer->image.entry >> 8, writer->image.entry & 0xFF};
    if (writer->image.has_entry)
        add_record(out, LINEAR_ENTRY, 0, (ByteSpan){entry, sizeof entry});
    add_record(out, END, 0, (ByteSpan){0});
    return true;
}
