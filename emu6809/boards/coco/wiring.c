/* The CoCo's bus, for the accesses that the CPU's page tables do not cover. The beam catches up
 * before any of them that could see it or change what it shows. */
#include <assert.h>
#include <string.h>

#include "emu6809/boards/coco/coco.h"
#include "emu6809/boards/coco/roms.h"

/* The SAM sends the CPU's vectors to the end of this page of the ROM. */
enum { VECTOR_ROM = 0xBF00 };

/* A Dragon 64's serial chip takes every second place where PIA0 would repeat. */
static bool is_serial_chip(const Coco *coco, uint16_t address)
{
    return address & 4 && address < PIA1_START && coco->is_dragon64;
}

/* Nothing is plugged into it. Its status says that it could send, and it keeps its settings. */
static uint8_t peek_serial_chip(const Coco *coco, uint16_t address)
{
    enum { CAN_SEND = 0x10 };
    const uint8_t registers[] = {0, CAN_SEND, coco->serial_settings[0], coco->serial_settings[1]};
    return registers[address % sizeof registers];
}

static uint8_t peek(Board *board, uint16_t address)
{
    Coco *coco = (Coco *)board;
    if (address < PORTS_START)
        return coco_read_memory(coco, address);
    if (is_serial_chip(coco, address))
        return peek_serial_chip(coco, address);
    if (address < PIA1_END)
        return coco_peek_pia(coco, address);
    if (is_slot_port(address))
        return slot_peek(coco, address);
    if (address >= SAM_END)
        return coco->rom[VECTOR_ROM - ROM_START + address % PAGE_BYTES];
    return 0;
}

static uint8_t read_bus(Cpu *cpu, uint16_t address)
{
    Coco *coco = (Coco *)cpu;
    coco_stretch_cycle(coco, address);
    if (address < PORTS_START || address >= SLOT_END || is_serial_chip(coco, address))
        return peek(&coco->board, address);
    coco_catch_up(coco);
    uint8_t value = address < PIA1_END ? coco_peek_pia(coco, address) : slot_peek(coco, address);
    if (is_slot_port(address))
        slot_after_read(coco, address);
    else if (!is_pia_control(address))
        pia_after_data_read(&coco->sides[side_at(address)]);
    coco_update_interrupts(coco);
    return value;
}

static void write_bus(Cpu *cpu, uint16_t address, uint8_t value)
{
    Coco *coco = (Coco *)cpu;
    coco_stretch_cycle(coco, address);
    coco_catch_up(coco);
    if (address < PORTS_START) {
        uint8_t *ram = coco_ram_at(&coco->board, address);
        if (ram)
            *ram = value;
    } else if (is_serial_chip(coco, address)) {
        if (address & 2)
            coco->serial_settings[address & 1] = value;
    } else if (address < PIA1_END) {
        coco_write_pia(coco, address, value);
        coco_update_outputs(coco);
    } else if (is_slot_port(address)) {
        slot_write(coco, address, value);
    } else if (address >= SAM_START && address < SAM_END) {
        coco_write_sam(coco, address);
    } else {
        write_debug_port(&coco->board, address, value);
    }
    coco_update_interrupts(coco);
}

static bool start(Board *board, const BootJob *job)
{
    Coco *coco = (Coco *)board;
    coco->is_dragon = board->machine->board == BOARD_DRAGON;
    coco->ram_size = board->map->kilobytes * 1024;
    coco->is_dragon64 = coco->is_dragon && coco->ram_size == ADDRESS_COUNT;
    assert(coco->ram_size >= SMALL_RAM && coco->ram_size <= sizeof coco->ram);
    memset(coco->ram, FRESH_RAM, coco->ram_size);
    coco->slot.due = NEVER;
    coco_map_memory(board);
    serial_set_baud(&board->serial, BASIC_BAUD);
    coco_start_beam(coco);
    return coco_boot(coco, job);
}

static void flush(Board *board)
{
    Coco *coco = (Coco *)board;
    coco_catch_up(coco);
    coco_paint_to_beam(coco);
    coco_update_outputs(coco);
    serial_line_in(&board->serial, coco_now(coco));
}

static uint64_t now(const Board *board)
{
    return coco_now((const Coco *)board);
}

static Screen screen(const Board *board)
{
    return vdg_screen(&((const Coco *)board)->vdg);
}

static int row_of_line(const Board *board, int line)
{
    return vdg_row_of_line(&((const Coco *)board)->vdg, line);
}

const BoardModel coco_model = {
    .size = sizeof(Coco),
    .bus = {read_bus, write_bus, arrive_in_missing_rom},
    .start = start,
    .map_memory = coco_map_memory,
    .advance = coco_advance,
    .peek = peek,
    .ram_at = coco_ram_at,
    .missing_rom = describe_missing_rom,
    .flush = flush,
    .now = now,
    .screen = screen,
    .photograph = coco_photograph,
    .row_of_line = row_of_line,
};
