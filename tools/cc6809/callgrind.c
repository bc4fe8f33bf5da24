/* Reads the part of callgrind's format that emu6809 writes. */
#include "tools/cc6809/callgrind.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdint.h>
#include <stdlib.h>
#include <strings.h>

#include "support/map.h"
#include "support/text.h"

/* An overlay's number is above the 16 bits. */
enum { LAST_ADDRESS = 0xFFFFFF };

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    Callgrind *profile;
    int line_number;
    const char *line, *at;
    Map files; /* by path */
    CountedFile *file;
    const char *routine, *callee;
    Map addresses;
    double summary, total;
    bool has_events;
    bool follows_call; /* the next cost is that of so many calls of the callee */
    uint64_t calls;
} CallgrindReader;

static bool expected(const CallgrindReader *reader, const char *what)
{
    Location where = {reader->profile->source, reader->line_number,
                      .column = (int)(reader->at - reader->line) + 1};
    return report_error(reader->diagnostics, where,
                        "expected %s, as in a profile from 'emu6809 --callgrind'", what);
}

static void skip_blanks(CallgrindReader *reader)
{
    reader->at += strspn(reader->at, " \t");
}

static bool take(CallgrindReader *reader, const char *start)
{
    if (!starts_with(reader->at, start))
        return false;
    reader->at += strlen(start);
    skip_blanks(reader);
    return true;
}

static bool take_number(CallgrindReader *reader, const char *what, uint64_t most, uint64_t *number)
{
    char *end;
    bool is_hexadecimal = strncasecmp(reader->at, "0x", 2) == 0;
    errno = 0;
    *number = strtoull(reader->at, &end, is_hexadecimal ? 16 : 10);
    if (!isdigit((unsigned char)*reader->at) || errno || *number > most || !strchr(" \t", *end))
        return expected(reader, what);
    reader->at = end;
    skip_blanks(reader);
    return true;
}

static bool take_end(const CallgrindReader *reader)
{
    return !*reader->at || expected(reader, "the end of the line");
}

static void add_own_cycles(CallgrindReader *reader, int address, int line, double cycles)
{
    Callgrind *profile = reader->profile;
    reader->total += cycles;
    bool is_waiting = address == 0 && line == 0;
    if (is_waiting)
        return;
    profile->work += cycles;
    profile->address_count += !map_get_bytes(&reader->addresses, &address, sizeof address);
    map_put_bytes(reader->arena, &reader->addresses, &address, sizeof address, profile);
}

static void add_cost(CallgrindReader *reader, int address, int line, double cycles)
{
    CountedInstruction counted = {reader->routine, line, .cycles = cycles};
    if (reader->follows_call) {
        counted.callee = reader->callee;
        counted.calls = (double)reader->calls;
    } else {
        add_own_cycles(reader, address, line, cycles);
    }
    if (line)
        PUSH(reader->arena, &reader->file->instructions, counted);
}

static bool read_cost(CallgrindReader *reader)
{
    uint64_t address, line, cycles;
    if (!reader->file || !reader->routine)
        return expected(reader, "'fl=' and 'fn=' before this line");
    if (!take_number(reader, "an address", LAST_ADDRESS, &address) ||
        !take_number(reader, "the number of a line", INT_MAX, &line) ||
        !take_number(reader, "a number of cycles", UINT64_MAX, &cycles))
        return false;
    if (cycles)
        add_cost(reader, (int)address, (int)line, (double)cycles);
    reader->follows_call = false;
    return take_end(reader);
}

static bool read_file_name(CallgrindReader *reader)
{
    reader->file = map_get(&reader->files, reader->at);
    if (!reader->file) {
        reader->file = NEW(reader->arena, CountedFile);
        reader->file->path = reader->at;
        map_put(reader->arena, &reader->files, reader->at, reader->file);
        PUSH(reader->arena, &reader->profile->files, reader->file);
    }
    return *reader->at || expected(reader, "the name of a file");
}

static bool read_name(const CallgrindReader *reader, const char **name)
{
    *name = reader->at;
    return **name || expected(reader, "the name of a function");
}

static bool read_call(CallgrindReader *reader)
{
    uint64_t ignored;
    if (!reader->callee)
        return expected(reader, "'cfn=' before this line");
    reader->follows_call = true;
    return take_number(reader, "a number of calls", UINT64_MAX, &reader->calls) &&
           take_number(reader, "an address", LAST_ADDRESS, &ignored) &&
           take_number(reader, "the number of a line", INT_MAX, &ignored) && take_end(reader);
}

static bool read_summary(CallgrindReader *reader)
{
    uint64_t cycles;
    if (!take_number(reader, "a number of cycles", UINT64_MAX, &cycles))
        return false;
    reader->summary += (double)cycles;
    return take_end(reader);
}

static bool read_line(CallgrindReader *reader)
{
    skip_blanks(reader);
    if (!*reader->at || take(reader, "#") || take(reader, "version:") || take(reader, "creator:"))
        return true;
    if (take(reader, "positions:"))
        return (take(reader, "instr") && take(reader, "line") && !*reader->at) ||
               expected(reader, "'positions: instr line'");
    if (take(reader, "events:"))
        return (reader->has_events = strcmp(reader->at, "Cycles") == 0) ||
               expected(reader, "'events: Cycles'");
    if (!reader->has_events)
        return expected(reader, "'events: Cycles'");
    if (isdigit((unsigned char)*reader->at))
        return read_cost(reader);
    if (reader->follows_call)
        return expected(reader, "the cycles of the call above");
    if (take(reader, "summary:"))
        return read_summary(reader);
    if (take(reader, "fl=") || take(reader, "fi="))
        return read_file_name(reader);
    if (take(reader, "calls="))
        return read_call(reader);
    if (take(reader, "fn="))
        return read_name(reader, &reader->routine);
    if (take(reader, "cfn="))
        return read_name(reader, &reader->callee);
    return take(reader, "cfi=") ||
           expected(reader, "a file, a function, a call or an instruction's cycles");
}

static const char *without_last_blanks(Arena *arena, const char *text, size_t length)
{
    while (length && isblank((unsigned char)text[length - 1]))
        length--;
    return arena_copy(arena, text, length);
}

static bool read_lines(CallgrindReader *reader, const Source *source)
{
    const char *end = source->text + source->size;
    for (const char *text = source->text; text < end;) {
        size_t length = strcspn(text, "\n");
        reader->line_number++;
        reader->line = reader->at = without_last_blanks(reader->arena, text, length);
        if (text + length < end && !text[length])
            return expected(reader, "text without zero bytes");
        if (!read_line(reader))
            return false;
        text += length + 1;
    }
    return reader->has_events || expected(reader, "'events: Cycles'");
}

Callgrind *callgrind_read(Arena *arena, Diagnostics *diagnostics, const Source *source)
{
    CallgrindReader reader = {arena, diagnostics, .profile = NEW(arena, Callgrind)};
    reader.profile->source = source;
    if (!read_lines(&reader, source))
        return NULL;
    reader.profile->is_cut_short = reader.total < reader.summary;
    return reader.profile;
}
