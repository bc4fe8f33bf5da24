/* The CoCo 3's bus, for the ports and for writes to ROM. The beam catches up before any access that
 * could see it or change what it shows. */
#include <assert.h>
#include <string.h>

#include "emu6809/boards/coco/coco3.h"
#include "emu6809/boards/coco/roms.h"

static bool is_gime(uint16_t address)
{
    return address >= GIME_START && address < GIME_END;
}

/* Each repeats over just 16 bytes. */
static bool is_pia(uint16_t address)
{
    return address >= PORTS_START && address < PIA1_END && !(address & 0x10);
}

static uint8_t peek(Board *board, uint16_t address)
{
    Coco3 *coco3 = (Coco3 *)board;
    assert(address >= PORTS_START);
    if (is_pia(address))
        return coco_peek_pia(&coco3->coco, address);
    if (is_gime(address))
        return gime_peek(&coco3->gime, address - GIME_START);
    if (is_slot_port(address))
        return slot_peek(&coco3->coco, address);
    return address >= SAM_END ? coco3->super_rom[address % SUPER_ROM_SIZE] : 0;
}

static uint8_t read_bus(Cpu *cpu, uint16_t address)
{
    Coco3 *coco3 = (Coco3 *)cpu;
    coco3_catch_up(coco3);
    uint8_t value = peek(&coco3->coco.board, address);
    if (is_pia(address) && !is_pia_control(address))
        pia_after_data_read(&coco3->coco.sides[side_at(address)]);
    else if (is_gime(address))
        gime_after_read(&coco3->gime, address - GIME_START);
    else if (is_slot_port(address))
        slot_after_read(&coco3->coco, address);
    coco3_update_interrupts(coco3);
    return value;
}

/* The GIME listens for the VDG's mode on its way to the PIA. */
static void write_pia(Coco3 *coco3, uint16_t address, uint8_t value)
{
    Coco *coco = &coco3->coco;
    coco_write_pia(coco, address, value);
    uint8_t mode = pia_pins(&coco->sides[SIDE_VIDEO], 0) & VDG_PINS;
    if (mode != coco3->vdg_mode) {
        coco3_paint_to_beam(coco3);
        coco3->vdg_mode = mode;
    }
    coco_update_sound_and_serial(coco);
}

static void write_gime(Coco3 *coco3, GimeRegister which, uint8_t value)
{
    if (which >= GIME_MMU && which < GIME_PALETTE) {
        gime_write(&coco3->gime, which, value);
        coco3_map_slot(coco3, (int)which % GIME_SLOTS);
        return;
    }
    if (value != coco3->gime.registers[which] && (which == GIME_CONTROL || which >= GIME_MODE))
        coco3_paint_to_beam(coco3);
    gime_write(&coco3->gime, which, value);
    if (which <= GIME_TASK)
        coco3_map_memory(&coco3->coco.board);
    coco3->coco.board.cpu.deadline = 0; /* another event may matter now */
}

static void write_sam(Coco3 *coco3, uint16_t address)
{
    Coco *coco = &coco3->coco;
    unsigned before = coco->sam.bits;
    sam_write(&coco->sam, address);
    if ((before ^ coco->sam.bits) & SAM_FAST)
        coco_set_speed(coco, coco->sam.bits & SAM_FAST);
    coco->board.is_fast |= !!(coco->sam.bits & SAM_FAST);
    if ((before ^ coco->sam.bits) & SAM_ALL_RAM)
        coco3_map_memory(&coco->board);
}

static void write_bus(Cpu *cpu, uint16_t address, uint8_t value)
{
    Coco3 *coco3 = (Coco3 *)cpu;
    coco3_catch_up(coco3);
    if (is_pia(address))
        write_pia(coco3, address, value);
    else if (is_gime(address))
        write_gime(coco3, address - GIME_START, value);
    else if (is_slot_port(address))
        slot_write(&coco3->coco, address, value);
    else if (address >= SAM_START && address < SAM_END)
        write_sam(coco3, address);
    else
        write_debug_port(&coco3->coco.board, address, value);
    coco3_update_interrupts(coco3);
}

static bool start(Board *board, const BootJob *job)
{
    Coco3 *coco3 = (Coco3 *)board;
    Coco *coco = &coco3->coco;
    coco->is_coco3 = true;
    coco->slot.due = NEVER;
    coco->ram_size = board->map->kilobytes * 1024;
    assert(coco->ram_size <= sizeof coco->ram + sizeof coco3->more_ram);
    memset(coco->ram, FRESH_RAM, sizeof coco->ram);
    memset(coco3->more_ram, FRESH_RAM, sizeof coco3->more_ram);
    board->basic_in_ram = (AddressRange){ROM_START, PORTS_START};
    coco3_map_memory(board);
    serial_set_baud(&board->serial, BASIC_BAUD);
    coco3_start_beam(coco3);
    return coco_boot(coco, job);
}

static void flush(Board *board)
{
    Coco3 *coco3 = (Coco3 *)board;
    coco3_catch_up(coco3);
    coco3_paint_to_beam(coco3);
    coco_update_sound_and_serial(&coco3->coco);
    serial_line_in(&board->serial, coco_now(&coco3->coco));
}

static uint64_t now(const Board *board)
{
    return coco_now((const Coco *)board);
}

static Screen screen(const Board *board)
{
    return gime_screen(&((const Coco3 *)board)->video);
}

static int row_of_line(const Board *board, int line)
{
    return gime_row_of_line(&((const Coco3 *)board)->video, line);
}

const BoardModel coco3_model = {
    .size = sizeof(Coco3),
    .bus = {read_bus, write_bus, arrive_in_missing_rom},
    .start = start,
    .map_memory = coco3_map_memory,
    .advance = coco3_advance,
    .peek = peek,
    .ram_at = coco3_ram_at,
    .place_of = coco3_place_of,
    .missing_rom = describe_missing_rom,
    .flush = flush,
    .now = now,
    .screen = screen,
    .photograph = coco3_photograph,
    .row_of_line = row_of_line,
};
