/* The cartridge slot of the CoCo, the CoCo 3 and the Dragon. It has the ROM from $C000 up, the
 * ports from $FF40 to $FF5F, and the lines HALT, NMI and CART.
 *
 *   slot.c        a program's ROM, of one bank or several, and which cartridge a port reaches
 *   controller.c  the floppy controller, which is in whenever no program's ROM is */
#ifndef EMU6809_BOARDS_COCO_SLOT_H
#define EMU6809_BOARDS_COCO_SLOT_H

#include "emu6809/boards/model.h"
#include "emu6809/chips/fdc.h"

enum { SLOT_START = 0xFF40, SLOT_END = 0xFF60 };

typedef struct {
    Fdc fdc;
    FloppyDrive drives[DRIVE_COUNT];
    uint8_t latch;
    bool had_drq;
    uint64_t halt_tick; /* at which the CPU heeds HALT; NEVER if that is not asserted */
} Controller;

typedef struct {
    int bank_count; /* of the ROM; 0 if the controller is in */
    int bank;
    Controller controller;
    uint64_t due; /* the tick at which something next happens, or NEVER */
} Slot;

typedef struct Coco Coco;

static inline bool is_slot_port(uint16_t address)
{
    return address >= SLOT_START && address < SLOT_END;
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

/* controller.c */
void controller_start(Coco *coco, const BoardPlan *plan);
uint8_t controller_peek(Coco *coco, uint16_t address);
void controller_after_read(Coco *coco, uint16_t address);
void controller_write(Coco *coco, uint16_t address, uint8_t value);
void controller_catch_up(Coco *coco);

#endif
