/* From a place as the user names it to the addresses where it is. */
#include <string.h>

#include "emu6809/debug/breaks.h"
#include "emu6809/debug/values.h"
#include "support/command.h"
#include "support/text.h"

GuestAddress function_body(Monitor *monitor, GuestAddress entry)
{
    const GuestProgram *program = monitor->program;
    const GuestLine *first = program->line_at[entry];
    if (!first || first->file->is_assembly)
        return entry;
    GuestAddress end = program_end_from(program, entry);
    for (GuestAddress address = entry;
         address < end && program->symbol_at[address] == program->symbol_at[entry];) {
        if (program->line_at[address] != first)
            return address;
        Disassembly instruction = monitor_disassemble(monitor, address);
        int distance = instruction.target - cpu_address(program, address);
        if (starts_with(instruction.text, "bra") && distance > 0)
            address += distance;
        else if (instruction.may_jump)
            break;
        else
            address += instruction.size;
    }
    return entry;
}

static BreakSite site_at(Monitor *monitor, GuestAddress address)
{
    const GuestSymbol *symbol = monitor->program->symbol_at[address];
    if (symbol && symbol->address == address)
        return (BreakSite){.entry = address, .body = function_body(monitor, address)};
    return (BreakSite){.entry = address, .body = address, .needs_new_line = true};
}

static bool is_named(const GuestFile *file, const char *name)
{
    size_t length = strlen(name), whole = strlen(file->path);
    return strcmp(file->source.name, name) == 0 ||
           (length <= whole && strcmp(file->path + whole - length, name) == 0 &&
            (length == whole || file->path[whole - length - 1] == '/'));
}

/* The first line with code, from `number` on. Each stretch of its code is a site. */
static const char *find_line(Arena *arena, Monitor *monitor, const char *file, long number,
                             BreakSiteVector *sites)
{
    const GuestProgram *program = monitor->program;
    const GuestLine *best = NULL;
    bool has_file = false;
    EACH(index, &program->lines) {
        const GuestLine *line = program->lines.items[index];
        if (!is_named(line->file, file))
            continue;
        has_file = true;
        if (line->number >= number && (!best || line->number < best->number))
            best = line;
    }
    for (GuestAddress address = 1; best && address < program->address_count; address++)
        if (program->line_at[address] == best && program->line_at[address - 1] != best)
            PUSH(arena, sites, site_at(monitor, address));
    if (sites->count)
        return NULL;
    if (has_file)
        return arena_printf(arena, "No code at or after line %ld of %s.", number, file);
    return arena_printf(arena, "No source file named %s.", file);
}

/* The C file that the frame is in, or else that of main. */
static const char *current_file(const Monitor *monitor, int frame)
{
    const GuestProgram *program = monitor->program;
    const GuestLine *line = program->line_at[frame_pc(monitor, frame)];
    const GuestSymbol *main = program_symbol(program, "main");
    if ((!line || line->file->is_assembly) && main && program->line_at[main->address])
        line = program->line_at[main->address];
    return line ? line->file->path : NULL;
}

/* A number may have an overlay's above its 16 bits, as in ELF. */
static GuestAddress place_of_value(const FrameView *view, Datum value)
{
    int64_t number = datum_number(view, value);
    const GuestOverlay *named = program_overlay(view->monitor->program, number / ADDRESS_COUNT);
    return address_in(named ? named : value.overlay, number);
}

const char *find_sites(Arena *arena, Monitor *monitor, int frame, const char *text,
                       BreakSiteVector *sites)
{
    const char *colon = strrchr(text, ':'), *problem = NULL;
    const GuestSymbol *symbol = program_symbol(monitor->program, text);
    long number = parse_decimal(text);
    if (colon && parse_decimal(colon + 1) >= 0)
        return find_line(arena, monitor, arena_copy(arena, text, colon - text),
                         parse_decimal(colon + 1), sites);
    if (number >= 0 && current_file(monitor, frame))
        return find_line(arena, monitor, current_file(monitor, frame), number, sites);
    if (number >= 0)
        return "The program has no source lines; an address is written as *0x4000.";
    if (symbol) {
        PUSH(
            arena, sites,
            (BreakSite){.entry = symbol->address, .body = function_body(monitor, symbol->address)});
        return NULL;
    }
    if (*text && !strchr("*$0", *text))
        return arena_printf(arena, "No function \"%s\". If it was inlined, build with -O0.", text);
    FrameView view = {.arena = arena, .monitor = monitor, .frame = frame};
    GuestAddress place = frame_pc(monitor, frame);
    Datum address;
    if (*text && !view_evaluate(&view, text + (*text == '*'), &address, &problem))
        return problem;
    if (*text)
        place = place_of_value(&view, address);
    PUSH(arena, sites, (BreakSite){.entry = place, .body = place});
    return NULL;
}
