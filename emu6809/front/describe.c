/* The forms in which registers, places, code, memory and frames are printed. */
#include "emu6809/front/describe.h"

void describe_registers(Buffer *out, const Registers *registers, bool with_pc)
{
    if (with_pc)
        buffer_printf(out, "PC=%04X ", registers->pc);
    buffer_printf(out, "X=%04X Y=%04X U=%04X S=%04X A=%02X B=%02X DP=%02X CC=%02X", registers->x,
                  registers->y, registers->u, registers->s, registers->a, registers->b,
                  registers->dp, registers->cc);
    if (registers->is_6309)
        buffer_printf(out, " W=%02X%02X V=%04X MD=%02X", registers->e, registers->f, registers->v,
                      registers->md);
}

void describe_place(const GuestProgram *program, Buffer *out, GuestPlace place)
{
    if (place.name)
        buffer_add_string(out, place.name);
    else
        buffer_printf(out, "$%04X", cpu_address(program, place.address));
    if (place.line)
        buffer_printf(out, " at %s:%d", place.line->file->source.name, place.line->number);
}

void describe_overlay(const GuestProgram *program, Buffer *out, GuestAddress address)
{
    const GuestOverlay *overlay = program_overlay_at(program, address);
    if (overlay)
        buffer_printf(out, " (overlay %s)", overlay->name);
}

void describe_source(GuestProgram *program, Buffer *out, const GuestLine *line)
{
    buffer_printf(out, "%d\t", line->number);
    program_add_text(program, out, line, true);
    buffer_add_byte(out, '\n');
}

int describe_instruction(Monitor *monitor, Buffer *out, GuestAddress address)
{
    const GuestOverlay *overlay = program_overlay_at(monitor->program, address);
    uint16_t start = cpu_address(monitor->program, address);
    Disassembly instruction = monitor_disassemble(monitor, address);
    buffer_printf(out, "%04X:", start);
    for (int index = 0; index < instruction.size; index++)
        buffer_printf(out, " %02X", monitor_peek(monitor, address_in(overlay, start + index)));
    buffer_printf(out, "%*s  %s", 3 * (LONGEST_INSTRUCTION - instruction.size), "",
                  instruction.text);
    if (instruction.target >= 0)
        program_add_label(monitor->program, out, address_in(overlay, instruction.target));
    return instruction.size;
}

void describe_memory(const Monitor *monitor, Buffer *out, AddressRange addresses)
{
    enum { ROW = 16 };
    for (int row = addresses.start; row < addresses.end; row += ROW) {
        buffer_printf(out, "%04X:", cpu_address(monitor->program, row));
        for (int address = row; address < row + ROW && address < addresses.end; address++)
            buffer_printf(out, " %02X", monitor_peek(monitor, address));
        buffer_add_byte(out, '\n');
    }
}

void describe_frame(const Monitor *monitor, Buffer *out, int frame)
{
    GuestFrame own = frame_at(monitor, frame);
    GuestAddress pc = own.place.address;
    buffer_printf(out, "#%-2d ", frame);
    if (monitor->program->symbol_at[pc])
        buffer_printf(out, "$%04X in ", cpu_address(monitor->program, pc));
    describe_place(monitor->program, out, own.place);
    if (own.place.body && own.place.body->outer)
        buffer_add_string(out, " (inlined)");
    describe_overlay(monitor->program, out, pc);
    if (own.is_interrupted)
        buffer_add_string(out, " (interrupted)");
    buffer_add_byte(out, '\n');
}

void describe_backtrace(const Monitor *monitor, Buffer *out)
{
    enum { INNER_SHOWN = 24, OUTER_SHOWN = 8 };
    int count = frame_count(monitor);
    for (int frame = 0; frame < count; frame++) {
        if (frame == INNER_SHOWN && count > INNER_SHOWN + OUTER_SHOWN + 1) {
            buffer_printf(out, "    ... %d more ...\n", count - INNER_SHOWN - OUTER_SHOWN);
            frame = count - OUTER_SHOWN;
        }
        describe_frame(monitor, out, frame);
    }
}
