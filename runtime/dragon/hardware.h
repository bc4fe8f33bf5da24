/* What a Dragon has in place of some facts in coco/hardware.h. All the rest of those hold.
 *
 * Each is a plain number, so that the build can give assembly the same ones as hardware.inc. */
#ifndef DRAGON_HARDWARE_H
#define DRAGON_HARDWARE_H

#define DRAGON_RESET 0xB3B4 /* what RESET_VECTOR holds */
#define SECOND_RESET 0xC000 /* the same under a Dragon 64's second BASIC, which is in upper RAM */

#define DRAGONDOS_NAME 0x0650 /* of the last file that it was asked for */
#define DRAGON_LATCH 0xFF48
#define DRAGON_LATCH_COPY 0x0607 /* what DragonDOS last stored there */
#define DRAGON_MOTOR 0x04

/* The first six rows of keys are turned round: a CoCo's row 0 is a Dragon's row 2. */
#define TURNED_ROWS 6
#define ROW_OF_AT 2

#endif
