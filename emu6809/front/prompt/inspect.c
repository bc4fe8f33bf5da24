/* The commands that show a stopped program's values and memory, or set them. */
#include <inttypes.h>
#include <stdlib.h>

#include "emu6809/front/describe.h"
#include "emu6809/front/prompt/commands.h"
#include "support/command.h"
#include "support/number.h"
#include "support/text.h"

enum { USUAL_BYTES = 64 };

/* A number is remembered as it is now, and an array or a struct by its place. */
void print_command(Prompt *prompt, const char *argument)
{
    Datum datum;
    const char *problem;
    FrameView view = view_in(prompt->arena, &prompt->view);
    if (!*argument)
        argument = "$";
    if (!view_evaluate(&view, argument, &datum, &problem)) {
        say(prompt, "%s", problem);
        return;
    }
    buffer_printf(&prompt->out, "$%d = ", prompt->history.count + 1);
    datum_write(&view, &prompt->out, datum, *prompt->format);
    buffer_add_byte(&prompt->out, '\n');
    if (datum.type->kind != DATA_ARRAY && datum.type->kind != DATA_RECORD)
        datum = (Datum){datum.type, .bits = datum.bits, .number = datum_number(&view, datum),
                        .overlay = datum.overlay};
    PUSH(prompt->arena, &prompt->history, datum);
}

/* gdb's settings, with which many a script begins, mean nothing here. */
void set_command(Prompt *prompt, const char *argument)
{
    Datum datum;
    const char *rest = argument, *word = take_identifier(prompt->view.arena, &rest);
    if (find_word("var variable ", word) >= 0 && rest[strspn(rest, " \t")] != '=')
        argument = rest;
    if (strchr(argument, '='))
        evaluate(prompt, argument, &datum);
    else if (find_word("pagination confirm height width print listsize ", word) < 0)
        say(prompt, "There is nothing to set; write it as: set lives = 3");
}

/* One that cannot be worked out where the program now is stays silent. */
static void show_display(Prompt *prompt, const AutoDisplay *display)
{
    Datum datum;
    const char *problem;
    if (!view_evaluate(&prompt->view, display->text, &datum, &problem))
        return;
    buffer_printf(&prompt->out, "%d: %s = ", display->number, display->text);
    if (strchr(display->format, 'i')) {
        show_instruction(prompt,
                         datum_locate(&prompt->view, datum, datum_number(&prompt->view, datum)));
        return;
    }
    datum_write(&prompt->view, &prompt->out, datum, *display->format);
    buffer_add_byte(&prompt->out, '\n');
}

void show_displays(Prompt *prompt, const char *argument)
{
    (void)argument;
    EACH(index, &prompt->displays)
        show_display(prompt, &prompt->displays.items[index]);
}

void display_command(Prompt *prompt, const char *argument)
{
    Datum datum;
    if (!*argument) {
        show_displays(prompt, "");
    } else if (evaluate(prompt, argument, &datum)) {
        PUSH(prompt->arena, &prompt->displays,
             (AutoDisplay){++prompt->displays_made, arena_string(prompt->arena, argument),
                           arena_string(prompt->arena, prompt->format)});
        show_display(prompt, &LAST(&prompt->displays));
    }
}

void undisplay_command(Prompt *prompt, const char *argument)
{
    int count = prompt->displays.count;
    for (int index = count - 1; index >= 0; index--)
        if (!*argument || prompt->displays.items[index].number == parse_decimal(argument))
            REMOVE_AT(&prompt->displays, index);
    if (*argument && prompt->displays.count == count)
        say(prompt, "No display number %s.", argument);
}

static void show_type(Prompt *prompt, const char *text, bool with_members)
{
    const char *rest = text;
    Datum datum = {.type = view_read_type(&prompt->view, &rest)};
    if ((!datum.type || *rest) && !evaluate(prompt, text, &datum))
        return;
    buffer_add_string(&prompt->out, "type = ");
    data_type_write(&prompt->out, datum.type, with_members);
    buffer_add_byte(&prompt->out, '\n');
}

