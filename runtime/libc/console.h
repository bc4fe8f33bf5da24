/* The standard streams, which are small numbers and not addresses, and the state of stdin.
 *
 * input.c, output.c and their kin serve these alone, with weak definitions. A program that opens a
 * file takes in the stream*.c files too, whose definitions then win. */
#ifndef LIBC_CONSOLE_H
#define LIBC_CONSOLE_H

#include <stdbool.h>
#include <stdio.h>

#include "libc/machine.h"

#define WITHOUT_FILES __attribute__((weak))

/* The library's own mention of it must not count as the program's. stdin.s says why. */
#undef stdin
#define stdin ((FILE *)1)

extern unsigned char __held_input;
extern bool __is_holding_input, __has_input_ended;

static inline int hold_input(int character)
{
    if (__is_holding_input)
        return EOF;
    __has_input_ended = false;
    __is_holding_input = true;
    return __held_input = (unsigned char)character;
}

static inline int put_on_console(int character, FILE *stream)
{
    if (stream == stdout)
        __put_output(character);
    else if (stream == stderr)
        __put_error(character);
    else
        return EOF;
    return (unsigned char)character;
}

#endif
