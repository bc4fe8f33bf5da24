/* The CoCo or the Dragon as the C of <coco.h> sees it: its memory, and the calls of basic.s. */
#ifndef CMOC_COCO_MACHINE_H
#define CMOC_COCO_MACHINE_H

#include <coco.h>
#include <stdbool.h>

#include "cmoc/coco/basic.h"
#include "cmoc/library.h"
#include "coco/hardware.h"

#ifdef __DRAGON__
#include "cmoc/dragon/rom.h"
#else
#include "cmoc/coco/rom.h"
#endif

#define BYTE_AT(address) (*(volatile byte *)(address))
#define WORD_AT(address) (*(volatile word *)(address))

static inline bool is_coco3(void)
{
    return WORD_AT(IRQ_VECTOR) == COCO3_IRQ;
}

STANDARD byte __basic_key(void);
STANDARD byte __basic_wait_for_key(void);
STANDARD void __basic_cls(byte color);
STANDARD void __basic_sound(byte duration);
STANDARD void __basic_read_sticks(void);
STANDARD void __basic_dskcon(void);
STANDARD _Noreturn void __basic_reset(void);
STANDARD void __stop_motor(void); /* the sector driver's */

STANDARD void __basic_width(byte columns);
STANDARD void __basic_wide_cls(byte color);
STANDARD void __basic_wide_locate(word column_and_row);
STANDARD void __basic_hscreen(byte mode);
STANDARD void __basic_hset(byte slot);

#endif
