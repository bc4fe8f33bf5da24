/* vfscanf, in a program that has files. */
#include "libc/reader.h"
#include "libc/stream.h"

static FILE *scanned;

const char __file_scanning = 0; /* for stream.c to name */

static int look(bool takes)
{
    if (!is_file(scanned))
        return scanned == stdin && __look_at_stdin ? __look_at_stdin(takes) : EOF;
    return takes ? __get_from_stream(scanned) : __peek_at_file(scanned);
}

int vfscanf(FILE *stream, const char *format, va_list arguments)
{
    scanned = stream;
    return __scan(NULL, look, format, arguments);
}
