/* Records may be in either letter case and have blanks around them and blank lines between them. */
#include "formats/records.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

#include "support/file.h"
#include "support/number.h"

typedef struct {
    Diagnostics *diagnostics;
    Location where;
    const char *start, *at, *end;
} RecordLine;

static Location place(const RecordLine *line, const char *at)
{
    return (Location){line->where.source, line->where.line, .column = (int)(at - line->start) + 1};
}

/* Paper tape and block devices pad with zero bytes. */
static bool is_blank(char c)
{
    return c == 0 || isspace((unsigned char)c);
}

static void trim(RecordLine *line)
{
    while (line->at < line->end && is_blank(*line->at))
        line->at++;
    while (line->at < line->end && is_blank(line->end[-1]))
        line->end--;
}

static int digit_value(char digit)
{
    assert(isxdigit((unsigned char)digit));
    if (digit <= '9')
        return digit - '0';
    return toupper((unsigned char)digit) - 'A' + 10;
}

static int byte_at(const char *digits)
{
    return digit_value(digits[0]) << 4 | digit_value(digits[1]);
}

static bool parse_mark(RecordLine *line, const RecordSyntax *syntax, HexRecord *record)
{
    record->where = place(line, line->at);
    if (toupper((unsigned char)*line->at++) != syntax->mark)
        return report_error(line->diagnostics, record->where, "%s must start with '%c'",
                            syntax->description, syntax->mark);
    if (!syntax->has_type_digit)
        return true;
    if (!isdigit((unsigned char)*line->at))
        return report_error(line->diagnostics, place(line, line->at),
                            "expected the digit of the record's type");
    record->type_digit = *line->at++ - '0';
    return true;
}

static bool parse_bytes(const RecordLine *line, const RecordSyntax *syntax, HexRecord *record)
{
    for (const char *digit = line->at; digit < line->end; digit++)
        if (!isxdigit((unsigned char)*digit))
            return report_error(line->diagnostics, place(line, digit),
                                "expected a hexadecimal digit");
    int digits = (int)(line->end - line->at);
    if (digits < 2)
        return report_error(line->diagnostics, place(line, line->end), "the record is cut short");
    record->size = byte_at(line->at) + syntax->uncounted;
    if (syntax->has_bare_end && !byte_at(line->at) && digits == 2 * (record->size - 1))
        record->size--;
    if (digits != 2 * record->size)
        return report_error(line->diagnostics, place(line, line->at),
                            "the record is %s: its count calls for %d digits, and it has %d",
                            digits < 2 * record->size ? "cut short" : "too long", 2 * record->size,
                            digits);
    assert(record->size <= LONGEST_RECORD);
    for (int i = 0; i < record->size; i++)
        record->bytes[i] = (uint8_t)byte_at(line->at + 2 * i);
    return true;
}

static bool verify_checksum(const RecordLine *line, const RecordSyntax *syntax,
                            const HexRecord *record)
{
    unsigned due = (syntax->sum - byte_sum((ByteSpan){record->bytes, record->size - 1})) & 0xFF;
    unsigned found = record->bytes[record->size - 1];
    /* lwasm puts the entry in the end record, and leaves the checksum that it has without one. */
    bool is_lwasms_end = syntax->has_bare_end && !record->bytes[0] && found == 0xFF;
    return record->size < syntax->uncounted || found == due || is_lwasms_end ||
           report_error(line->diagnostics, place(line, line->end - 2),
                        "the checksum is %02X, but the record's bytes give %02X", found, due);
}

bool read_records(ImageReader *reader, ByteSpan file, const RecordSyntax *syntax,
                  bool (*take)(ImageReader *reader, const HexRecord *record, void *state),
                  void *state)
{
    Source raw = {reader->file->name, (const char *)file.bytes, file.size};
    const Source *text = source_as_text(reader->arena, reader->diagnostics, &raw);
    if (!text)
        return false;
    const char *start = text->text, *end_of_text = start + text->size;
    for (int number = 1; start < end_of_text; number++) {
        const char *end = memchr(start, '\n', (size_t)(end_of_text - start));
        if (!end)
            end = end_of_text;
        RecordLine line = {reader->diagnostics, {text, number, .column = 0}, start, start, end};
        start = line.end + 1;
        trim(&line);
        if (line.at == line.end)
            continue;
        HexRecord record = {0};
        if (!parse_mark(&line, syntax, &record) || !parse_bytes(&line, syntax, &record) ||
            !verify_checksum(&line, syntax, &record) || !take(reader, &record, state))
            return false;
    }
    return true;
}

static void write_digits(Buffer *out, ByteSpan data)
{
    for (size_t i = 0; i < data.size; i++)
        buffer_printf(out, "%02X", data.bytes[i]);
}

void write_record(Buffer *out, const RecordSyntax *syntax, const char *start, ByteSpan head,
                  ByteSpan data)
{
    buffer_add_string(out, start);
    write_digits(out, head);
    write_digits(out, data);
    buffer_printf(out, "%02X\n", (syntax->sum - byte_sum(head) - byte_sum(data)) & 0xFF);
}

Image record_pieces(Arena *arena, const Image *image)
{
    Image pieces = {0};
    EACH(i, &image->segments) {
        const Segment *whole = &image->segments.items[i];
        for (unsigned done = 0; done < whole->size; done += DATA_PER_RECORD) {
            size_t size = smaller_size(whole->size - done, DATA_PER_RECORD);
            image_add(arena, &pieces, whole->address + done, whole->bytes + done, size);
        }
    }
    return pieces;
}
