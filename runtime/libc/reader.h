/* Reading numbers from text, for both the scanf family and the strto family.
 *
 * A reader looks one character ahead and never goes back. It notes in `accepted` where the longest
 * valid number ended, which is where the strto functions say that they stopped. */
#ifndef LIBC_READER_H
#define LIBC_READER_H

#include <stdarg.h>
#include <stdbool.h>

typedef struct {
    int (*look)(bool takes); /* gives a stream's next character; null for a string */
    const char *text;        /* the string */
    unsigned count;          /* the characters taken */
    unsigned limit;          /* the count at which the field ends */
    unsigned accepted;
} Reader;

enum { READ_FOUND = 1, READ_NEGATIVE = 2, READ_OVERFLOW = 4 };

#define NO_LIMIT 0xFFFFU

/* stdin's `look`. */
int __look_at_input(bool takes);

/* The core of the scanf family. It reads the string if `look` is null. */
int __scan(const char *text, int (*look)(bool takes), const char *format, va_list arguments);

/* Returns the next character, or EOF at the end of the input or of the field. */
int __reader_peek(Reader *);
void __reader_take(Reader *);
/* Takes the next character if it is `wanted`, or the capital of that. */
bool __reader_match(Reader *, int wanted);
/* Takes a digit and returns its value, or returns -1. */
int __reader_digit(Reader *, unsigned base);
/* Takes a sign if there is one, and returns whether it was a minus. */
bool __reader_sign(Reader *);
void __reader_skip_space(Reader *);

/* Starts a reader at the first character of a string that is not white space. */
void __reader_open(Reader *, const char *text);
/* Gives a strto function's caller the end of the number. */
void __reader_close(const Reader *, char **end);

/* Reads an integer of `size` bytes, modulo its range, in a base as strtol takes it. The overflow
 * that it reports is of the magnitude. Returns READ_ flags. */
unsigned __read_integer(Reader *, unsigned base, unsigned char *value, unsigned size);

/* Reads a float, correctly rounded. Returns whether there was one. The compiler requires this when
 * a pointer to a float is a variadic argument. */
bool _scan_float(Reader *, float *value);

#endif
