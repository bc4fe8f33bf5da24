/* The commands that show where the program stands: its frames, its registers, and "info". */
#include <inttypes.h>
#include <stdlib.h>

#include "emu6809/front/describe.h"
#include "emu6809/front/prompt/commands.h"
#include "support/text.h"

static void select_frame(Prompt *prompt, long frame)
{
    if (frame < 0 || frame >= frame_count(prompt->monitor)) {
        say(prompt, "The frames are 0 to %d.", frame_count(prompt->monitor) - 1);
        return;
    }
    prompt->frame = (int)frame;
    prompt->unlisted.file = NULL;
    describe_frame(prompt->monitor, &prompt->out, prompt->frame);
    show_code(prompt, frame_at(prompt->monitor, prompt->frame).place, GOAL_NONE);
}

/* What is not a count gives one that leads to no frame. */
static long parse_frames(const char *argument, long otherwise)
{
    char *end;
    long count = strtol(argument, &end, 10);
    if (!*argument)
        return otherwise;
    if (*end || count < 0 || count > ADDRESS_COUNT)
        return -ADDRESS_COUNT;
    return count;
}

void frame_command(Prompt *prompt, const char *argument)
{
    select_frame(prompt, parse_frames(argument, prompt->frame));
}

void up_command(Prompt *prompt, const char *argument)
{
    select_frame(prompt, prompt->frame + parse_frames(argument, 1));
}

void down_command(Prompt *prompt, const char *argument)
{
    select_frame(prompt, prompt->frame - parse_frames(argument, 1));
}

/* Returns whether there were any. */
static bool show_variables(Prompt *prompt, bool parameters, const char *indent)
{
    GuestVariableVector locals = view_locals(&prompt->view);
    size_t before = prompt->out.size;
    EACH(index, &locals) {
        const GuestVariable *local = &locals.items[index];
        if (local->is_parameter != parameters)
            continue;
        Buffer value = buffer_new(prompt->view.arena);
        if (local->is_lost)
            buffer_add_string(&value, OPTIMIZED_OUT);
        else
            datum_write(&prompt->view, &value, local->datum, 0);
        say(prompt, "%s%s = %s", indent, local->name, value.bytes);
    }
    return prompt->out.size > before;
}

void backtrace_command(Prompt *prompt, const char *argument)
{
    if (!*argument) {
        describe_backtrace(prompt->monitor, &prompt->out);
        return;
    }
    const char *digits = argument + strcspn(argument, "0123456789");
    long most = *digits ? strtol(digits, NULL, 10) : ADDRESS_COUNT;
    for (int frame = 0, count = frame_count(prompt->monitor); frame < count && frame < most;
         frame++) {
        describe_frame(prompt->monitor, &prompt->out, frame);
        prompt->view.frame = frame;
        if (strstr(argument, "full")) {
            show_variables(prompt, true, "        ");
            show_variables(prompt, false, "        ");
        }
    }
}

static void show_registers(Prompt *prompt, const char *names)
{
    Arena *arena = prompt->view.arena;
    for (Datum datum; *names;) {
        names += strspn(names, " $");
        const char *name = take_identifier(arena, &names);
        if (!*name || !evaluate(prompt, arena_printf(arena, "$%s", name), &datum))
            return;
        say(prompt, "%-4s$%0*" PRIX64 "  %" PRId64, name, 2 * datum.type->size, datum.number,
            datum.number);
    }
}

void registers_command(Prompt *prompt, const char *argument)
{
    const Board *board = prompt->monitor->board;
    if (*argument) {
        show_registers(prompt, argument);
        return;
    }
    describe_registers(&prompt->out, &board->cpu.registers, true);
    buffer_add_byte(&prompt->out, ' ');
    for (int bit = 0; bit < 8; bit++)
        buffer_add_byte(&prompt->out,
                        board->cpu.registers.cc << bit & 0x80 ? "EFHINZVC"[bit] : '-');
    say(prompt, " cycles=%" PRIu64 " field=%ld", board->cpu.cycles, board->fields);
}

