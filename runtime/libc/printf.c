/* The printf family, but for printf and sprintf in format.s. Each member picks where __format's
 * output goes, and has a row in tools/cc6809/printing.c that says so. */
#include <debug.h>
#include <stdio.h>

#include "libc/console.h"
#include "libc/format.h"
#include "libc/variadic.h"

int vsnprintf(char *to, size_t size, const char *format, va_list arguments)
{
    char spare;
    if (!size) {
        to = &spare;
        size = 1;
    }
    return __format(format, arguments, to, to + (size - 1), NULL);
}

int vsprintf(char *to, const char *format, va_list arguments)
{
    return __format(format, arguments, to, NULL, NULL);
}

int vprintf(const char *format, va_list arguments)
{
    return __format(format, arguments, NULL, NULL, __put_output);
}

WITHOUT_FILES int vfprintf(FILE *stream, const char *format, va_list arguments)
{
    if (stream == stdin)
        return EOF;
    return __format(format, arguments, NULL, NULL, stream == stderr ? __put_error : __put_output);
}

int debug_printf(const char *format, ...)
{
    RETURN_WITH_ARGUMENTS(__format(format, arguments, NULL, NULL, __put_debug));
}

int fprintf(FILE *stream, const char *format, ...)
{
    RETURN_WITH_ARGUMENTS(vfprintf(stream, format, arguments));
}

int snprintf(char *to, size_t size, const char *format, ...)
{
    RETURN_WITH_ARGUMENTS(vsnprintf(to, size, format, arguments));
}
