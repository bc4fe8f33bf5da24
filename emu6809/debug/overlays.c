/* Which overlay is where. One that waits in blocks is wherever the MMU shows those, and several may
 * be in view at once. Of any other kind there is one at a time, and the runtime says which. */
#include "binutils/elf6809.h"
#include "emu6809/debug/monitor.h"

static bool is_in_view(Board *board, const GuestOverlay *overlay, uint16_t address)
{
    return range_holds(overlay->addresses, address) &&
           board_place_of(board, address) == overlay->physical + address - overlay->addresses.start;
}

const GuestOverlay *monitor_overlay_at(const Monitor *monitor, uint16_t address)
{
    const GuestProgram *program = monitor->program;
    Board *board = monitor->board;
    if (!monitor->present || !range_holds(program->overlaid, address))
        return NULL;
    const GuestOverlay *present =
        program_overlay(program, board_peek(board, monitor->present->address));
    if (present && present->physical < 0)
        return range_holds(present->addresses, address) ? present : NULL;
    if (present && is_in_view(board, present, address))
        return present;
    EACH(index, &program->overlays) {
        const GuestOverlay *overlay = &program->overlays.items[index];
        if (overlay->physical >= 0 && is_in_view(board, overlay, address))
            return overlay;
    }
    return NULL;
}

bool monitor_is_at(const Monitor *monitor, GuestAddress address)
{
    uint16_t pc = monitor->board->cpu.registers.pc;
    return address == pc || (address >= ADDRESS_COUNT && address == monitor_locate(monitor, pc));
}

bool monitor_leads_to(const Monitor *monitor, uint16_t called, GuestAddress function)
{
    const GuestProgram *program = monitor->program;
    const GuestSymbol *stub = program->symbol_at[called];
    if (!stub || !stub->switches)
        return called == cpu_address(program, function);
    unsigned target = overlay_address(board_peek(monitor->board, called + STUB_NUMBER_AT),
                                      board_peek_word(monitor->board, called + STUB_TARGET_AT));
    return target == program_linked_address(program, function);
}

/* The runtime goes on to a function by a jump, so it has a call open only while it is at work. */
bool monitor_is_switching(const Monitor *monitor)
{
    for (int depth = monitor->stack.depth - 1; depth >= 0; depth--) {
        const OpenCall *call = &monitor->stack.calls[depth];
        const GuestSymbol *caller = monitor->program->symbol_at[call->site];
        if (caller && caller->switches && !call->is_interrupt)
            return true;
    }
    return false;
}

bool monitor_is_present(const Monitor *monitor, GuestAddress address)
{
    return address < ADDRESS_COUNT ||
           (monitor_locate(monitor, cpu_address(monitor->program, address)) == address &&
            !monitor_is_switching(monitor));
}

uint8_t monitor_peek(const Monitor *monitor, GuestAddress address)
{
    if (monitor_is_present(monitor, address))
        return board_peek(monitor->board, cpu_address(monitor->program, address));
    const GuestOverlay *overlay = program_overlay_at(monitor->program, address);
    return overlay->bytes[address - overlay->first];
}

Disassembly monitor_disassemble(const Monitor *monitor, GuestAddress address)
{
    const GuestOverlay *overlay = program_overlay_at(monitor->program, address);
    uint16_t start = cpu_address(monitor->program, address);
    uint8_t bytes[LONGEST_INSTRUCTION];
    for (int index = 0; index < LONGEST_INSTRUCTION; index++)
        bytes[index] = monitor_peek(monitor, address_in(overlay, start + index));
    return disassemble(bytes, start, monitor->board->cpu.registers.is_6309);
}

/* A function outside the overlays has the overlay of its nearest caller that is in one. */
GuestAddress frame_locate(const Monitor *monitor, int frame, uint16_t address)
{
    if (!range_holds(monitor->program->overlaid, address))
        return address;
    GuestFrame own = frame_at(monitor, frame);
    const GuestOverlay *overlay = program_overlay_at(monitor->program, own.place.address);
    for (int depth = own.depth - 1; !overlay && depth >= 0; depth--)
        overlay = program_overlay_at(monitor->program, monitor->stack.calls[depth].site);
    if (overlay && range_holds(overlay->addresses, address))
        return address_in(overlay, address);
    return monitor_locate(monitor, address);
}
