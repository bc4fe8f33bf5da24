/* From a place as the user names it to the addresses where it is. */
#include <string.h>

#include "emu6809/debug/breaks.h"
#include "emu6809/debug/values.h"
#include "support/command.h"
#include "support/text.h"

/* Code that is out of order may come first. If it branches, the body is taken to start with it. */
GuestAddress function_body(Monitor *monitor, GuestAddress entry)
{
    const GuestProgram *program = monitor->program;
    const GuestLine *first = program->line_at[entry];
    if (!first || first->file->is_assembly)
        return entry;
    GuestAddress end = program_end_from(program, entry), found = entry;
    for (GuestAddress address = entry;
         address < end && program->symbol_at[address] == program->symbol_at[entry];) {
        bool is_between = !program_is_statement(program, address);
        if (program->row_at[address] & ROW_ENDS_PROLOGUE ||
            (program->line_at[address] != first && !is_between))
            return address;
        if (is_between && found == entry)
            found = address;
        Disassembly instruction = monitor_disassemble(monitor, address);
        int distance = instruction.target - cpu_address(program, address);
        if (starts_with(instruction.text, "bra") && distance > 0)
            address += distance;
        else if (instruction.may_jump)
            break;
        else
            address += instruction.size;
    }
    return found;
}

static BreakSite function_site(Monitor *monitor, GuestAddress entry)
{
    GuestAddress body = function_body(monitor, entry);
    return (BreakSite){entry, body, .hidden = program_calls_starting(monitor->program, body)};
}

GuestPlace site_place(const GuestProgram *program, const BreakSite *site, bool of_body)
{
    if (of_body || site->entry == site->body)
        return program_place(program, site->body, site->hidden);
    return program_outer_place(program, site->entry);
}

/* The inlined call at an address that is made by `caller`, or NULL. */
static const GuestBody *call_made_by(const GuestProgram *program, GuestAddress address,
                                     const GuestBody *caller)
{
    const GuestBody *call = program->body_at[address];
    while (call && call->outer != caller)
        call = call->outer;
    return caller ? call : NULL;
}

/* Two copies of one call in a row are two trips of a loop. */
bool goes_on_with_line(const GuestProgram *program, GuestAddress earlier, GuestAddress later,
                       int hidden)
{
    GuestPlace place = program_place(program, later, hidden);
    const GuestBody *call = call_made_by(program, earlier, place.body);
    const GuestBody *next_call = call_made_by(program, later, place.body);
    if (!program_is_statement(program, earlier))
        return false;
    if (!call)
        return program->line_at[earlier] == place.line &&
               (program->body_at[earlier] == place.body || !program->body_at[earlier]);
    return call->line == place.line && !(next_call && next_call->function == call->function);
}

/* How many of the inlined calls that start at an address to hide, to be at a line; or -1. */
static int hidden_for(const GuestProgram *program, GuestAddress address, const GuestLine *line)
{
    if (!program_is_statement(program, address))
        return -1;
    for (int hidden = program_calls_starting(program, address); hidden >= 0; hidden--)
        if (program_place(program, address, hidden).line == line)
            return hidden;
    return -1;
}

/* Each stretch of the line's code is a site. Code that is out of order does not end a stretch. */
static void add_line_sites(Arena *arena, Monitor *monitor, const GuestLine *line,
                           BreakSiteVector *sites)
{
    const GuestProgram *program = monitor->program;
    for (GuestAddress address = 1, last = 0; address < program->address_count; address++) {
        const GuestSymbol *symbol = program->symbol_at[address];
        int hidden = hidden_for(program, address, line);
        bool is_new = hidden >= 0 && !goes_on_with_line(program, last, address, hidden);
        bool is_prologue =
            symbol && symbol->address == address && !(program->row_at[address] & ROW_ENDS_PROLOGUE);
        if (is_new && is_prologue)
            PUSH(arena, sites, function_site(monitor, address));
        else if (is_new)
            PUSH(arena, sites, (BreakSite){address, address, .needs_new_line = true, hidden});
        if (program_is_statement(program, address))
            last = address;
    }
}

