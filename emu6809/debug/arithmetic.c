/* C's operators and conversions, on values of the 6809's types. */
#include "emu6809/debug/arithmetic.h"

#include <assert.h>
#include <string.h>

#include "emu6809/cpu/operands.h"
#include "support/number.h"

Datum fail(DatumParser *parser, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!parser->problem)
        parser->problem = arena_vprintf(parser->view->arena, format, arguments);
    va_end(arguments);
    parser->text = "";
    return integer(parser, 0);
}

/* Its type is the first of int, long and long long that holds it. */
Datum integer(DatumParser *parser, int64_t number)
{
    int size = 8;
    if (number == (int16_t)number)
        size = 2;
    else if (number == (int32_t)number)
        size = 4;
    return (Datum){data_type_new(parser->view->arena, DATA_INTEGER, size, true), .number = number};
}

Datum real(DatumParser *parser, double number)
{
    union {
        float value;
        uint32_t bits;
    } single = {(float)number};
    DataType *type = data_type_new(parser->view->arena, DATA_FLOAT, sizeof single, true);
    type->name = "float";
    return (Datum){type, .number = single.bits};
}

Datum pointer_to(DatumParser *parser, Datum target)
{
    return (Datum){data_pointer_type(parser->view->arena, target.type), .is_local = target.is_local,
                   .number = target.address, .overlay = target.overlay};
}

bool points(Datum datum)
{
    return datum.type->kind == DATA_POINTER || datum.type->kind == DATA_ARRAY;
}

Datum unless_lost(DatumParser *parser, Datum datum)
{
    bool is_scalar = datum.type->kind != DATA_ARRAY && datum.type->kind != DATA_RECORD;
    if (is_scalar && datum_is_lost(parser->view, datum))
        return fail(parser, "That has been optimized out here.");
    return datum;
}

static int64_t number_of(DatumParser *parser, Datum datum)
{
    datum = unless_lost(parser, datum);
    if (datum.held && datum.type->kind == DATA_ARRAY)
        datum = fail(parser, "That has no address.");
    if (datum.type->kind == DATA_RECORD || datum.type->kind == DATA_FLOAT)
        datum = fail(parser, "That needs an integer or a pointer.");
    return datum_number(parser->view, datum);
}

static double real_of(DatumParser *parser, Datum datum)
{
    if (datum.type->kind == DATA_FLOAT)
        return datum_real(parser->view, unless_lost(parser, datum));
    return (double)number_of(parser, datum);
}

Datum dereference(DatumParser *parser, Datum pointer)
{
    const DataType *type = points(pointer) ? pointer.type->target : integer(parser, 0).type;
    bool is_variable_pointer =
        (pointer.in_memory || pointer.held) && pointer.type->kind == DATA_POINTER;
    return (Datum){type,
                   .in_memory = true,
                   .is_local = pointer.is_local && !is_variable_pointer,
                   .address = number_of(parser, pointer),
                   .overlay = pointer.overlay,
                   .may_be_stale = true};
}

Datum element_of(DatumParser *parser, Datum array, Datum index)
{
    if (!array.held || array.type->kind != DATA_ARRAY)
        return dereference(parser, apply(parser, "+", array, index));
    array.address += number_of(parser, index) * array.type->target->size;
    array.type = array.type->target;
    return array;
}

Datum convert(DatumParser *parser, const DataType *type, Datum datum)
{
    if (type->kind == DATA_FLOAT)
        return real(parser, real_of(parser, datum));
    if (type->kind == DATA_RECORD || type->kind == DATA_ARRAY || type->size < 1 || type->size > 8)
        return fail(parser, "Only a number or a pointer can be made of that.");
    double value = real_of(parser, datum);
    if (type->kind == DATA_BOOLEAN)
        datum = integer(parser, value != 0);
    else if (datum.type->kind == DATA_FLOAT)
        datum = integer(parser, value > -0x1p63 && value < 0x1p63 ? (int64_t)value : 0);
    int spare = 64 - 8 * type->size;
    uint64_t bits = (uint64_t)number_of(parser, datum) << spare;
    if (type->is_signed)
        return (Datum){type, .number = (int64_t)bits >> spare};
    return (Datum){type, .number = (int64_t)(bits >> spare), .overlay = datum.overlay};
}

/* ||, &&, << and >>. */
static int64_t calculate_doubled(char sign, int64_t left, int64_t right)
{
    switch (sign) {
    case '|':
        return left || right;
    case '&':
        return left && right;
    case '<':
        return (int64_t)((uint64_t)left << (right & 63));
    default:
        assert(sign == '>');
        return left >> (right & 63);
    }
}

