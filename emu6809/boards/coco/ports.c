/* What the CoCo has on the pins of its PIAs.
 *
 *   Side     Pins                                       C1         C2                 Interrupts
 *   rows     0-6 key rows, 0-1 buttons, 7 comparator    HS         multiplexer, low   IRQ
 *   columns  key columns                                FS         multiplexer, high  IRQ
 *   DAC      0 tape in, 1 serial out, 2-7 the DAC                  tape motor         FIRQ
 *   video    0 serial in, 1 beep, 2 RAM size, 3-7 VDG   cartridge  sound on           FIRQ
 *
 * A held key joins its row to its column, and low wins. A Dragon has its rows in another order, and
 * a printer's strobe and busy line in place of the serial port. A CoCo 3 has second buttons on rows
 * 2-3. */
#include "emu6809/boards/coco/coco.h"

enum { PIN_SERIAL_IN = 0x01, PIN_SERIAL_OUT = 0x02, PIN_BEEP = 0x02, PIN_RAM_SIZE = 0x04 };
enum { PIN_TAPE_IN = 0x01, PIN_RAM_SENSE = 0x40, PIN_COMPARATOR = 0x80 };
enum { SOURCE_DAC = 0, SOURCE_CARTRIDGE = 2, DAC_STEP = SWITCHED_LEVEL / STICK_MOST };

void coco_update_interrupts(Coco *coco)
{
    const PiaSide *sides = coco->sides;
    bool irq = pia_interrupts(&sides[SIDE_ROWS]) || pia_interrupts(&sides[SIDE_COLUMNS]);
    bool firq = pia_interrupts(&sides[SIDE_DAC]) || pia_interrupts(&sides[SIDE_VIDEO]);
    coco->board.cpu.lines = irq * LINE_IRQ | firq * LINE_FIRQ;
}

/* It picks an axis of a stick for the comparator, and also the source of the sound. */
static int multiplexer(const Coco *coco)
{
    return pia_c2(&coco->sides[SIDE_ROWS]) | pia_c2(&coco->sides[SIDE_COLUMNS]) << 1;
}

static int dac(const Coco *coco)
{
    return pia_pins(&coco->sides[SIDE_DAC], 0xFF) >> 2;
}

/* The keys that are held: a byte for each row, from the lowest up, and a bit for each column. */
static uint64_t held_keys(const Coco *coco)
{
    const uint64_t letters = 0xFFFFFFFF, digits = 0xFFFF00000000; /* a CoCo's rows 0-3, and 4-5 */
    uint64_t keys = coco->board.controls.keys;
    if (!coco->is_coco3)
        keys &= ~COCO3_KEYS;
    if (!coco->is_dragon)
        return keys;
    return (keys & ~(letters | digits)) | (keys & letters) << 16 | (keys & digits) >> 32;
}

/* A button pulls its row low whatever the columns do. */
static uint8_t row_inputs(const Coco *coco)
{
    const Stick *sticks = coco->board.controls.sticks, *stick = &sticks[multiplexer(coco) / 2];
    uint8_t low_columns = ~pia_pins(&coco->sides[SIDE_COLUMNS], 0xFF);
    unsigned low = sticks[STICK_RIGHT].fire | sticks[STICK_LEFT].fire << 1;
    if (coco->is_coco3)
        low |= sticks[STICK_RIGHT].fire2 << 2 | sticks[STICK_LEFT].fire2 << 3;
    for (uint64_t keys = held_keys(coco), row = 1; keys; keys >>= 8, row <<= 1)
        if (keys & low_columns)
            low |= row;
    int position = multiplexer(coco) % 2 ? stick->y : stick->x;
    if (position < dac(coco))
        low |= PIN_COMPARATOR;
    return ~low;
}

static uint8_t column_inputs(const Coco *coco)
{
    uint8_t rows = pia_pins(&coco->sides[SIDE_ROWS], 0xFF), low = 0;
    for (uint64_t keys = held_keys(coco); keys; keys >>= 8, rows >>= 1)
        if (!(rows & 1))
            low |= (uint8_t)keys;
    return ~low;
}

/* With 64K chips, a jumper ties the size pin to a keyboard column. */
static uint8_t video_inputs(Coco *coco)
{
    uint8_t pins = 0;
    if (coco->ram_size == SMALL_RAM || pia_pins(&coco->sides[SIDE_COLUMNS], 0) & PIN_RAM_SENSE)
        pins |= PIN_RAM_SIZE;
    if (serial_line_in(&coco->board.serial, coco_now(coco)))
        pins |= PIN_SERIAL_IN;
    return pins;
}

/* The printer is never busy. On a Dragon 64 the size pin chooses the ROM, and is pulled up. */
static uint8_t dragon_video_inputs(const Coco *coco)
{
    return coco->is_dragon64 ? PIN_RAM_SIZE : 0;
}

uint8_t coco_inputs(Coco *coco, int side)
{
    switch (side) {
    case SIDE_ROWS:
        return row_inputs(coco);
    case SIDE_COLUMNS:
        return column_inputs(coco);
    case SIDE_DAC:
        return recorder_level(coco) ? 0xFF : 0xFF - PIN_TAPE_IN;
    default:
        return coco->is_dragon ? dragon_video_inputs(coco) : video_inputs(coco);
    }
}

uint8_t coco_peek_pia(Coco *coco, uint16_t address)
{
    const PiaSide *side = &coco->sides[side_at(address)];
    if (is_pia_control(address))
        return side->control;
    return pia_peek_data(side, coco_inputs(coco, side_at(address)));
}

void coco_write_pia(Coco *coco, uint16_t address, uint8_t value)
{
    PiaSide *side = &coco->sides[side_at(address)];
    if (is_pia_control(address)) {
        pia_write_control(side, value);
        recorder_set_motor(coco, pia_c2(&coco->sides[SIDE_DAC]));
        coco->board.cpu.deadline = 0; /* another edge may matter now */
    } else {
        pia_write_data(side, value);
    }
}

void coco_update_outputs(Coco *coco)
{
    uint8_t mode = pia_pins(&coco->sides[SIDE_VIDEO], 0) & VDG_PINS;
    if (mode != coco->vdg.mode) {
        coco_paint_to_beam(coco);
        coco->vdg.mode = mode;
    }
    coco_update_sound_and_serial(coco);
}

void coco_update_sound_and_serial(Coco *coco)
{
    uint64_t now = coco_now(coco);
    gmc_catch_up(coco);
    bool is_on = pia_c2(&coco->sides[SIDE_VIDEO]);
    coco->hears_cartridge = is_on && multiplexer(coco) == SOURCE_CARTRIDGE && coco->slot.gmc.is_in;
    if (coco->hears_cartridge)
        coco->switched_level = gmc_level(coco);
    else if (is_on && multiplexer(coco) == SOURCE_DAC)
        coco->switched_level = dac(coco) * DAC_STEP;
    coco->beep_level = pia_pins(&coco->sides[SIDE_VIDEO], 0) & PIN_BEEP ? BEEP_LEVEL : 0;
    sound_set_level(&coco->board.sound, now, coco->switched_level + coco->beep_level);
    serial_line_out(&coco->board.serial, now,
                    pia_pins(&coco->sides[SIDE_DAC], 0xFF) & PIN_SERIAL_OUT);
}