static void show_locals(Prompt *prompt, const char *argument)
{
    (void)argument;
    if (!show_variables(prompt, false, ""))
        say(prompt, "None known. Locals need a build with -g.");
}

static void show_arguments(Prompt *prompt, const char *argument)
{
    (void)argument;
    if (!show_variables(prompt, true, ""))
        say(prompt, "None known. Locals need a build with -g.");
}

static void show_line(Prompt *prompt, const char *argument)
{
    BreakSiteVector sites = {0};
    find_place(prompt, argument, &sites);
    EACH(index, &sites) {
        const GuestProgram *program = prompt->monitor->program;
        buffer_printf(&prompt->out, "$%04X in ", cpu_address(program, sites.items[index].entry));
        describe_place(program, &prompt->out, site_place(program, &sites.items[index], false));
        describe_overlay(program, &prompt->out, sites.items[index].entry);
        buffer_add_byte(&prompt->out, '\n');
    }
}

static void show_symbol(Prompt *prompt, const char *argument)
{
    const GuestSymbol *symbol = program_symbol(prompt->monitor->program, argument);
    GuestAddress address;
    int unused;
    if (symbol)
        address = symbol->address;
    else if (!evaluate_span(prompt, argument, &address, &unused))
        return;
    program_add_address(prompt->monitor->program, &prompt->out, address);
    describe_overlay(prompt->monitor->program, &prompt->out, address);
    buffer_add_byte(&prompt->out, '\n');
}

static void show_symbols(Prompt *prompt, bool are_code, const char *part)
{
    const GuestProgram *program = prompt->monitor->program;
    EACH(index, &program->symbols) {
        const GuestSymbol *symbol = &program->symbols.items[index];
        if (symbol->is_code != are_code || !symbol->size || !strstr(symbol->name, part))
            continue;
        buffer_printf(&prompt->out, "$%04X %5d  %s", cpu_address(program, symbol->address),
                      symbol->size, symbol->name);
        describe_overlay(program, &prompt->out, symbol->address);
        buffer_add_byte(&prompt->out, '\n');
    }
}

static void show_overlays(Prompt *prompt, const char *argument)
{
    const GuestProgram *program = prompt->monitor->program;
    (void)argument;
    if (!program->overlays.count)
        say(prompt, "No overlays.");
    EACH(index, &program->overlays) {
        const GuestOverlay *overlay = &program->overlays.items[index];
        say(prompt, "$%04X %5d  %s%s", overlay->addresses.start, range_size(overlay->addresses),
            overlay->name, monitor_is_present(prompt->monitor, overlay->first) ? ", present" : "");
    }
}

static void show_functions(Prompt *prompt, const char *argument)
{
    show_symbols(prompt, true, argument);
}

static void show_globals(Prompt *prompt, const char *argument)
{
    show_symbols(prompt, false, argument);
}

static const struct {
    const char *name;
    PromptCommand *show;
} topics[] = {
    {"breakpoints", show_points},     {"watchpoints", show_points}, {"display", show_displays},
    {"registers", registers_command}, {"locals", show_locals},      {"args", show_arguments},
    {"frame", frame_command},         {"stack", backtrace_command}, {"line", show_line},
    {"symbol", show_symbol},          {"address", show_symbol},     {"functions", show_functions},
    {"variables", show_globals},      {"overlays", show_overlays},
};

void info_command(Prompt *prompt, const char *argument)
{
    const char *word = take_identifier(prompt->view.arena, &argument);
    for (int index = 0; *word && index < COUNT_OF(topics); index++) {
        if (starts_with(topics[index].name, word)) {
            topics[index].show(prompt, argument + strspn(argument, " \t"));
            return;
        }
    }
    buffer_printf(&prompt->out, "There is info on %s", topics[0].name);
    for (int index = 1; index < COUNT_OF(topics); index++)
        buffer_printf(&prompt->out, ", %s", topics[index].name);
    say(prompt, ".");
}
