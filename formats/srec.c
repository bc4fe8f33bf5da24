/* Motorola S-records. We write a header, data, a count and an entry, since DLOAD needs the first
 * to know that a transfer starts and the third to know that it is whole. We read every type. */
#include "formats/records.h"
#include "support/number.h"

static const RecordSyntax syntax = {"an S-record", 'S', true, 1, 0xFF, false};

typedef enum { UNDEFINED, HEADER, DATA, COUNT, ENTRY } Role;

static const struct {
    Role role;
    int address_size;
} types[10] = {
    [0] = {HEADER, 2}, [1] = {DATA, 2},  [2] = {DATA, 3},  [3] = {DATA, 4},  [5] = {COUNT, 2},
    [6] = {COUNT, 3},  [7] = {ENTRY, 4}, [8] = {ENTRY, 3}, [9] = {ENTRY, 2},
};

static bool take_record(ImageReader *reader, const HexRecord *record, void *state)
{
    unsigned *data_records = state;
    int type = record->type_digit, address_size = types[type].address_size;
    if (record->size < address_size + 2)
        return report_error(reader->diagnostics, record->where,
                            "the record is too short for the address of an S%d record", type);
    uint32_t address = big_endian(record->bytes + 1, address_size);
    ByteSpan data = {record->bytes + 1 + address_size, record->size - 2 - address_size};

    switch (types[type].role) {
    case HEADER:
        *data_records = 0;
        return true;
    case DATA:
        ++*data_records;
        return reader_load(reader, record->where.line, address, data);
    case COUNT:
        return address == *data_records ||
               report_error(reader->diagnostics, record->where,
                            "this record counts %u data records, but %u come before it", address,
                            *data_records);
    case ENTRY:
        *data_records = 0;
        return reader_set_entry(reader, record->where.line, address);
    default:
        return report_error(reader->diagnostics, record->where, "there is no record type S%d",
                            type);
    }
}

bool read_srec(ImageReader *reader, ByteSpan file)
{
    unsigned data_records = 0;
    return read_records(reader, file, &syntax, take_record, &data_records);
}

static void add_record(Buffer *out, const char *type, unsigned address, ByteSpan data)
{
    uint8_t head[] = {data.size + 3, address >> 8, address & 0xFF};
    write_record(out, &syntax, type, (ByteSpan){head, sizeof head}, data);
}

void srec_add_all(Buffer *out, ByteSpan title, const Image *records, unsigned entry)
{
    add_record(out, "S0", 0, title);
    EACH(i, &records->segments) {
        const Segment *piece = &records->segments.items[i];
        add_record(out, "S1", piece->address, (ByteSpan){piece->bytes, piece->size});
    }
    add_record(out, "S5", (unsigned)records->segments.count, (ByteSpan){0});
    add_record(out, "S9", entry, (ByteSpan){0});
}

bool write_srec(const ImageWriter *writer)
{
    Image pieces = record_pieces(writer->out->arena, &writer->image);
    srec_add_all(writer->out, (ByteSpan){0}, &pieces,
                 writer->image.has_entry ? writer->image.entry : 0);
    return true;
}
