/* The floppy controller's cartridge: the chip, four drives, and a latch that cannot be read.
 *
 *           The chip     The latch    Its bits, from 0 up
 *   Tandy   $FF48-$FF4F  $FF40-$FF47  drives 0, 1 and 2; motors; precompensation; double density
 *                                     and NMI; drive 3, or with another the second side; HALT
 *   Dragon  $FF40-$FF47  $FF48-$FF4F  two for the drive; motors; single density; precompensation;
 * NMI
 *
 * Tandy's halts the CPU while there is no DRQ, until INTRQ clears that bit of the latch. Dragon
 * Data's puts DRQ on the CART line. */
#include <assert.h>
#include <string.h>

#include "emu6809/boards/coco/coco.h"

enum { TANDY_DRIVES = 0x07, TANDY_MOTOR = 0x08, TANDY_SIDE = 0x40, TANDY_HALT = 0x80 };
enum { DRAGON_DRIVE = 0x03, DRAGON_MOTOR = 0x04, DRAGON_SINGLE = 0x08 };
enum { LATCH_NMI = 0x20, UPPER_PORTS = 0x08, NO_DRIVE = -1 };

/* As DSKINI and DSKINIT format a disk. */
enum { TANDY_INTERLEAVE = 5, DRAGON_INTERLEAVE = 2 };

/* The CPU looks at HALT before an instruction's last cycle, so it runs one more after a store. */
enum { HALT_CYCLES = 2, MICROSECONDS = 1000000 };

void controller_start(Coco *coco, const BoardPlan *plan)
{
    Controller *controller = &coco->slot.controller;
    fdc_init(&controller->fdc, coco->is_dragon);
    controller->halt_tick = NEVER;
    for (int drive = 0; drive < DRIVE_COUNT; drive++) {
        controller->drives[drive].shape = plan->disks[drive].shape;
        controller->drives[drive].interleave =
            coco->is_dragon ? DRAGON_INTERLEAVE : TANDY_INTERLEAVE;
    }
}

static uint64_t time_now(const Coco *coco)
{
    return coco_now(coco) * MICROSECONDS / coco_timing(coco)->ticks_per_second;
}

static uint64_t tick_at(const Coco *coco, uint64_t time)
{
    if (time == FDC_NEVER)
        return NEVER;
    return (time * coco_timing(coco)->ticks_per_second + MICROSECONDS - 1) / MICROSECONDS;
}

static int selected_drive(const Coco *coco)
{
    static const int by_bits[TANDY_DRIVES + 1] = {NO_DRIVE, 0, 1, 1, 2, 2, 2, 2};
    unsigned latch = coco->slot.controller.latch;
    if (coco->is_dragon)
        return (int)(latch & DRAGON_DRIVE);
    if ((latch & (TANDY_DRIVES | TANDY_SIDE)) == TANDY_SIDE)
        return DRIVE_COUNT - 1;
    return by_bits[latch & TANDY_DRIVES];
}

static FloppyCable cable_of(Coco *coco)
{
    Controller *controller = &coco->slot.controller;
    unsigned latch = controller->latch;
    int drive = selected_drive(coco);
    if (drive == NO_DRIVE)
        return (FloppyCable){0};
    FloppyCable cable = {.drive = &controller->drives[drive],
                         .contents = board_disk(&coco->board, drive)};
    cable.side =
        coco->is_dragon ? controller->fdc.side_output : latch & TANDY_SIDE && latch & TANDY_DRIVES;
    cable.is_single_density = coco->is_dragon ? latch & DRAGON_SINGLE : !(latch & LATCH_NMI);
    return cable;
}

static void update_halt(Coco *coco)
{
    Controller *controller = &coco->slot.controller;
    uint64_t now = coco_now(coco);
    if (controller->fdc.has_intrq)
        controller->latch &= ~TANDY_HALT;
    if (!(controller->latch & TANDY_HALT) || controller->fdc.has_drq)
        controller->halt_tick = NEVER;
    else if (controller->halt_tick == NEVER)
        controller->halt_tick = now + (uint64_t)HALT_CYCLES * coco->cycle_ticks;
    cpu_set_halt(&coco->board.cpu, now >= controller->halt_tick);
    if (now < controller->halt_tick)
        coco->slot.due = lesser(coco->slot.due, controller->halt_tick);
}

