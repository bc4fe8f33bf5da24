/* Reads values from memory, and writes them as gdb would. */
#include "emu6809/debug/values.h"

#include <assert.h>
#include <ctype.h>
#include <inttypes.h>

#include "support/number.h"

enum { MOST_ELEMENTS = 200, MOST_TEXT = 4000 };

DataType *data_type_new(Arena *arena, DataKind kind, int size, bool is_signed)
{
    DataType *type = NEW(arena, DataType);
    *type = (DataType){.kind = kind, .size = size, .is_signed = is_signed};
    return type;
}

const DataType *data_pointer_type(Arena *arena, const DataType *target)
{
    DataType *type = data_type_new(arena, DATA_POINTER, 2, false);
    type->target = target;
    return type;
}

int data_element_count(const DataType *array)
{
    assert(array->kind == DATA_ARRAY);
    return array->target->size ? array->size / array->target->size : 0;
}

Datum datum_member(Datum record, const DataMember *member)
{
    record.type = member->type;
    record.address += member->value / 8;
    record.first_bit = member->value % 8;
    record.bits = member->bits;
    return record;
}

GuestAddress datum_locate(const FrameView *view, Datum datum, uint16_t address)
{
    if (datum.overlay && range_holds(datum.overlay->addresses, address))
        return address_in(datum.overlay, address);
    return frame_locate(view->monitor, view->frame, address);
}

static uint8_t byte_at(const FrameView *view, Datum datum, uint16_t address)
{
    if (datum.held)
        return address < datum.held->size ? datum.held->bytes[address] : 0;
    return monitor_peek(view->monitor, datum_locate(view, datum, address));
}

static void write_address(const FrameView *view, Buffer *out, Datum datum)
{
    program_add_address(view->monitor->program, out,
                        datum_locate(view, datum, datum_number(view, datum)));
}

int datum_bits(Datum datum)
{
    return datum.bits ? datum.bits : 8 * datum.type->size;
}

/* The bits that make its number, even if the DWARF is damaged. */
static int width(Datum datum)
{
    return clamp(datum_bits(datum), 1, 64);
}

bool datum_is_lost(const FrameView *view, Datum datum)
{
    int end = datum.address + (datum.first_bit + datum_bits(datum) + 7) / 8;
    for (int offset = datum.address; datum.held && offset < end; offset++)
        if (offset >= datum.held->size || !datum.held->is_known[offset])
            return true;
    return datum.may_be_stale &&
           monitor_is_stale(view->monitor, (AddressRange){datum.address, end});
}

int64_t datum_number(const FrameView *view, Datum datum)
{
    if (!datum.in_memory && !datum.held)
        return datum.number;
    if (datum.type->kind == DATA_ARRAY || datum.type->kind == DATA_OPAQUE)
        return datum.address;
    uint64_t value = 0, sign = (uint64_t)1 << (width(datum) - 1);
    for (int bit = datum.first_bit; bit < datum.first_bit + width(datum); bit++)
        value = value << 1 | (byte_at(view, datum, datum.address + bit / 8) >> (7 - bit % 8) & 1);
    if (datum.type->is_signed)
        value = (value ^ sign) - sign;
    return (int64_t)value;
}

double datum_real(const FrameView *view, Datum datum)
{
    int64_t number = datum_number(view, datum);
    union {
        uint32_t bits;
        float value;
    } single = {number};
    if (datum.type->kind == DATA_FLOAT)
        return single.value;
    return (double)number;
}

static void write_character(Buffer *out, uint8_t character, int quote)
{
    if (character == '\n')
        buffer_add_string(out, "\\n");
    else if (character == quote || character == '\\')
        buffer_printf(out, "\\%c", character);
    else if (isprint(character))
        buffer_add_byte(out, character);
    else
        buffer_printf(out, "\\%03o", character);
}

static void write_string(const FrameView *view, Buffer *out, Datum text, int most)
{
    uint16_t address = datum_number(view, text);
    if (text.type->kind == DATA_POINTER)
        text.held = NULL;
    int length = 0;
    while (length < most && byte_at(view, text, address + length))
        length++;
    if (text.type->kind == DATA_POINTER &&
        monitor_is_stale(view->monitor, (AddressRange){address, address + length + 1})) {
        buffer_add_string(out, OPTIMIZED_OUT);
        return;
    }
    buffer_add_byte(out, '"');
    for (int index = 0; index < length; index++)
        write_character(out, byte_at(view, text, address++), '"');
    buffer_add_byte(out, '"');
}

