/* What a CoCo 3 has besides the facts in coco/hardware.h, and how its programs use its blocks.
 *
 * Each is a plain number, so that the build can give assembly the same ones as hardware.inc. */
#ifndef COCO3_HARDWARE_H
#define COCO3_HARDWARE_H

/* The GIME. Only the MMU and the palette can be read, and only their low six bits. */
#define GIME_CONTROL 0xFF90
#define OLD_VIDEO 0xCC /* values of that, with the MMU on */
#define OWN_VIDEO 0x5C /* with GIME_FIRQ_ON, which the music counts on */
#define GIME_FIRQ_ON 0x10
#define GIME_TASK 0xFF91
#define GIME_FIRQ 0xFF93    /* its sources; reading it acknowledges them */
#define GIME_TIMER_BIT 0x20 /* in that; and in GIME_TASK, for 3.58 million counts a second */
#define GIME_TIMER 0xFF94   /* a word; storing its high byte starts the count */
#define GIME_MODE 0xFF98
#define GIME_GRAPHICS 0x80
#define GIME_TEXT 0x03
#define GIME_50_HZ 0x08
#define GIME_RESOLUTION 0xFF99
#define GIME_BORDER 0xFF9A
#define GIME_FIRST_LINE 0xFF9C
#define GIME_ADDRESS 0xFF9D /* a word: the picture's physical address, divided by 8 */
#define GIME_ACROSS 0xFF9F
#define GIME_MMU 0xFFA0
#define GIME_SECOND_MMU 0xFFA8 /* for task 1 */
#define GIME_PALETTE 0xFFB0
#define GIME_SLOTS 16
#define SAM_FAST 0xFFD9
#define FIRQ_VECTOR 0xFEF4 /* three bytes of code, which are never mapped out */

/* Blocks. BASIC has the last eight, and a program keeps the first three of those in its map. Its
 * own four from OWN_START up are in a row, and the one at the top lies just before them. */
#define BLOCK_SIZE 0x2000
#define BLOCK_BITS 0x3F
#define BASIC_BLOCK 0x38
#define OWN_START 0x6000
#define OWN_SLOT 0xFFA3
#define OWN_BLOCK 0x31
#define TOP_BLOCK 0x30 /* also the first that 128K has */
#define OWN_END 0xFE00

/* The two slots through which COLORLIB reaches other blocks. The linker calls them __page0. */
#define WINDOW 0xA000
#define WINDOW_SLOT 0xFFA5
#define WINDOW_BLOCK 0x33 /* the first that is free once they are no longer the program's */

/* The console's 40 and 80 columns lie in BASIC's graphics memory. */
#define WIDE_TEXT 0x0E00
#define WIDE_TEXT_END 0x1D00

/* The keys that the older machines lack */
#define PLACE_ALT 51

#endif