/* What overflows wraps round. Only a division by -1 could do so, and is done as a negation. */
static int64_t calculate(const char *spelling, int64_t left, int64_t right)
{
    bool or_equal = spelling[1] == '=';
    if (spelling[1] && !or_equal)
        return calculate_doubled(spelling[0], left, right);
    switch (spelling[0]) {
    case '|':
        return left | right;
    case '&':
        return left & right;
    case '^':
        return left ^ right;
    case '=':
        return left == right;
    case '!':
        return left != right;
    case '<':
        return left < right || (or_equal && left == right);
    case '>':
        return left > right || (or_equal && left == right);
    case '+':
        return (int64_t)((uint64_t)left + right);
    case '-':
        return (int64_t)((uint64_t)left - right);
    case '*':
        return (int64_t)((uint64_t)left * right);
    case '/':
        return right == -1 ? calculate("-", 0, left) : left / right;
    default:
        assert(spelling[0] == '%');
        return right == -1 ? 0 : left % right;
    }
}

static Datum calculate_real(DatumParser *parser, const char *spelling, double left, double right)
{
    switch (spelling[0]) {
    case '+':
        return real(parser, left + right);
    case '-':
        return real(parser, left - right);
    case '*':
        return real(parser, left * right);
    case '/':
        return real(parser, left / right);
    default:
        if (!strchr("=!<>", *spelling) || !strcmp(spelling, "<<") || !strcmp(spelling, ">>"))
            return fail(parser, "That needs an integer or a pointer.");
        return integer(parser, calculate(spelling, (left > right) - (left < right), 0));
    }
}

/* gdb's FIRST@COUNT. */
static Datum array_from(DatumParser *parser, Datum first, int64_t count)
{
    if (!first.in_memory || first.bits || !first.type->size || count < 1 ||
        count > (ADDRESS_COUNT - first.address) / first.type->size)
        return fail(parser, "'@' takes a value in memory, and a count that stays in memory.");
    DataType *type =
        data_type_new(parser->view->arena, DATA_ARRAY, (int)count * first.type->size, false);
    type->target = first.type;
    first.type = type;
    return first;
}

Datum apply(DatumParser *parser, const char *spelling, Datum left, Datum right)
{
    if (*spelling == '@')
        return array_from(parser, left, number_of(parser, right));
    if (left.type->kind == DATA_FLOAT || right.type->kind == DATA_FLOAT)
        return calculate_real(parser, spelling, real_of(parser, left), real_of(parser, right));
    int64_t one = number_of(parser, left), other = number_of(parser, right);
    if (!other && strchr("/%", *spelling))
        return fail(parser, "Division by zero.");
    if (*spelling == '+' && points(right) && !points(left))
        return apply(parser, spelling, right, left);
    if (!points(left) || !strchr("+-", *spelling)) {
        Datum result = integer(parser, calculate(spelling, one, other));
        result.overlay = left.type->kind == DATA_OPAQUE ? left.overlay : NULL; /* as in main+3 */
        return result;
    }
    int stride = greater(left.type->target->size, 1);
    if (points(right))
        return integer(parser, (one - other) / stride);
    Datum target = dereference(parser, left);
    target.address = calculate(spelling, one, (int16_t)other * stride);
    return pointer_to(parser, target);
}

static void store(DatumParser *parser, Datum place, uint64_t value)
{
    Board *board = parser->view->monitor->board;
    int end = place.first_bit + datum_bits(place);
    for (int bit = end - 1; bit >= place.first_bit; bit--, value >>= 1) {
        uint16_t address = place.address + bit / 8;
        uint8_t *byte = board_ram_at(board, address);
        int shift = 7 - bit % 8;
        if (!monitor_is_present(parser->view->monitor,
                                datum_locate(parser->view, place, address))) {
            fail(parser, "That is in an overlay which is not present.");
            return;
        }
        if (!byte) {
            fail(parser, "$%04X is not RAM.", address);
            return;
        }
        *byte = (*byte & ~(1 << shift)) | (value & 1) << shift;
        board->cpu.on_execute[address] &= ~TRAP_FRESH;
    }
}

Datum assign(DatumParser *parser, Datum place, Datum value)
{
    if (place.held)
        return fail(parser, "Optimized code does not keep that in memory, so it cannot be set.");
    place = unless_lost(parser, place);
    if (!place.in_memory && !place.in_register)
        return fail(parser, "Only a variable, other memory or a register can be set.");
    const Warden *warden = &parser->view->monitor->warden;
    value = convert(parser, place.type, value);
    if (!parser->problem && warden->allow_change)
        parser->problem = warden->allow_change(warden->context);
    if (parser->problem)
        return value;
    if (place.in_register) {
        uint16_t word = place.address < NUMBER_A ? value.number : (value.number & 0xFF) * 0x0101;
        set_numbered_register(&parser->view->monitor->board->cpu, place.address, word);
        return value;
    }
    store(parser, place, value.number);
    return place;
}
