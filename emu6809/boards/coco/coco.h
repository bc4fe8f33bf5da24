/* The board of the Color Computer 1 and 2 and of the Dragon 32 and 64, private to this folder.
 *
 *   wiring.c   the bus: which chip an address reaches, and the table of the model
 *   memory.c   RAM and ROM as the SAM maps them, and the speed that goes with them
 *   beam.c     time: the VDG, the SAM's counter, and HS and FS on their way to the PIAs
 *   ports.c    what is on the PIAs' pins
 *   recorder.c the tape
 *   slot.h     the cartridge slot, and the floppy controller
 *   roms.c     what the ROMs hold
 *   own_rom.c  the one that stands in for BASIC
 *   boot.c     putting a program in, and starting it
 *
 * Only the last three know anything of BASIC. The CoCo 3, of coco3.h, shares the last six. */
#ifndef EMU6809_BOARDS_COCO_COCO_H
#define EMU6809_BOARDS_COCO_COCO_H

#include "emu6809/boards/coco/slot.h"
#include "emu6809/boards/model.h"
#include "emu6809/chips/pia.h"
#include "emu6809/chips/sam.h"
#include "emu6809/chips/vdg.h"
#include "support/number.h"

enum { ROM_START = 0x8000, ROM_SIZE = 0x8000, PIA1_START = 0xFF20, PIA1_END = 0xFF40 };

/* The RAM of the smallest machine, whose chips the SAM cannot page. */
enum { SMALL_RAM = 0x4000 };

enum { BASIC_BAUD = 600 };

/* The one-bit sound has this much of LOUDEST_LEVEL, and the sound switch the rest. */
enum { BEEP_LEVEL = LOUDEST_LEVEL / 3, SWITCHED_LEVEL = LOUDEST_LEVEL - BEEP_LEVEL };

/* The sides of the two PIAs, in the order of their addresses. */
enum { SIDE_ROWS, SIDE_COLUMNS, SIDE_DAC, SIDE_VIDEO, SIDE_COUNT };

typedef struct {
    bool is_running;
    size_t bit;         /* of the tape, that is at the head */
    uint64_t bit_start; /* in ticks */
} Recorder;

struct Coco {
    Board board;

    Sam sam;
    Vdg vdg;
    PiaSide sides[SIDE_COUNT];
    Slot slot;
    Recorder recorder;
    uint8_t serial_settings[2]; /* a Dragon 64's command and control registers */
    int switched_level;         /* the last that the sound switch let through */
    int beep_level;
    bool hears_cartridge;
    bool is_dragon, is_dragon64, is_coco3;
    bool has_own_rom; /* in place of BASIC */
    bool has_own_dos; /* and of Disk BASIC */
    bool pulses_cart; /* an autostart cartridge is in */

    /* The time is `base_tick` plus `cycle_ticks` for each cycle since `base_cycle`. */
    uint64_t base_tick, base_cycle;
    int cycle_ticks;
    uint64_t line_start, line_end, field_end;
    bool hs_is_low, fs_is_low;

    unsigned ram_size;
    uint8_t ram[ADDRESS_COUNT]; /* zero beyond ram_size */
    uint8_t rom[ROM_SIZE];      /* BASIC, then the cartridge */
};

static inline const FieldTiming *coco_timing(const Coco *coco)
{
    return &coco->board.machine->field;
}

static inline uint64_t coco_now(const Coco *coco)
{
    return coco->base_tick + (coco->board.cpu.cycles - coco->base_cycle) * coco->cycle_ticks;
}

static inline int side_at(uint16_t address)
{
    return 2 * (address >= PIA1_START) + (address >> 1 & 1);
}

static inline bool is_pia_control(uint16_t address)
{
    return address & 1;
}

/* Counts a field if one has ended. Returns the cycle of the next event's tick, or of the slot's or
 * the field's end if that is sooner. */
static inline uint64_t coco_deadline(Coco *coco, uint64_t event)
{
    uint64_t now = coco_now(coco);
    if (now >= coco->field_end) {
        coco->field_end += ticks_per_field(coco_timing(coco));
        coco->board.fields++;
    }
    uint64_t ticks = lesser(lesser(event, coco->slot.due), coco->field_end) - now;
    if (coco->cycle_ticks == SAM_SLOWDOWN)
        return coco->board.cpu.cycles + (ticks + 1) / SAM_SLOWDOWN;
    return coco->board.cpu.cycles + ticks;
}

/* memory.c */
void coco_map_memory(Board *board);
uint8_t *coco_ram_at(Board *board, uint16_t address);
/* `address` is below the ports. */
uint8_t coco_read_memory(Coco *coco, uint16_t address);
void coco_write_sam(Coco *coco, uint16_t address);
void coco_set_speed(Coco *coco, bool is_fast);
/* Charges an access for the time that it takes beyond a fast cycle. */
void coco_stretch_cycle(Coco *coco, uint16_t address);

/* beam.c */
/* Puts the beam where a program begins. */
void coco_start_beam(Coco *coco);
/* Counts cycles and fields from this moment on. */
void coco_restart_counts(Coco *coco);
/* Moves the beam to the CPU's time. The line that it is then in may not be painted yet. */
void coco_catch_up(Coco *coco);
void coco_paint_to_beam(Coco *coco);
uint64_t coco_advance(Board *board);
Screen coco_photograph(Arena *arena, const Board *board, bool afresh);

/* ports.c */
/* What the world puts on the pins of a side. */
uint8_t coco_inputs(Coco *coco, int side);
uint8_t coco_peek_pia(Coco *coco, uint16_t address);
void coco_write_pia(Coco *coco, uint16_t address, uint8_t value);
/* Each passes on what the PIAs now put out: on all their pins, on all but the VDG's, and to the
 * CPU. */
void coco_update_outputs(Coco *coco);
void coco_update_sound_and_serial(Coco *coco);
void coco_update_interrupts(Coco *coco);

/* recorder.c */
void recorder_set_motor(Coco *coco, bool is_on);
/* Winds on to the present, and returns what the PIA sees. */
bool recorder_level(Coco *coco);

/* boot.c */
/* Takes a board that has just been switched on to the program's first instruction. */
bool coco_boot(Coco *coco, const BootJob *job);

#endif
