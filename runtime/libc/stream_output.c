/* Output to any stream, in a program that has files. */
#include "libc/format.h"
#include "libc/stream.h"

static FILE *printed;

const char __file_output = 0; /* for stream.c to name */

static int put(int character, FILE *stream)
{
    if (!is_file(stream))
        return put_on_console(character, stream);
    Error error = EBADF;
    if (stream->mode & MODE_WRITES)
        error = __put_in_file(stream, (unsigned char)character);
    if (error)
        return __stream_outcome(stream, error);
    return (unsigned char)character;
}

int fputc(int character, FILE *stream)
{
    return put(character, stream);
}

int putc(int character, FILE *stream)
{
    return put(character, stream);
}

int fputs(const char *text, FILE *stream)
{
    while (*text)
        if (put(*text++, stream) == EOF)
            return EOF;
    return 0;
}

size_t fwrite(const void *items, size_t size, size_t count, FILE *stream)
{
    const unsigned char *next = items, *end = next + size * count;
    while (next != end && put(*next, stream) != EOF) {
        next++;
        if (is_file(stream))
            next += __fill_room(stream, next, (size_t)(end - next));
    }
    return __whole_items((size_t)(next - (const unsigned char *)items), size);
}

/* A failure ends the printing. */
static void print(int character)
{
    if (put(character, printed) == EOF)
        printed = NULL;
}

int vfprintf(FILE *stream, const char *format, va_list arguments)
{
    printed = stream;
    int count = __format(format, arguments, NULL, NULL, print);
    return printed ? count : EOF;
}
