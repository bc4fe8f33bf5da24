/* The directives that lay down numbers and strings, or leave room. */
#include "binutils/as/read/read.h"
#include "formats/pack.h"
#include "support/date.h"
#include "support/number.h"

typedef enum { STRING_PLAIN, STRING_ZERO_ENDED, STRING_HIGH_BIT_ENDED } StringEnd;

static bool add_bytes(Assembler *as, const void *bytes, size_t size)
{
    return as_add_item(as, (SectionItem){.kind = ITEM_BYTES, .size = (int)size, .bytes = bytes});
}

static bool add_number(Assembler *as, const Expression *operand, int width)
{
    return as_add_item(as, (SectionItem){.kind = ITEM_NUMBER, .size = width, .operand = operand});
}

static bool parse_number(Assembler *as, int width)
{
    const Expression *operand = as_parse_expression(as);
    return operand && as_count_statement(as, 0) && add_number(as, operand, width);
}

static bool parse_numbers(Assembler *as, int width)
{
    do
        if (!parse_number(as, width))
            return false;
    while (as_accept_comma(as));
    return true;
}

/* Words with their low byte first. lwasm finds the high byte by dividing, which rounds a negative
 * word's up. */
static bool parse_swapped_words(Assembler *as, int unused)
{
    (void)unused;
    bool divides = as_has(as, NUMBERS_ARE_CUT);
    do {
        const Expression *word = as_parse_expression(as);
        if (!word || !as_count_statement(as, 0))
            return false;
        AsPlace place = word->place;
        const Expression *high =
            as_combine(as, EXPRESSION_SHIFT_RIGHT, word, as_number(as, 8, place), place);
        if (divides)
            high = as_combine(as, EXPRESSION_DIVIDE, word, as_number(as, 256, place), place);
        const Expression *low =
            as_combine(as, EXPRESSION_AND, word, as_number(as, 0xFF, place), place);
        if (!add_number(as, low, 1) || !add_number(as, high, 1))
            return false;
    } while (as_accept_comma(as));
    return true;
}

static bool parse_leb128(Assembler *as, int is_signed)
{
    Buffer bytes = buffer_new(as->arena);
    do {
        int number;
        if (!as_parse_constant(as, &number))
            return false;
        if (is_signed)
            buffer_add_leb128(&bytes, number, true);
        else
            buffer_add_leb128(&bytes, (uint32_t)number, false);
    } while (as_accept_comma(as));
    return add_bytes(as, bytes.bytes, bytes.size);
}

/* To MACRO-80c, what follows the string of an `fcc` is a list for `fcb`. */
static bool parse_string_and_numbers(Assembler *as)
{
    Buffer text = buffer_new(as->arena);
    return as_parse_string(as, as_obeys(as, PRAGMA_C_ESCAPES), &text) &&
           add_bytes(as, text.bytes, text.size) && (!as_accept_comma(as) || parse_numbers(as, 1));
}

/* Bytes and more strings may follow, as in `fcc "ONE",13,"TWO"`. */
static bool parse_string(Assembler *as, int end)
{
    if (end == STRING_PLAIN && as_obeys(as, PRAGMA_MACRO80C))
        return parse_string_and_numbers(as);
    char delimiter = *as->cursor;
    Buffer text = buffer_new(as->arena);
    do {
        int byte;
        if (*as->cursor == delimiter || *as->cursor == '"') {
            if (!as_parse_string(as, as_obeys(as, PRAGMA_C_ESCAPES), &text))
                return false;
        } else if (as_parse_in_range(as, -128, 255, &byte)) {
            buffer_add_byte(&text, byte);
        } else {
            return false;
        }
    } while (as_accept_comma(as));
    if (end == STRING_ZERO_ENDED)
        buffer_add_byte(&text, 0);
    else if (end == STRING_HIGH_BIT_ENDED && text.size)
        text.bytes[text.size - 1] |= (char)0x80;
    return add_bytes(as, text.bytes, text.size);
}

static bool parse_date_as_text(Assembler *as, int unused)
{
    (void)unused;
    char text[64];
    struct tm now = build_time();
    size_t size = strftime(text, sizeof text, "%a %b %e %H:%M:%S %Y", &now);
    as_skip_rest(as);
    return add_bytes(as, arena_copy(as->arena, text, size), size);
}

/* The year counts from 1900, as in OS-9. */
static bool parse_date_as_bytes(Assembler *as, int unused)
{
    (void)unused;
    struct tm now = build_time();
    const uint8_t fields[] = {now.tm_year, now.tm_mon + 1, now.tm_mday,
                              now.tm_hour, now.tm_min,     now.tm_sec};
    as_skip_rest(as);
    return add_bytes(as, arena_copy(as->arena, fields, sizeof fields), sizeof fields);
}

