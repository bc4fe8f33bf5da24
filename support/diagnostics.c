/* Prints messages in gcc's form, which editors know how to follow. */
#include "support/diagnostics.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "support/number.h"

enum { WIDEST_EXCERPT = 160 };

static const struct {
    const char *word, *colour;
} severities[] = {
    [SEVERITY_NOTE] = {"note", "\033[1;36m"},
    [SEVERITY_WARNING] = {"warning", "\033[1;35m"},
    [SEVERITY_ERROR] = {"error", "\033[1;31m"},
};

Diagnostics diagnostics_for(const char *command)
{
    bool colour = isatty(STDERR_FILENO) && !getenv("NO_COLOR");
    return (Diagnostics){.command = command, .stream = stderr, .colour = colour};
}

Location location_of_file(Arena *arena, const char *name, int line)
{
    Source *source = NEW(arena, Source);
    source->name = name;
    return (Location){source, line, .column = 0};
}

const char *source_line(const Source *source, int line)
{
    if (line <= 0 || !source->text)
        return NULL;
    const char *at = source->text;
    for (; line > 1; line--) {
        at = memchr(at, '\n', source->size - (size_t)(at - source->text));
        if (!at)
            return NULL;
        at++;
    }
    return at;
}

static void paint(const Diagnostics *diagnostics, const char *colour)
{
    if (diagnostics->colour)
        fputs(colour, diagnostics->stream);
}

static void show_place(const Diagnostics *diagnostics, Location where)
{
    paint(diagnostics, "\033[1m");
    fprintf(diagnostics->stream, "%s:", where.source ? where.source->name : diagnostics->command);
    if (where.line)
        fprintf(diagnostics->stream, "%d:", where.line);
    if (where.column)
        fprintf(diagnostics->stream, "%d:", where.column);
}

static void show_excerpt(const Diagnostics *diagnostics, const char *line, int column)
{
    assert(column > 0);
    FILE *stream = diagnostics->stream;
    int length = (int)strcspn(line, "\n");
    int caret = smaller(column - 1, length), first = 0;
    if (caret >= WIDEST_EXCERPT)
        first = caret - WIDEST_EXCERPT / 2;

    for (int i = first; i < smaller(length, first + WIDEST_EXCERPT); i++) {
        bool is_control = (unsigned char)line[i] < ' ' && line[i] != '\t';
        fputc(is_control ? '?' : line[i], stream);
    }
    fputc('\n', stream);
    for (int i = first; i < caret; i++)
        if ((line[i] & 0xC0) != 0x80) /* the rest of a UTF-8 character takes no room */
            fputc(line[i] == '\t' ? '\t' : ' ', stream);
    paint(diagnostics, "\033[1;32m");
    fputc('^', stream);
    paint(diagnostics, "\033[0m");
    fputc('\n', stream);
}

void report(Diagnostics *diagnostics, Severity severity, Location where, const char *format,
            va_list arguments)
{
    diagnostics->errors += severity == SEVERITY_ERROR;
    diagnostics->warnings += severity == SEVERITY_WARNING;
    if (!diagnostics->stream)
        return;
    show_place(diagnostics, where);
    paint(diagnostics, severities[severity].colour);
    fprintf(diagnostics->stream, " %s: ", severities[severity].word);
    paint(diagnostics, "\033[0m");
    vfprintf(diagnostics->stream, format, arguments);
    fputc('\n', diagnostics->stream);
    if (!where.source || !where.column)
        return;
    const char *line = source_line(where.source, where.line);
    if (line)
        show_excerpt(diagnostics, line, where.column);
}

#define REPORT_AS(severity)                                  \
    va_list arguments;                                       \
    va_start(arguments, format);                             \
    report(diagnostics, severity, where, format, arguments); \
    va_end(arguments)

bool report_error(Diagnostics *diagnostics, Location where, const char *format, ...)
{
    REPORT_AS(SEVERITY_ERROR);
    return false;
}

void report_warning(Diagnostics *diagnostics, Location where, const char *format, ...)
{
    REPORT_AS(SEVERITY_WARNING);
}

void report_note(Diagnostics *diagnostics, Location where, const char *format, ...)
{
    REPORT_AS(SEVERITY_NOTE);
}
