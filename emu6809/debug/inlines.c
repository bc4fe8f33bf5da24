/* Which function each byte of code is in, and which inlined call, by the entries that -g adds. */
#include <dwarf.h>
#include <string.h>

#include "emu6809/debug/entries.h"
#include "support/number.h"
#include "target/debugging.h"

enum { DEEPEST_SCOPE = 1000 };

typedef struct {
    GuestProgram *program;
    LineTableReader *lines;
    Dwarf_Files *files; /* of the unit, or NULL */
} InlineReader;

static GuestBody *body_new(GuestProgram *program, Dwarf_Die *entry, const GuestBody *outer)
{
    GuestBody *body = NEW(program->arena, GuestBody);
    const char *name = dwarf_diename(entry);
    *body = (GuestBody){name ? name : "?", outer, outer ? outer->depth + 1 : 0,
                        .entry = dwarf_dieoffset(entry)};
    Dwarf_Addr base, start, end;
    for (ptrdiff_t at = 0; (at = dwarf_ranges(entry, at, &base, &start, &end)) > 0;) {
        GuestAddress first = program_from_linked(program, start, end - start);
        if (first < 0 || start >= end)
            continue;
        for (Dwarf_Addr offset = 0; offset < end - start; offset++)
            if (!outer || program->body_at[first + offset] == outer)
                program->body_at[first + offset] = body;
    }
    return body;
}

static void add_start(GuestProgram *program, GuestBody *call, Dwarf_Die *entry, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Addr linked;
    if (!dwarf_attr(entry, name, &attribute) || dwarf_formaddr(&attribute, &linked) || !linked)
        return;
    GuestAddress address = program_from_linked(program, linked, 0);
    if (address >= 0 && body_is_within(program->body_at[address], call))
        PUSH(program->arena, &call->starts, address);
}

/* A function of a header has an entry for each file that includes it. */
static InlinedFunction *function_of(InlineReader *reader, Dwarf_Die *entry, const char *name)
{
    GuestProgram *program = reader->program;
    int line = 0;
    dwarf_decl_line(entry, &line);
    EACH(index, &program->inlined)
        if (program->inlined.items[index]->line == line &&
            strcmp(program->inlined.items[index]->name, name) == 0)
            return program->inlined.items[index];
    InlinedFunction *function = NEW(program->arena, InlinedFunction);
    *function = (InlinedFunction){name, line, .index = program->inlined.count};
    PUSH(program->arena, &program->inlined, function);
    return function;
}

static GuestBody *read_call(InlineReader *reader, Dwarf_Die *entry, const GuestBody *outer)
{
    GuestBody *call = body_new(reader->program, entry, outer);
    size_t file = (size_t)entry_number(entry, DW_AT_call_file, -1);
    const char *path = reader->files ? dwarf_filesrc(reader->files, file, NULL, NULL) : NULL;
    int64_t line = entry_number(entry, DW_AT_call_line, 0);
    if (path && line > 0 && line <= INT32_MAX)
        call->line = line_named(reader->lines, path, (int)line);
    InlinedFunction *function = function_of(reader, entry, call->name);
    call->function = function;
    PUSH(reader->program->arena, &function->calls, call);
    add_start(reader->program, call, entry, DW_AT_entry_pc);
    return call;
}

bool is_stale_memory(Dwarf_Die *entry)
{
    const char *name = dwarf_diename(entry);
    return dwarf_tag(entry) == DW_TAG_variable && name && strcmp(name, STALE_MEMORY) == 0;
}

static void read_scope(InlineReader *reader, Dwarf_Die *scope, GuestBody *body, int depth)
{
    GuestProgram *program = reader->program;
    Dwarf_Die child;
    if (depth == DEEPEST_SCOPE)
        return;
    EACH_CHILD(child, scope) {
        int tag = dwarf_tag(&child);
        if (!body && tag == DW_TAG_subprogram && dwarf_hasattr(&child, DW_AT_low_pc))
            read_scope(reader, &child, body_new(program, &child, NULL), depth + 1);
        else if (body && tag == DW_TAG_inlined_subroutine)
            read_scope(reader, &child, read_call(reader, &child, body), depth + 1);
        else if (body && tag == DW_TAG_lexical_block)
            read_scope(reader, &child, body, depth + 1);
        else if (body && tag == DW_TAG_label)
            add_start(program, body, &child, DW_AT_low_pc);
        else if (body && is_stale_memory(&child))
            body->stale_entry = dwarf_dieoffset(&child);
        else if (is_stale_memory(&child))
            PUSH(program->arena, &program->stale_entries, dwarf_dieoffset(&child));
    }
}

void read_inlines(LineTableReader *lines, Dwarf_Die *unit)
{
    InlineReader reader = {lines->program, .lines = lines};
    if (dwarf_getsrcfiles(unit, &reader.files, NULL))
        reader.files = NULL;
    read_scope(&reader, unit, NULL, 0);
}

int64_t entry_number(Dwarf_Die *entry, unsigned name, int64_t otherwise)
{
    Dwarf_Attribute found;
    Dwarf_Word value;
    return dwarf_formudata(dwarf_attr(entry, name, &found), &value) ? otherwise : (int64_t)value;
}