/* includebin FILE[,START[,LENGTH]], where a negative START counts from the end */
static bool parse_binary_file(Assembler *as, int is_packed)
{
    AsPlace place = as_place(as);
    const Source *file = as_read_file(as, as_parse_path(as, ","), place);
    if (!file)
        return false;
    int start = 0, size = (int)file->size;
    if (as_accept_comma(as) && !as_parse_in_range(as, -size, size, &start))
        return false;
    if (start < 0)
        start += size;
    size -= start;
    if (as_accept_comma(as) && !as_parse_in_range(as, 0, size, &size))
        return false;
    if (!is_packed)
        return add_bytes(as, file->text + start, (size_t)size);
    if (size > PACK_LIMIT)
        return as_error(as, place, "%d bytes are more than the 64K that can be packed", size);
    Buffer packed = pack_bytes(as->arena, file->text + start, (size_t)size);
    return add_bytes(as, packed.bytes, packed.size);
}

/* A count that depends on later lines is left to layout. */
static bool parse_repeated(Assembler *as, ItemKind kind, int unit, const Expression *byte)
{
    const Expression *count = as_parse_expression(as);
    if (!count)
        return false;
    SectionItem item = {.kind = kind, .operand = byte, .count = count, .unit = unit};
    Quantity value = as_evaluate(as, count);
    item.is_elastic = !is_constant(value);
    if (!item.is_elastic && value.number > ADDRESS_SPACE)
        return as_error(as, count->place, "the count %d is more than 64K", value.number);
    if (!item.is_elastic && value.number < 0)
        as_warning(as, count->place, "the count is %d, which is taken as 0", value.number);
    if (!item.is_elastic)
        item.size = larger(value.number, 0) * unit;
    return as_add_item(as, item);
}

static bool parse_reserve(Assembler *as, int unit)
{
    int count;
    if (!as->open_structure)
        return parse_repeated(as, ITEM_RESERVE, unit, NULL);
    return as_parse_in_range(as, 0, ADDRESS_SPACE, &count) && as_add_field(as, count * unit, NULL);
}

/* Where there are no bytes, reserved room starts as zero anyway. */
static ItemKind kind_of_zeros(Assembler *as)
{
    return section_kinds[as_position(as).section->kind].has_bytes ? ITEM_FILL : ITEM_RESERVE;
}

static bool parse_zeros(Assembler *as, int unit)
{
    return parse_repeated(as, kind_of_zeros(as), unit, NULL);
}

/* fill BYTE,COUNT */
static bool parse_fill(Assembler *as, int unused)
{
    (void)unused;
    const Expression *byte = as_parse_expression(as);
    if (!byte || !as_expect(as, ','))
        return false;
    as_skip_blanks(as);
    return parse_repeated(as, ITEM_FILL, 1, byte);
}

/* align BOUNDARY[,BYTE] */
static bool parse_align(Assembler *as, int unused)
{
    (void)unused;
    AsPlace place = as_place(as);
    SectionItem item = {.kind = kind_of_zeros(as)};
    if (!as_parse_in_range(as, 1, ADDRESS_SPACE, &item.unit) ||
        (as_accept_comma(as) && !(item.operand = as_parse_expression(as))))
        return false;
    Section *section = as->section;
    if (section->kind != SECTION_ABSOLUTE) {
        if (item.unit & (item.unit - 1))
            return as_error(as, place, "in a section, the boundary must be a power of two");
        section->alignment = larger(section->alignment, item.unit);
    }
    item.is_elastic = section->run > 0;
    item.size = as_padding(section, section->size, item.unit);
    return as_add_item(as, item);
}

void as_add_data_directives(Assembler *as)
{
    static const Operation operations[] = {
        {"fcb .byte .db", parse_numbers, 1, 0},
        {"fdb .word .dw", parse_numbers, 2, 0},
        {"fqb .quad .4byte", parse_numbers, 4, 0},
        {"fdbs", parse_swapped_words, 0, IS_RARE},
        {".uleb128", parse_leb128, false, IS_OUR_OWN},
        {".sleb128", parse_leb128, true, IS_OUR_OWN},
        {"dts", parse_date_as_text, 0, IS_RARE},
        {"dtb", parse_date_as_bytes, 0, IS_RARE},
        {"fcc .ascii .str", parse_string, STRING_PLAIN, TAKES_STRING},
        {"fcn fcz .asciz .strz", parse_string, STRING_ZERO_ENDED, TAKES_STRING},
        {"fcs .ascis .strs", parse_string, STRING_HIGH_BIT_ENDED, TAKES_STRING},
        {"includebin", parse_binary_file, false, 0},
        {"includepacked", parse_binary_file, true, IS_OUR_OWN},
        {"rmb .blkb .ds .rs", parse_reserve, 1, FITS_STRUCTURE},
        {"rmd rmw", parse_reserve, 2, FITS_STRUCTURE},
        {"rmq", parse_reserve, 4, FITS_STRUCTURE},
        {"zmb bsz fzb", parse_zeros, 1, 0},
        {"zmd", parse_zeros, 2, 0},
        {"zmq", parse_zeros, 4, 0},
        {"fill", parse_fill, 0, 0},
        {"align", parse_align, 0, 0},
    };
    as_add_operations(as, operations, COUNT_OF(operations));
}