static void update_lines(Coco *coco)
{
    Controller *controller = &coco->slot.controller;
    const Fdc *fdc = &controller->fdc;
    uint64_t was_due = coco->slot.due;
    coco->slot.due = tick_at(coco, fdc->due);
    cpu_set_nmi(&coco->board.cpu, fdc->has_intrq && controller->latch & LATCH_NMI);
    if (!coco->is_dragon)
        update_halt(coco);
    else if (fdc->has_drq != controller->had_drq)
        pia_edge(&coco->sides[SIDE_VIDEO], fdc->has_drq);
    controller->had_drq = fdc->has_drq;
    if (coco->slot.due != was_due)
        coco->board.cpu.deadline = 0;
}

static void take_news(Coco *coco, const FloppyCable *cable, bool is_write)
{
    Board *board = &coco->board;
    const Fdc *fdc = &coco->slot.controller.fdc;
    DiskAccess access = {is_write, selected_drive(coco), fdc->id[ID_TRACK], cable->side,
                         fdc->id[ID_SECTOR]};
    if (is_write && board->disks.writes + 1 == board->failing_write) {
        board_stop(board, STOP_POWER_CUT);
        return;
    }
    if (is_write) {
        long offset = floppy_offset(&cable->drive->shape, access.track, access.side, access.sector);
        assert(offset >= 0 && fdc->size == cable->drive->shape.sector_size);
        memcpy(board_disk(board, access.drive) + offset, fdc->buffer, fdc->size);
        board->disks.writes++;
    }
    if (board->streams.note_access)
        board->streams.note_access(board->streams.context, &access);
}

void controller_catch_up(Coco *coco)
{
    Fdc *fdc = &coco->slot.controller.fdc;
    FloppyCable cable = cable_of(coco);
    for (uint64_t now = time_now(coco); fdc->due <= now;) {
        FdcNews news = fdc_act(fdc, &cable);
        if (news)
            take_news(coco, &cable, news == FDC_HAS_WRITTEN);
        update_lines(coco);
    }
    bool awaits_disk = fdc->phase == FDC_SEARCHING || fdc->phase == FDC_AWAITING_INDEX;
    if (awaits_disk && cable.drive && !cable.drive->shape.tracks)
        coco->board.disks.empty_drives |= 1U << selected_drive(coco);
    update_lines(coco);
}

static bool is_chip(const Coco *coco, uint16_t address)
{
    return !(address & UPPER_PORTS) == coco->is_dragon;
}

uint8_t controller_peek(Coco *coco, uint16_t address)
{
    if (!is_chip(coco, address))
        return 0;
    FloppyCable cable = cable_of(coco);
    return fdc_peek(&coco->slot.controller.fdc, &cable, address % FDC_REGISTERS, time_now(coco));
}

void controller_after_read(Coco *coco, uint16_t address)
{
    if (is_chip(coco, address))
        fdc_after_read(&coco->slot.controller.fdc, address % FDC_REGISTERS);
    update_lines(coco);
}

static void write_latch(Coco *coco, uint8_t value)
{
    Controller *controller = &coco->slot.controller;
    bool changes_cable = (controller->latch ^ value) & ~TANDY_HALT;
    controller->latch = value;
    if (!changes_cable)
        return;
    bool has_motors_on = value & (coco->is_dragon ? DRAGON_MOTOR : TANDY_MOTOR);
    for (int drive = 0; drive < DRIVE_COUNT; drive++)
        floppy_set_motor(&controller->drives[drive], has_motors_on, time_now(coco));
    FloppyCable cable = cable_of(coco);
    fdc_change_cable(&controller->fdc, &cable, time_now(coco));
}

void controller_write(Coco *coco, uint16_t address, uint8_t value)
{
    if (is_chip(coco, address))
        fdc_write(&coco->slot.controller.fdc, address % FDC_REGISTERS, value, time_now(coco));
    else
        write_latch(coco, value);
    update_lines(coco);
}
