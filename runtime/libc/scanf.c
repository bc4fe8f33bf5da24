/* The scanf family. Floats are read only if the program passes a pointer to one to a variadic
 * function, or uses strtod, since nothing else links _scan_float. */
#include <stdio.h>

#include "libc/ascii.h"
#include "libc/console.h"
#include "libc/reader.h"
#include "libc/variadic.h"

/* NOLINTNEXTLINE(readability-redundant-declaration): only this file's reference is weak. */
bool _scan_float(Reader *, float *) __attribute__((weak));

typedef struct {
    Reader reader;
    const char *format; /* past the part that is done */
    unsigned size;      /* of the integer that the length modifier asks for */
    void *target;       /* null if the result is not wanted */
} Scan;

/* Returns the end of the set that starts after a %[, at its closing bracket. */
static const char *end_of_set(const char *set)
{
    set += *set == '^';
    set += *set == ']';
    while (*set && *set != ']')
        set++;
    return set;
}

static bool is_in_set(const char *set, int character)
{
    const unsigned char *next = (const unsigned char *)set;
    const unsigned char *end = (const unsigned char *)end_of_set(set);
    bool is_inverted = *set == '^';
    for (next += is_inverted; next < end; next++) {
        int first = *next;
        if (next[1] == '-' && end - next > 2)
            next += 2;
        if (character >= first && character <= *next)
            return !is_inverted;
    }
    return is_inverted;
}

/* Does %c, %s or %[. */
static bool scan_characters(Scan *scan, char conversion)
{
    Reader *reader = &scan->reader;
    char *to = scan->target;
    unsigned start = reader->count;
    int character;
    while ((character = __reader_peek(reader)) != EOF) {
        if (conversion == 's' ? is_space(character)
                              : conversion == '[' && !is_in_set(scan->format, character))
            break;
        __reader_take(reader);
        if (to)
            *to++ = (char)character;
    }
    if (reader->count == start)
        return false;
    if (conversion == '[') {
        scan->format = end_of_set(scan->format);
        scan->format += *scan->format != 0;
    }
    if (to && conversion != 'c')
        *to = 0;
    return true;
}

/* Stores the last bytes of an eight-byte integer. */
static void store(const Scan *scan, const unsigned char *value)
{
    unsigned char *to = scan->target;
    for (unsigned index = 8 - scan->size; to && index < 8; index++)
        *to++ = value[index];
}

static bool scan_integer(Scan *scan, unsigned base)
{
    unsigned char value[8];
    if (!(__read_integer(&scan->reader, base, value + 8 - scan->size, scan->size) & READ_FOUND))
        return false;
    store(scan, value);
    return true;
}

static bool skip_digits(Reader *reader)
{
    unsigned start = reader->count;
    while (__reader_digit(reader, 10) >= 0)
        continue;
    return reader->count != start;
}

/* Passes over a decimal float, for a program that has %*f and no other use for floats. */
static bool skip_float(Reader *reader)
{
    __reader_sign(reader);
    bool has_digits = skip_digits(reader);
    if (__reader_match(reader, '.'))
        has_digits |= skip_digits(reader);
    if (has_digits && __reader_match(reader, 'e')) {
        __reader_sign(reader);
        skip_digits(reader);
    }
    return has_digits;
}

static bool scan_field(Scan *scan, char conversion)
{
    float unwanted;
    switch (to_lower(conversion)) {
    case 'c':
    case 's':
    case '[':
        return scan_characters(scan, conversion);
    case 'd':
    case 'u':
        return scan_integer(scan, 10);
    case 'i':
        return scan_integer(scan, 0);
    case 'o':
        return scan_integer(scan, 8);
    case 'p':
    case 'x':
        return scan_integer(scan, 16);
    case 'a':
    case 'e':
    case 'f':
    case 'g':
        if (!_scan_float)
            return !scan->target && skip_float(&scan->reader);
        return _scan_float(&scan->reader, scan->target ? scan->target : &unwanted);
    default:
        return false;
    }
}

static unsigned read_width(Scan *scan)
{
    unsigned width = 0;
    while (is_digit(*scan->format))
        width = width * 10 + (unsigned)(*scan->format++ - '0');
    return width;
}

/* Reads the length modifier and returns the conversion after it. */
static char read_conversion(Scan *scan)
{
    unsigned twice = 2 * sizeof(int);
    for (;;) {
        char letter = *scan->format++;
        if (letter == 'h')
            twice--; /* one leaves a word, and two a byte */
        else if (letter == 'l')
            twice *= 2;
        else if (letter == 'j')
            twice *= 4;
        else if (letter != 'z' && letter != 't' && letter != 'L') {
            scan->size = twice > 16 ? 8 : (twice + 1) / 2;
            return letter;
        }
    }
}

static bool match_literal(Reader *reader, char wanted)
{
    if (__reader_peek(reader) != (unsigned char)wanted)
        return false;
    __reader_take(reader);
    return true;
}

/* Does the conversion after a %, and counts it if it assigns. Returns whether to go on. */
static bool convert(Scan *scan, va_list *arguments, int *assigned)
{
    Reader *reader = &scan->reader;
    bool is_wanted = *scan->format != '*';
    scan->format += !is_wanted;
    unsigned width = read_width(scan);
    char conversion = read_conversion(scan);
    if (conversion != 'c' && conversion != '[' && conversion != 'n')
        __reader_skip_space(reader);
    if (conversion == '%')
        return match_literal(reader, '%');
    scan->target = is_wanted ? va_arg(*arguments, void *) : NULL;
    if (conversion == 'n') {
        store(scan, (const unsigned char *)(const unsigned[]){0, 0, 0, reader->count});
        return true;
    }
    unsigned start = reader->count;
    if (width || conversion == 'c')
        reader->limit = start + (width ? width : 1);
    bool is_matched = scan_field(scan, conversion);
    reader->limit = NO_LIMIT;
    if (*assigned == EOF && reader->count != start)
        *assigned = 0;
    *assigned += is_matched && is_wanted;
    return is_matched;
}

int __scan(const char *text, int (*look)(bool), const char *format, va_list arguments)
{
    Scan scan = {.reader = {.look = look, .text = text, .limit = NO_LIMIT}, .format = format};
    int assigned = EOF; /* until a conversion has taken some input */
    char next;
    while ((next = *scan.format++) != 0) {
        if (is_space(next))
            __reader_skip_space(&scan.reader);
        else if (next == '%' ? !convert(&scan, &arguments, &assigned)
                             : !match_literal(&scan.reader, next))
            break;
    }
    return assigned == EOF && (!next || __reader_peek(&scan.reader) != EOF) ? 0 : assigned;
}

int vsscanf(const char *text, const char *format, va_list arguments)
{
    return __scan(text, NULL, format, arguments);
}

int vscanf(const char *format, va_list arguments)
{
    return __scan(NULL, __look_at_input, format, arguments);
}

WITHOUT_FILES int vfscanf(FILE *stream, const char *format, va_list arguments)
{
    return stream == stdin ? vscanf(format, arguments) : EOF;
}

int sscanf(const char *text, const char *format, ...)
{
    RETURN_WITH_ARGUMENTS(vsscanf(text, format, arguments));
}

int scanf(const char *format, ...)
{
    RETURN_WITH_ARGUMENTS(vscanf(format, arguments));
}

int fscanf(FILE *stream, const char *format, ...)
{
    RETURN_WITH_ARGUMENTS(vfscanf(stream, format, arguments));
}
