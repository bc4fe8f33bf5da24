/* Western Digital's floppy controller, as the WD1773 or the WD2797, with its READY pin tied high.
 *
 *   Register 0  command; status   1  track   2  sector   3  data
 *
 *   $00 restore  $10 seek  $20 step  $40 step in  $60 step out    with $10 a step counts the track;
 *                                       $08 loads the head, $04 verifies, $03 is the time of a step
 *   $80 read  $A0 write a sector        with $10 and those after it; $04 lets the head settle
 *   $C0 read an ID  $E0 read  $F0 write a track                    $04 likewise
 *   $D0 abort                           and interrupt: $08 now, $04 at each index pulse
 *
 * A WD1773's $02 has a sector's side compared with $08. A WD2797's $02 chooses the side, and
 * without $08 its sectors are of the next size. Its outputs are DRQ, for a byte, and INTRQ, for the
 * end.
 *
 * It acts only in fdc_act, at the time `due`. It never changes a disk, but says what to write. A
 * write that is cut short is lost whole, and a deleted mark is not kept. */
#ifndef EMU6809_CHIPS_FDC_H
#define EMU6809_CHIPS_FDC_H

#include "emu6809/chips/floppy.h"

#define FDC_NEVER UINT64_MAX

typedef enum { FDC_COMMAND, FDC_TRACK, FDC_SECTOR, FDC_DATA, FDC_REGISTERS } FdcRegister;

typedef enum {
    FDC_IDLE,
    FDC_STARTING,
    FDC_STEPPING,
    FDC_SETTLING,
    FDC_SEARCHING,
    FDC_AWAITING_INDEX,
    FDC_READING,
    FDC_ASKING,   /* for the first byte to write */
    FDC_CHECKING, /* that it has come */
    FDC_WRITING,
    FDC_FORMATTING,
    FDC_FINISHING,
} FdcPhase;

typedef struct {
    bool is_2797;
    uint8_t registers[FDC_REGISTERS];
    uint8_t errors;
    bool shows_head; /* the status is that of a command that moves it */
    bool has_drq, has_intrq;
    bool has_head_loaded;
    int side_output; /* of a WD2797 */

    FdcPhase phase;
    uint64_t due;
    int direction, steps, turns;
    uint64_t position; /* on the disk, of the next byte or the mark that is awaited */
    int count, size;   /* of the bytes moved, and of all */
    uint8_t id[ID_FIELDS];
    uint8_t mark, last_byte; /* in a track that is being written */
    uint8_t buffer[LARGEST_SECTOR];
} Fdc;

typedef enum { FDC_NO_NEWS, FDC_HAS_READ, FDC_HAS_WRITTEN } FdcNews;

void fdc_init(Fdc *fdc, bool is_2797);

uint8_t fdc_peek(const Fdc *fdc, const FloppyCable *cable, FdcRegister which, uint64_t now);
void fdc_after_read(Fdc *fdc, FdcRegister which);
void fdc_write(Fdc *fdc, FdcRegister which, uint8_t value, uint64_t now);

/* Another drive or side has been selected, or a motor has started or stopped. */
void fdc_change_cable(Fdc *fdc, const FloppyCable *cable, uint64_t now);

/* News is of the sector id[ID_SECTOR] under the head. One that is written is on that disk, and its
 * bytes are in `buffer`. */
FdcNews fdc_act(Fdc *fdc, const FloppyCable *cable);

#endif