static void add_inlined_sites(Arena *arena, const GuestProgram *program, const char *name,
                              BreakSiteVector *sites)
{
    EACH(index, &program->inlined) {
        const InlinedFunction *function = program->inlined.items[index];
        for (int c = 0; strcmp(function->name, name) == 0 && c < function->calls.count; c++) {
            const GuestBody *call = function->calls.items[c];
            EACH(s, &call->starts) {
                GuestAddress start = call->starts.items[s];
                if (body_is_within(program->body_at[start], call))
                    PUSH(arena, sites,
                         (BreakSite){start, start,
                                     .hidden = program->body_at[start]->depth - call->depth});
            }
        }
    }
}

/* A function may have been copied, for a function that is passed to it, under another symbol. */
static void add_function_sites(Arena *arena, Monitor *monitor, const char *name,
                               BreakSiteVector *sites)
{
    const GuestProgram *program = monitor->program;
    const GuestSymbol *named = program_symbol(program, name);
    if (named)
        PUSH(arena, sites, function_site(monitor, named->address));
    EACH(index, &program->symbols) {
        const GuestSymbol *symbol = &program->symbols.items[index];
        const GuestBody *body = program->body_at[symbol->address];
        while (body && body->outer)
            body = body->outer;
        if (body && symbol->size && strcmp(body->name, name) == 0 &&
            program->symbol_at[symbol->address] == symbol &&
            (!named || symbol->address != named->address))
            PUSH(arena, sites, function_site(monitor, symbol->address));
    }
    add_inlined_sites(arena, program, name, sites);
}

static bool is_named(const GuestFile *file, const char *name)
{
    size_t length = strlen(name), whole = strlen(file->path);
    return strcmp(file->source.name, name) == 0 ||
           (length <= whole && strcmp(file->path + whole - length, name) == 0 &&
            (length == whole || file->path[whole - length - 1] == '/'));
}

/* The first line of a file that may have code, from `number` on; or NULL. */
static const GuestLine *line_from(const GuestProgram *program, const char *file, long number)
{
    const GuestLine *best = NULL;
    EACH(index, &program->lines) {
        const GuestLine *line = program->lines.items[index];
        if (is_named(line->file, file) && line->number >= number &&
            (!best || line->number < best->number))
            best = line;
    }
    return best;
}

/* Takes the first line at which the program can stop, from `number` on. */
static const char *find_line(Arena *arena, Monitor *monitor, const char *file, long number,
                             BreakSiteVector *sites)
{
    for (const GuestLine *line = line_from(monitor->program, file, number); line && !sites->count;
         line = line_from(monitor->program, file, line->number + 1L))
        add_line_sites(arena, monitor, line, sites);
    if (sites->count)
        return NULL;
    if (line_from(monitor->program, file, 0))
        return arena_printf(arena, "No code at or after line %ld of %s.", number, file);
    return arena_printf(arena, "No source file named %s.", file);
}

/* The C file that the frame is in, or else that of main. */
static const char *current_file(const Monitor *monitor, int frame)
{
    const GuestProgram *program = monitor->program;
    const GuestLine *line = frame_at(monitor, frame).place.line;
    const GuestSymbol *main = program_symbol(program, "main");
    if ((!line || line->file->is_assembly) && main && program->line_at[main->address])
        line = program_outer_place(program, main->address).line;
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
    long number = parse_decimal(text);
    if (colon && parse_decimal(colon + 1) >= 0)
        return find_line(arena, monitor, arena_copy(arena, text, colon - text),
                         parse_decimal(colon + 1), sites);
    if (number >= 0 && current_file(monitor, frame))
        return find_line(arena, monitor, current_file(monitor, frame), number, sites);
    if (number >= 0)
        return "The program has no source lines; an address is written as *0x4000.";
    add_function_sites(arena, monitor, text, sites);
    if (sites->count)
        return NULL;
    if (*text && !strchr("*$0", *text))
        return arena_printf(arena, "No function \"%s\". If it was inlined, build with -g.", text);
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