static bool write_formatted(Buffer *out, Datum datum, int64_t number, char format)
{
    uint64_t bits = (uint64_t)number << (64 - width(datum)) >> (64 - width(datum));
    switch (format) {
    case 'x':
        buffer_printf(out, "0x%" PRIx64, bits);
        return true;
    case 'd':
        buffer_printf(out, "%" PRId64, number);
        return true;
    case 'u':
        buffer_printf(out, "%" PRIu64, bits);
        return true;
    case 'o':
        buffer_printf(out, "%#" PRIo64, bits);
        return true;
    case 't':
        for (int bit = width(datum) - 1; bit >= 0; bit--)
            buffer_add_byte(out, '0' + (bits >> bit & 1));
        return true;
    case 'c':
        buffer_printf(out, "%" PRId64 " '", number);
        write_character(out, number, '\'');
        buffer_add_byte(out, '\'');
        return true;
    default:
        return false;
    }
}

static const char *constant_name(const DataType *type, int64_t number)
{
    EACH(index, &type->members)
        if ((uint16_t)type->members.items[index].value == (uint16_t)number)
            return type->members.items[index].name;
    return NULL;
}

static void write_scalar(const FrameView *view, Buffer *out, Datum datum)
{
    const DataType *type = datum.type;
    int64_t number = datum_number(view, datum);
    if (type->kind == DATA_FLOAT) {
        buffer_printf(out, "%.9g", datum_real(view, datum));
    } else if (type->kind == DATA_BOOLEAN && (number == 0 || number == 1)) {
        buffer_add_string(out, number ? "true" : "false");
    } else if (type->kind == DATA_ENUM && constant_name(type, number)) {
        buffer_add_string(out, constant_name(type, number));
    } else if (type->kind == DATA_POINTER || type->kind == DATA_OPAQUE) {
        write_address(view, out, datum);
        if (number && type->kind == DATA_POINTER && type->target->kind == DATA_CHARACTER) {
            buffer_add_byte(out, ' ');
            write_string(view, out, datum, MOST_ELEMENTS);
        }
    } else if (type->kind == DATA_CHARACTER && !datum.bits) {
        write_formatted(out, datum, number, 'c');
    } else {
        write_formatted(out, datum, number, type->is_signed ? 'd' : 'u');
    }
}

/* Whether an array of characters holds printable text up to a zero or its end. */
static bool holds_text(const FrameView *view, Datum array)
{
    for (int index = 0; index < array.type->size; index++) {
        uint8_t character = byte_at(view, array, array.address + index);
        if (!isprint(character) && character != '\n')
            return !character && index;
    }
    return true;
}

static void separate(Buffer *out, int index)
{
    if (index)
        buffer_add_string(out, ", ");
}

static void close_list(Buffer *out, bool is_cut_short)
{
    buffer_add_string(out, is_cut_short ? "...}" : "}");
}

static void write_array(const FrameView *view, Buffer *out, Datum array, char format)
{
    Datum element = array;
    element.type = array.type->target;
    if (element.type->kind == DATA_CHARACTER && !format && !datum_is_lost(view, array) &&
        holds_text(view, array)) {
        write_string(view, out, array, array.type->size);
        return;
    }
    if (element.type->kind == DATA_CHARACTER && !format)
        format = 'd';
    int count = data_element_count(array.type), index = 0;
    buffer_add_byte(out, '{');
    for (; index < count && index < MOST_ELEMENTS && out->size < MOST_TEXT; index++) {
        separate(out, index);
        datum_write(view, out, element, format);
        element.address += element.type->size;
    }
    close_list(out, index < count);
}

static void write_record(const FrameView *view, Buffer *out, Datum record, char format)
{
    buffer_add_byte(out, '{');
    int index = 0;
    for (; index < record.type->members.count && out->size < MOST_TEXT; index++) {
        const DataMember *member = &record.type->members.items[index];
        separate(out, index);
        if (member->name)
            buffer_printf(out, "%s = ", member->name);
        if (member->type)
            datum_write(view, out, datum_member(record, member), format);
    }
    close_list(out, index < record.type->members.count);
}

void datum_write(const FrameView *view, Buffer *out, Datum datum, char format)
{
    if (datum.type->kind == DATA_ARRAY)
        write_array(view, out, datum, format);
    else if (datum.type->kind == DATA_RECORD)
        write_record(view, out, datum, format);
    else if (datum_is_lost(view, datum))
        buffer_add_string(out, OPTIMIZED_OUT);
    else if (format == 'a')
        write_address(view, out, datum);
    else if (!write_formatted(out, datum, datum_number(view, datum), format))
        write_scalar(view, out, datum);
}
