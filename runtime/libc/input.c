/* Unformatted input from stdin, with one character of push-back. */
#include <stdbool.h>
#include <stdio.h>

#include "libc/console.h"
#include "libc/reader.h"

unsigned char __held_input;
bool __is_holding_input, __has_input_ended;

int __look_at_input(bool takes)
{
    if (!__is_holding_input) {
        int character = __has_input_ended ? EOF : __get_input();
        if (character == EOF) {
            __has_input_ended = true;
            return EOF;
        }
        __held_input = (unsigned char)character;
    }
    __is_holding_input = !takes;
    return __held_input;
}

static int get(FILE *stream)
{
    return stream == stdin ? __look_at_input(true) : EOF;
}

int getchar(void)
{
    return __look_at_input(true);
}

WITHOUT_FILES int fgetc(FILE *stream)
{
    return get(stream);
}

WITHOUT_FILES int getc(FILE *stream)
{
    return get(stream);
}

WITHOUT_FILES int ungetc(int character, FILE *stream)
{
    if (character == EOF || stream != stdin)
        return EOF;
    return hold_input(character);
}

WITHOUT_FILES char *fgets(char *line, int size, FILE *stream)
{
    char *next = line;
    if (size <= 0)
        return NULL;
    while (--size) {
        int character = get(stream);
        if (character == EOF) {
            if (next == line)
                return NULL;
            break;
        }
        if ((*next++ = (char)character) == '\n')
            break;
    }
    *next = 0;
    return line;
}

/* C11 dropped this, but old programs use it. */
char *gets(char *line)
{
    char *next = line;
    int character;
    while ((character = __look_at_input(true)) != EOF && character != '\n')
        *next++ = (char)character;
    if (character == EOF && next == line)
        return NULL;
    *next = 0;
    return line;
}

WITHOUT_FILES size_t fread(void *items, size_t size, size_t count, FILE *stream)
{
    char *next = items;
    size_t done = 0;
    for (; size && done < count; done++) {
        for (size_t left = size; left; left--) {
            int character = get(stream);
            if (character == EOF)
                return done;
            *next++ = (char)character;
        }
    }
    return done;
}

WITHOUT_FILES int feof(FILE *stream)
{
    return stream == stdin && __has_input_ended;
}

WITHOUT_FILES void clearerr(FILE *stream)
{
    if (stream == stdin)
        __has_input_ended = false;
}
