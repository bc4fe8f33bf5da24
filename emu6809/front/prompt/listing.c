/* The commands that show code, as source or as instructions. */
#include <string.h>

#include "emu6809/front/describe.h"
#include "emu6809/front/prompt/commands.h"
#include "support/command.h"
#include "support/file.h"
#include "support/number.h"

enum { USUAL_CODE = 32, LISTED_LINES = 10 };

int show_instruction(Prompt *prompt, GuestAddress address)
{
    buffer_add_string(&prompt->out,
                      address == frame_pc(prompt->monitor, prompt->frame) ? "=> " : "   ");
    int size = describe_instruction(prompt->monitor, &prompt->out, address);
    buffer_add_byte(&prompt->out, '\n');
    return size;
}

void show_code(Prompt *prompt, GuestPlace place, StepGoal goal)
{
    GuestProgram *program = prompt->monitor->program;
    const GuestLine *line = place.line;
    bool has_text = line && program_source(program, line)->text;
    if (has_text)
        describe_source(program, &prompt->out, line);
    if (!has_text || goal == GOAL_INSTRUCTION)
        show_instruction(prompt, place.address);
}

void show_place(Prompt *prompt, GuestPlace place, StepGoal goal)
{
    describe_place(prompt->monitor->program, &prompt->out, place);
    buffer_add_byte(&prompt->out, '\n');
    show_code(prompt, place, goal);
}

void disassemble_command(Prompt *prompt, const char *argument)
{
    GuestProgram *program = prompt->monitor->program;
    GuestAddress address = frame_pc(prompt->monitor, prompt->frame);
    int size = 0;
    if (*argument && !evaluate_span(prompt, argument, &address, &size))
        return;
    const char *comma = strchr(argument, ',');
    if (comma && comma[1 + strspn(comma + 1, " ")] != '+' && size > cpu_address(program, address))
        size -= cpu_address(program, address); /* it was the end */
    const GuestSymbol *symbol = program->symbol_at[address];
    if (!size && symbol && symbol->size) {
        say(prompt, "%s:", symbol->name);
        address = symbol->address;
        size = symbol->size;
    }
    if (!size)
        size = USUAL_CODE;
    const GuestLine *shown = NULL;
    GuestAddress end = smaller(address + size, program_end_from(program, address));
    while (address < end) {
        const GuestLine *line = program->line_at[address];
        if (line && line != shown && !line->file->is_assembly)
            describe_source(program, &prompt->out, line);
        shown = line;
        address += show_instruction(prompt, address);
    }
}

/* A line is taken at its number, whether or not it has code. */
static bool find_line(Prompt *prompt, const char *text, GuestLine *found)
{
    Arena *arena = prompt->view.arena;
    GuestProgram *program = prompt->monitor->program;
    const char *colon = strrchr(text, ':');
    const char *digits = colon ? colon + 1 : text;
    long number = parse_decimal(digits);
    BreakSiteVector sites = {0};
    if (number >= 0) /* the file is found by its first line */
        text = arena_printf(arena, "%.*s1", (int)(digits - text), text);
    if (!find_place(prompt, text, &sites))
        return false;
    const GuestLine *line = site_place(program, &sites.items[0], false).line;
    if (!line || !program_source(program, line)->text) {
        say(prompt, "The source of this code is not at hand.");
        return false;
    }
    *found = *line;
    if (number >= 0)
        found->number = lesser(number, LARGEST_FILE);
    return true;
}

void list_command(Prompt *prompt, const char *argument)
{
    GuestProgram *program = prompt->monitor->program;
    const char *comma = strchr(argument, ',');
    const char *first = arena_copy(prompt->view.arena, argument, strcspn(argument, ","));
    GuestLine *line = &prompt->unlisted;
    if (*first || !line->file) {
        if (!find_line(prompt, first, line))
            return;
        if (!comma)
            line->number -= LISTED_LINES / 2;
        line->number = greater(line->number, 1);
    }
    long last = comma ? parse_decimal(comma + 1 + strspn(comma + 1, " ")) : -1;
    if (last < 0)
        last = line->number + LISTED_LINES - 1;
    const Source *source = program_source(program, line);
    if (!source_line(source, line->number))
        say(prompt, "%s has no line %d.", source->name, line->number);
    for (; line->number <= last && source_line(source, line->number); line->number++)
        describe_source(program, &prompt->out, line);
}
