/* What lies from $8000 up: the user's BASIC, a cartridge, or a ROM of our own.
 *
 * The board stops at any place where no ROM was installed. */
#ifndef EMU6809_BOARDS_COCO_ROMS_H
#define EMU6809_BOARDS_COCO_ROMS_H

#include "emu6809/boards/coco/coco.h"

#define BRING_YOUR_OWN "a ROM that is not there; bring your own with --rom"

static inline void put_word(uint8_t *bytes, unsigned word)
{
    bytes[0] = word >> 8;
    bytes[1] = word;
}

/* Installs the plan's ROMs, or with none, ours. */
bool install_roms(Coco *coco, const BootJob *job);

/* The ROM that a real machine has at an address. */
const char *rom_title(const Coco *coco, uint16_t address);

/* Lets the CPU run there. */
void mark_as_present(Coco *coco, unsigned start, unsigned end);

/* For the model. */
bool arrive_in_missing_rom(Cpu *cpu);
const char *describe_missing_rom(Arena *arena, Board *board);

#endif
