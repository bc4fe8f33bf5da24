/* Messages for the user: place, cause, the line and a caret. Our own faults are assertions. */
#ifndef SUPPORT_DIAGNOSTICS_H
#define SUPPORT_DIAGNOSTICS_H

#include <stdbool.h>
#include <stdio.h>

#include "support/arena.h"

/* A file's name and, if they are at hand, its contents, with a zero byte after them. */
typedef struct {
    const char *name;
    const char *text;
    size_t size;
} Source;

typedef struct SourcePoint SourcePoint;

/* Lines and columns count from 1. What is zero is left out of the message. */
typedef struct {
    const Source *source;
    int line, column;
    const SourcePoint *point; /* of an instruction, with -g: see compiler/ir/points.h */
} Location;

#define NOWHERE ((Location){0})

typedef enum { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR } Severity;

typedef struct {
    const char *command; /* stands where a message has no place */
    FILE *stream;        /* NULL only counts */
    bool colour;
    int errors, warnings;
} Diagnostics;

/* Reports to standard error, in colour if that is a terminal. */
Diagnostics diagnostics_for(const char *command);

void report(Diagnostics *diagnostics, Severity severity, Location where, const char *format,
            va_list arguments) PRINTF_LIKE(4, 0);
/* Returns false, so that a function can fail with `return report_error(...)`. */
bool report_error(Diagnostics *diagnostics, Location where, const char *format, ...)
    PRINTF_LIKE(3, 4);
void report_warning(Diagnostics *diagnostics, Location where, const char *format, ...)
    PRINTF_LIKE(3, 4);
void report_note(Diagnostics *diagnostics, Location where, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* A place in a file whose text is not at hand. The line may be 0. */
Location location_of_file(Arena *arena, const char *name, int line);

/* The start of a line of the source, or NULL if it has no such line. */
const char *source_line(const Source *source, int line);

#endif
