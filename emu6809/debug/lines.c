/* Which source line each byte of code comes from, by libdw. */
#include <dwarf.h>
#include <string.h>
#include <strings.h>

#include "emu6809/debug/entries.h"
#include "support/file.h"
#include "support/text.h"

/* A file inside the unit's directory is named from there. */
static const char *short_name(const char *directory, const char *name)
{
    if (directory && *directory && starts_with(name, directory) && name[strlen(directory)] == '/')
        return name + strlen(directory) + 1;
    return name;
}

static GuestFile *file_named(LineTableReader *reader, const char *name)
{
    Arena *arena = reader->program->arena;
    const char *path = name, *extension = path_extension(name);
    if (reader->directory && name[0] != '/')
        path = arena_printf(arena, "%s/%s", reader->directory, name);
    GuestFile *file = map_get(&reader->files, path);
    if (file)
        return file;
    file = NEW(arena, GuestFile);
    file->source.name = short_name(reader->directory, name);
    file->path = path;
    file->is_assembly = strcasecmp(extension, ".c") != 0 && strcasecmp(extension, ".h") != 0;
    map_put(arena, &reader->files, path, file);
    return file;
}

static GuestLine *line_in(LineTableReader *reader, GuestFile *file, int number)
{
    GuestProgram *program = reader->program;
    uintptr_t key[] = {(uintptr_t)file, number};
    GuestLine *line = map_get_bytes(&reader->lines, key, sizeof key);
    if (!line) {
        line = NEW(program->arena, GuestLine);
        *line = (GuestLine){file, number, program->lines.count};
        map_put_bytes(program->arena, &reader->lines, key, sizeof key, line);
        PUSH(program->arena, &program->lines, line);
    }
    return line;
}

const GuestLine *line_named(LineTableReader *reader, const char *file, int number)
{
    return line_in(reader, file_named(reader, file), number);
}

static void read_row(LineTableReader *reader, Dwarf_Line *row, Dwarf_Line *next)
{
    Dwarf_Addr start, end;
    int number;
    bool ends_sequence;
    const char *name = dwarf_linesrc(row, NULL, NULL);
    if (!name || dwarf_lineendsequence(row, &ends_sequence) || ends_sequence ||
        dwarf_lineno(row, &number) || number <= 0 || dwarf_lineaddr(row, &start) ||
        dwarf_lineaddr(next, &end) || start >= end)
        return;
    GuestAddress first = program_from_linked(reader->program, start, end - start);
    if (first < 0)
        return;
    const GuestLine *line = line_named(reader, name, number);
    bool is_statement = true, ends_prologue = false;
    dwarf_linebeginstatement(row, &is_statement);
    dwarf_lineprologueend(row, &ends_prologue);
    for (Dwarf_Addr offset = 0; offset < end - start; offset++) {
        reader->program->line_at[first + offset] = line;
        reader->program->row_at[first + offset] = is_statement ? 0 : ROW_IS_BETWEEN;
    }
    if (ends_prologue)
        reader->program->row_at[first] |= ROW_ENDS_PROLOGUE;
}

void program_read_lines(GuestProgram *program)
{
    LineTableReader reader = {.program = program};
    Dwarf_Die unit;
    EACH_UNIT(unit, program) {
        Dwarf_Attribute attribute;
        Dwarf_Lines *rows;
        size_t count;
        reader.directory = dwarf_formstring(dwarf_attr(&unit, DW_AT_comp_dir, &attribute));
        read_inlines(&reader, &unit);
        if (dwarf_getsrclines(&unit, &rows, &count))
            continue;
        for (size_t index = 0; index + 1 < count; index++)
            read_row(&reader, dwarf_onesrcline(rows, index), dwarf_onesrcline(rows, index + 1));
    }
}