void whatis_command(Prompt *prompt, const char *argument)
{
    show_type(prompt, argument, false);
}

void ptype_command(Prompt *prompt, const char *argument)
{
    show_type(prompt, argument, true);
}

static bool evaluate_address(Prompt *prompt, const char *text, GuestAddress *address)
{
    Datum datum;
    if (!evaluate(prompt, text, &datum))
        return false;
    bool is_record = datum.type->kind == DATA_RECORD;
    *address = datum_locate(&prompt->view, datum,
                            is_record ? datum.address : datum_number(&prompt->view, datum));
    return true;
}

static void examine_units(Prompt *prompt, GuestAddress address, int count, int size, char format)
{
    enum { PER_ROW = 8 };
    const GuestProgram *program = prompt->monitor->program;
    Datum unit = {data_type_new(prompt->view.arena, DATA_INTEGER, size, true), true,
                  .address = cpu_address(program, address),
                  .overlay = program_overlay_at(program, address)};
    for (int index = 0; index < count; index++, unit.address += size) {
        if (index % PER_ROW == 0) {
            program_add_address(program, &prompt->out,
                                datum_locate(&prompt->view, unit, unit.address));
            buffer_add_byte(&prompt->out, ':');
        }
        buffer_add_byte(&prompt->out, '\t');
        if (format == 'x')
            buffer_printf(&prompt->out, "0x%0*" PRIx64, 2 * size,
                          (uint64_t)datum_number(&prompt->view, unit) &
                              UINT64_MAX >> (64 - 8 * size));
        else
            datum_write(&prompt->view, &prompt->out, unit, format);
        if (index % PER_ROW == PER_ROW - 1 || index == count - 1)
            buffer_add_byte(&prompt->out, '\n');
    }
}

static void examine_string(Prompt *prompt, GuestAddress address)
{
    const GuestProgram *program = prompt->monitor->program;
    Arena *arena = prompt->view.arena;
    const DataType *pointer =
        data_pointer_type(arena, data_type_new(arena, DATA_CHARACTER, 1, true));
    datum_write(&prompt->view, &prompt->out,
                (Datum){pointer, .number = cpu_address(program, address),
                        .overlay = program_overlay_at(program, address)},
                0);
    buffer_add_byte(&prompt->out, '\n');
}

static void examine_code(Prompt *prompt, GuestAddress address, int count)
{
    GuestAddress end = program_end_from(prompt->monitor->program, address);
    while (count-- && address < end)
        address += show_instruction(prompt, address);
}

static int unit_size(const char *letters)
{
    if (strchr(letters, 'w'))
        return 4;
    return strpbrk(letters, "ha") ? 2 : 1;
}

void examine_command(Prompt *prompt, const char *argument)
{
    char *letters;
    int count = clamp(strtol(prompt->format, &letters, 10), 1, ADDRESS_COUNT);
    const char *format = strpbrk(letters, "xduotacis");
    GuestAddress address;
    if (!evaluate_address(prompt, argument, &address))
        return;
    if (!format)
        format = "x";
    if (*format == 's')
        examine_string(prompt, address);
    else if (*format == 'i')
        examine_code(prompt, address, count);
    else
        examine_units(prompt, address, count, unit_size(letters), *format);
}

bool evaluate_span(Prompt *prompt, const char *text, GuestAddress *start, int *number)
{
    size_t length = strcspn(text, ",");
    if (!evaluate_address(prompt, arena_copy(prompt->view.arena, text, length), start) ||
        (text[length] && !evaluate_address(prompt, text + length + 1, number)))
        return false;
    if (text[length])
        *number = cpu_address(prompt->monitor->program, *number);
    return true;
}

void memory_command(Prompt *prompt, const char *argument)
{
    GuestAddress start;
    int size = USUAL_BYTES;
    if (evaluate_span(prompt, argument, &start, &size))
        describe_memory(
            prompt->monitor, &prompt->out,
            (AddressRange){
                start, smaller(start + size, program_end_from(prompt->monitor->program, start))});
}
