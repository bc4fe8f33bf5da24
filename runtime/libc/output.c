/* Unformatted output. Nothing is buffered, and a write to stdout or stderr cannot fail. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "libc/console.h"

int putchar(int character)
{
    __put_output(character);
    return (unsigned char)character;
}

int puts(const char *text)
{
    while (*text)
        __put_output(*text++);
    __put_output('\n');
    return 0;
}

WITHOUT_FILES int fputc(int character, FILE *stream)
{
    return put_on_console(character, stream);
}

WITHOUT_FILES int putc(int character, FILE *stream)
{
    return put_on_console(character, stream);
}

WITHOUT_FILES int fputs(const char *text, FILE *stream)
{
    while (*text)
        if (put_on_console(*text++, stream) == EOF)
            return EOF;
    return 0;
}

WITHOUT_FILES size_t fwrite(const void *items, size_t size, size_t count, FILE *stream)
{
    const char *next = items;
    for (size_t left = size * count; left; left--)
        if (put_on_console(*next++, stream) == EOF)
            return 0;
    return size ? count : 0;
}

static void complain(const char *text)
{
    while (*text)
        __put_error(*text++);
}

void perror(const char *subject)
{
    if (subject && *subject) {
        complain(subject);
        complain(": ");
    }
    complain(strerror(errno));
    __put_error('\n');
}

_Noreturn void __assert_failed(const char *place_and_condition)
{
    complain("assertion failed: ");
    complain(place_and_condition);
    __put_error('\n');
    abort();
}

WITHOUT_FILES int fflush(FILE *stream)
{
    (void)stream;
    return 0;
}

WITHOUT_FILES int ferror(FILE *stream)
{
    (void)stream;
    return 0;
}

void setbuf(FILE *stream, char *buffer)
{
    (void)stream, (void)buffer;
}

int setvbuf(FILE *stream, char *buffer, int mode, size_t size)
{
    (void)stream, (void)buffer, (void)size;
    return mode < _IOFBF || mode > _IONBF;
}
