/* The cartridge slot of the CoCo, the CoCo 3 and the Dragon. It has the ROM from $C000 up, the
 * ports from $FF40 to $FF5F, and the lines HALT, NMI and CART.
 *
 *   slot.c        a program's ROM, of one bank or several, and which cartridge a port reaches
 *   controller.c  the floppy controller, which is in whenever no program's ROM is
 *   gmc.c         the sound of a Games Master Cartridge
 *
 * A program's ROM is in a Games Master Cartridge. The plan may ask for one with no ROM instead,
 * either in the controller's place or beside it in a Multi-Pak, whose fourth slot the controller
 * then has. Of the Multi-Pak there is only the switch for the ports. */
#ifndef EMU6809_BOARDS_COCO_SLOT_H
#define EMU6809_BOARDS_COCO_SLOT_H

#include "emu6809/boards/model.h"
#include "emu6809/chips/fdc.h"
#include "emu6809/chips/sn76489.h"

enum { SLOT_START = 0xFF40, SLOT_END = 0xFF60, MULTI_PAK = 0xFF7F };

typedef struct {
    Fdc fdc;
    FloppyDrive drives[DRIVE_COUNT];
    uint8_t latch;
    bool had_drq;
    uint64_t halt_tick; /* at which the CPU heeds HALT; NEVER if that is not asserted */
} Controller;

typedef struct {
    Sn76489 chip;
    uint64_t counts; /* that the chip has run */
    bool is_in;
    int slot;         /* of the Multi-Pak, from 1; or 0 if there is none */
    uint8_t switches; /* the Multi-Pak's */
} GamesMaster;

typedef struct {
    int bank_count; /* of the program's ROM, or 0 */
    int bank;
    Controller controller;
    GamesMaster gmc;
    uint64_t due; /* the tick at which something next happens, or NEVER */
} Slot;

typedef struct Coco Coco;

static inline bool is_slot_port(uint16_t address)
{
    return (address >= SLOT_START && address < SLOT_END) || address == MULTI_PAK;
}

/* slot.c */
/* Puts in the plan's program if it is a cartridge, and otherwise the controller. */
bool fill_slot(Coco *coco, const BootJob *job);
/* A bank's bytes. Any number will do. */
const uint8_t *slot_bank(const Coco *coco, unsigned bank);
/* The board has caught up before a read or a write. */
uint8_t slot_peek(Coco *coco, uint16_t address);
void slot_after_read(Coco *coco, uint16_t address);
void slot_write(Coco *coco, uint16_t address, uint8_t value);
/* For when `due` has come. */
void slot_catch_up(Coco *coco);

/* gmc.c */
void gmc_start(Coco *coco, int slot);
/* Whether the ports lead to it. */
bool gmc_is_chosen(const Coco *coco);
void gmc_write(Coco *coco, uint8_t value);
/* Brings the chip to the CPU's time, and with it the sound if the switch lets the chip through. */
void gmc_catch_up(Coco *coco);
int gmc_level(const Coco *coco);

/* controller.c */
void controller_start(Coco *coco, const BoardPlan *plan);
uint8_t controller_peek(Coco *coco, uint16_t address);
void controller_after_read(Coco *coco, uint16_t address);
void controller_write(Coco *coco, uint16_t address, uint8_t value);
void controller_catch_up(Coco *coco);

#endif
